import { ShaderError } from "../errors.ts";

let utf8: InstanceType<typeof TextDecoder> | undefined;

/** Reads the fields of a file by offset. A field past the end is refused as truncation. */
export class ByteReader {
  constructor(
    readonly bytes: Uint8Array,
    /** What the bytes are, for messages: "DKSH file". */
    readonly what: string,
    readonly bigEndian = false,
  ) {}

  get length(): number {
    return this.bytes.length;
  }

  u8(offset: number): number {
    this.check(offset, 1);
    return this.bytes[offset];
  }

  u16(offset: number): number {
    this.check(offset, 2);
    const { bytes } = this;
    return this.bigEndian ? (bytes[offset] << 8) | bytes[offset + 1] : bytes[offset] | (bytes[offset + 1] << 8);
  }

  u32(offset: number): number {
    const first = this.u16(offset);
    const second = this.u16(offset + 2);
    return (this.bigEndian ? (first << 16) | second : (second << 16) | first) >>> 0;
  }

  /** For offsets and sizes: it is exact below 2^53. */
  u64(offset: number): number {
    const first = this.u32(offset);
    const second = this.u32(offset + 4);
    return this.bigEndian ? first * 2 ** 32 + second : second * 2 ** 32 + first;
  }

  /** A view, not a copy. */
  slice(offset: number, length = this.length - offset): Uint8Array {
    this.check(offset, length);
    return this.bytes.subarray(offset, offset + length);
  }

  /** A reader whose offsets count from `offset`. */
  part(offset: number, length?: number): ByteReader {
    return new ByteReader(this.slice(offset, length), this.what, this.bigEndian);
  }

  /** UTF-8 text that ends at a zero byte or after `maxLength` bytes. */
  text(offset: number, maxLength = this.length - offset): string {
    const bytes = this.slice(offset, maxLength);
    const end = bytes.indexOf(0);
    utf8 ??= new TextDecoder();
    return utf8.decode(end < 0 ? bytes : bytes.subarray(0, end));
  }

  /** The refusal to throw for a field that breaks the format. */
  malformed(fault: string): ShaderError {
    return new ShaderError("malformed", `the ${this.what} ${fault}`);
  }

  private check(offset: number, length: number): void {
    if (!(offset >= 0 && length >= 0 && offset + length <= this.bytes.length)) {
      throw this.malformed("is truncated, or points past its end");
    }
  }
}

/** Whether the bytes at an offset spell some ASCII text, such as a format's signature. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (bytes[offset + index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}
