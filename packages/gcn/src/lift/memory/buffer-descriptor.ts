// V#s. One whose range follows from guest state becomes a binding; the bits that shape addresses are compiled in.
import { type BufferResource, NONE, type Origin, STORAGE_ALIGNMENT, UNIFORM_BYTES, type Value } from "@shaderlift/ir";
import type { Operand } from "../../isa/index.ts";
import { Does } from "../code.ts";
import type { Machine } from "../machine.ts";
import { nameOf } from "./names.ts";

/** Masks of the second word and the fourth. */
export enum Layout {
  BaseHigh = 0xffff,
  Stride = 0x3fff_0000,
  Swizzled = 1 << 31,
  Selects = 0xfff,
  Format = 0x7_f000,
  SwizzleSizes = 0x78_0000,
  AddsLane = 0x80_0000,
}

/** A binding ends below this, so that no offset past it wraps around. */
export const MAX_BUFFER_BYTES = 0xffff_f000;

/** Older descriptors are made again, and find their bindings in the resource table. */
const MAX_SEARCH = 64;

/** Four floats, in order. */
const USUAL_FOURTH_WORD = 0x7_7fac;

export class BufferDescriptor {
  readonly origins: readonly (Origin | undefined)[];
  /** The bindings made of it so far. */
  uniform = -1;
  constants = -1;
  storage = -1;
  private strideBits: number | undefined | null = null;
  private plain: boolean | undefined = undefined;
  private formatBits: Value = NONE;
  private aligned: boolean | undefined = undefined;

  constructor(
    private readonly t: Machine,
    readonly words: readonly Value[],
  ) {
    const { resources } = t.b;
    this.origins = [
      resources.originOf(words[0]),
      resources.originOf(words[1]),
      resources.originOf(words[2]),
      resources.originOf(words[3]),
    ];
  }

  get isTraced(): boolean {
    return this.origins[0] !== undefined && this.origins[1] !== undefined && this.origins[2] !== undefined;
  }

  /** Some bits of a word: a constant if they follow from guest state. Without that state, `guess` or the run-time bits. */
  bits(index: number, mask: number, guess?: number): Value {
    const { b } = this.t;
    const origin = this.origins[index];
    if (origin !== undefined && typeof origin !== "number") {
      const query: Origin = ["and.i32", origin, mask];
      const known = guess === undefined ? b.resources.specialize(query) : b.resources.specialize(query, guess & mask);
      if (known !== undefined) return b.int(known);
    }
    return b.and(this.words[index], b.int(mask));
  }

  fourthWord(mask: number): Value {
    return this.bits(3, mask, USUAL_FOURTH_WORD);
  }

  /** The format and the channel selects, in their places. */
  get format(): Value {
    if (!this.t.b.isConstant(this.formatBits)) this.formatBits = this.fourthWord(Layout.Format | Layout.Selects);
    return this.formatBits;
  }

  /** In bytes. */
  get stride(): Value {
    const { b } = this.t;
    if (this.strideBits === null) {
      const bits = this.bits(1, Layout.Stride | Layout.Swizzled);
      this.strideBits = b.isConstant(bits) ? b.word(bits) : undefined;
    }
    return this.strideBits === undefined
      ? b.bitField(this.words[1], 16, 14)
      : b.int((this.strideBits & Layout.Stride) >> 16);
  }

  get swizzled(): Value {
    const { b } = this.t;
    if (b.isConstant(this.stride) && this.strideBits !== null) return b.bool((this.strideBits ?? 0) < 0);
    return b.notEqual(this.bits(1, Layout.Swizzled, 0), b.zero);
  }

  get addsLane(): Value {
    const { b } = this.t;
    return b.notEqual(this.fourthWord(Layout.AddsLane), b.zero);
  }

  /** It is neither swizzled nor indexed by lane. */
  get isPlain(): boolean {
    this.plain ??= this.swizzled === this.t.b.false && this.addsLane === this.t.b.false;
    return this.plain;
  }

  /** The bytes that its records take. */
  size(stride: Value, records = this.words[2]): Value {
    const { b } = this.t;
    const unit = b.imax(stride, b.int(1));
    const most = b.int(MAX_BUFFER_BYTES);
    if (b.isConstant(unit)) return b.imul(b.imin(records, b.udiv(most, b.word(unit))), unit);
    return b.select(b.equal(b.mulHigh(records, unit), b.zero), b.imin(b.imul(records, unit), most), most);
  }

  /** How far into its storage binding it starts. Bindings that may be written start at an aligned address. */
  get slack(): Value {
    const { b, code } = this.t;
    const low = this.origins[0];
    if (!(code.does & Does.WriteBuffers) || low === undefined) return b.zero;
    this.aligned ??= b.resources.specialize(["imin.i32", ["and.i32", low, STORAGE_ALIGNMENT - 1], 1]) === 0;
    return this.aligned ? b.zero : b.and(this.words[0], b.int(STORAGE_ALIGNMENT - 1));
  }

  /** A binding of all its records, where the stride is compiled in. */
  bindRecords(stride: number, slack: Value): number | undefined {
    const [base, , records] = this.origins;
    if (base === undefined || records === undefined) return undefined;
    const capped: Origin = ["imin.i32", records, Math.floor(MAX_BUFFER_BYTES / (stride || 1)) | 0];
    const bytes: Origin = stride > 1 ? ["imul.i32", capped, stride] : capped;
    const isAligned = slack === this.t.b.zero;
    return this.declare(
      "storage",
      isAligned ? bytes : ["iadd.i32", bytes, ["and.i32", base, STORAGE_ALIGNMENT - 1]],
      isAligned,
    );
  }

  /** A binding of `bytes` bytes from its base, or `undefined` if they do not follow from guest state. */
  bind(binding: BufferResource["binding"], bytes: Value, slack = this.t.b.zero): number | undefined {
    const { b } = this.t;
    const size = b.resources.originOf(b.iadd(bytes, slack));
    return size === undefined ? undefined : this.declare(binding, size, slack === b.zero);
  }

  private declare(binding: BufferResource["binding"], size: Origin, fromBase: boolean): number | undefined {
    const { b, job } = this.t;
    const [base, second] = this.origins;
    if (base === undefined || second === undefined) return undefined;
    const low: Origin = fromBase ? base : ["and.i32", base, -STORAGE_ALIGNMENT];
    const source = { kind: "memory", low, high: ["and.i32", second, Layout.BaseHigh], size } as const;
    const name = nameOf(job.shader, base);
    return b.resources.buffer(name === undefined ? { binding, source } : { binding, source, name });
  }
}

export class BufferDescriptors {
  private readonly met: BufferDescriptor[] = [];
  /** The two words of each pointer to constants, then its binding or -1. */
  private readonly tables: number[] = [];

  constructor(private readonly t: Machine) {}

  at(register: Operand): BufferDescriptor {
    const { t, met } = this;
    const words = t.words(register, 4);
    for (let index = met.length - 1; index >= Math.max(met.length - MAX_SEARCH, 0); index--) {
      const other = met[index].words;
      if (other[0] === words[0] && other[1] === words[1] && other[2] === words[2] && other[3] === words[3])
        return met[index];
    }
    return met[met.push(new BufferDescriptor(t, words)) - 1];
  }

  /** The uniform binding that starts at a pointer, or -1 if that does not follow from guest state. */
  table(low: Value, high: Value): number {
    const { tables } = this;
    const { b } = this.t;
    for (let at = tables.length - 3; at >= Math.max(tables.length - 3 * MAX_SEARCH, 0); at -= 3) {
      if (tables[at] === low && tables[at + 1] === high) return tables[at + 2];
    }
    const binding = b.resources.memoryBuffer("uniform", low, high, b.int(UNIFORM_BYTES)) ?? -1;
    tables.push(low, high, binding);
    return binding;
  }
}
