import { ShaderError } from "../errors.ts";

let utf8: InstanceType<typeof TextDecoder> | undefined;

/** Reads the fields of a file by offset. A field past the end is refused as truncation. */
export class ByteReader {
  constructor(
    private readonly whole: Uint8Array,
    /** What the bytes are, for messages: "DKSH file". */
    readonly what: string,
    readonly bigEndian = false,
    /** The range that it reads. A part shares the array, since a view takes as long to make as many fields to read. */
    private readonly start = 0,
    readonly length = whole.length,
  ) {}

  get bytes(): Uint8Array {
    return this.length === this.whole.length ? this.whole : this.slice(0);
  }

  u8(offset: number): number {
    return this.whole[this.locate(offset, 1)];
  }

  u16(offset: number): number {
    const at = this.locate(offset, 2);
    const { whole } = this;
    return this.bigEndian ? (whole[at] << 8) | whole[at + 1] : whole[at] | (whole[at + 1] << 8);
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
    const at = this.locate(offset, length);
    return this.whole.subarray(at, at + length);
  }

  /** A reader whose offsets count from `offset`. */
  part(offset: number, length = this.length - offset): ByteReader {
    return new ByteReader(this.whole, this.what, this.bigEndian, this.locate(offset, length), length);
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

  private locate(offset: number, length: number): number {
    if (!(offset >= 0 && length >= 0 && offset + length <= this.length)) {
      throw this.malformed("is truncated, or points past its end");
    }
    return this.start + offset;
  }
}

/** Whether the bytes at an offset spell some ASCII text, such as a format's signature. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (bytes[offset + index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}
