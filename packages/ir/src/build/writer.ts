import { ShaderError } from "../errors.ts";
import { Limit } from "../limits.ts";
import { Op } from "../opcodes.ts";
import type { Form } from "../ops/form.ts";
import { Instructions } from "../program/instructions.ts";
import { Field, Layout, NONE, type Value } from "../program/layout.ts";
import { type Storage, takeStorage } from "./storage.ts";

const FIRST_BUCKETS = 256;

/** The builder's lowest layer: appends records, and finds an earlier one that is equal and still visible. */
export class Writer extends Instructions {
  /** The guest address that new instructions record. */
  address = -1;
  /** @internal */
  readonly storage: Storage;
  /** @internal */
  readonly constants: Value[] = [];
  /** The marker that opened the current arm. */
  protected scope: Value = NONE;
  private buckets: Int32Array;
  private bucketMask = FIRST_BUCKETS - 1;
  /** The value at which the records or the buckets must grow. */
  private capacity = FIRST_BUCKETS;

  constructor() {
    const storage = takeStorage();
    super(storage.words, [], 1);
    this.storage = storage;
    this.buckets = storage.buckets.fill(NONE, 0, FIRST_BUCKETS);
  }

  protected append(form: Form, a: number, b: number, c: number, immediate: number): Value {
    const value = this.end++;
    if (value === this.capacity) this.grow();
    const { words } = this;
    const at = value << Layout.RecordShift;
    words[at] = form;
    words[at + Field.A] = a;
    words[at + Field.B] = b;
    words[at + Field.C] = c;
    words[at + Field.Immediate] = immediate;
    words[at + Field.Address] = this.address;
    words[at + Field.Scope] = this.scope;
    words[at + Field.Chain] = NONE;
    return value as Value;
  }

  /** Value numbering. */
  protected appendUnique(form: Form, a: number, b: number, c: number, immediate: number): Value {
    const hash = hashOf(form, a, b, c, immediate);
    const { words } = this;
    for (let other = this.buckets[hash & this.bucketMask]; other !== NONE; ) {
      const at = other << Layout.RecordShift;
      if (
        words[at] === form &&
        words[at + Field.A] === a &&
        words[at + Field.B] === b &&
        words[at + Field.C] === c &&
        words[at + Field.Immediate] === immediate
      ) {
        if (words[(words[at + Field.Scope] << Layout.RecordShift) + Field.Chain] === 0) return other as Value;
        return this.supersede(other as Value, hash);
      }
      other = words[at + Field.Chain];
    }
    return this.link(this.append(form, a, b, c, immediate), hash);
  }

  /** @internal */
  field(value: Value, field: Field): number {
    return this.words[(value << Layout.RecordShift) + field];
  }

  protected setField(value: Value, field: Field, word: number): void {
    this.words[(value << Layout.RecordShift) + field] = word;
  }

  /** Repeats a value whose arm has ended. The old one leaves its chain, or a common expression would clog it. */
  private supersede(old: Value, hash: number): Value {
    const bucket = hash & this.bucketMask;
    const after = this.field(old, Field.Chain);
    let before = this.buckets[bucket] as Value;
    if (before === old) this.buckets[bucket] = after;
    else {
      while (this.field(before, Field.Chain) !== old) before = this.field(before, Field.Chain) as Value;
      this.setField(before, Field.Chain, after);
    }
    return this.link(this.append(this.form(old), this.a(old), this.b(old), this.c(old), this.immediate(old)), hash);
  }

  private link(value: Value, hash: number): Value {
    const bucket = hash & this.bucketMask;
    this.setField(value, Field.Chain, this.buckets[bucket]);
    this.buckets[bucket] = value;
    return value;
  }

  private grow(): void {
    if (this.capacity >= Limit.Instructions) {
      throw new ShaderError("limit", `the shader needs more than ${Limit.Instructions} IR instructions`);
    }
    const { storage } = this;
    const chained: Value[] = [];
    for (let bucket = 0; bucket <= this.bucketMask; bucket++) {
      for (let value = this.buckets[bucket] as Value; value !== NONE; value = this.field(value, Field.Chain) as Value) {
        chained.push(value);
      }
    }
    const size = this.capacity * (this.capacity < 4096 ? 16 : 4);
    this.capacity = Math.min(size, Limit.Instructions);
    if (storage.buckets.length < size) {
      storage.buckets = new Int32Array(size);
      storage.words = new Int32Array(size << Layout.RecordShift);
      storage.words.set(this.words);
    }
    this.words = storage.words;
    this.buckets = storage.buckets.fill(NONE, 0, size);
    this.bucketMask = size - 1;
    for (const value of chained) {
      this.link(value, hashOf(this.form(value), this.a(value), this.b(value), this.c(value), this.immediate(value)));
    }
  }

  /** Follows the copies that needless loop phis have become. */
  protected resolve(value: Value): Value {
    let resolved = value;
    while (this.op(resolved) === Op.Copy) resolved = this.a(resolved);
    return resolved;
  }
}

function hashOf(form: number, a: number, b: number, c: number, immediate: number): number {
  const mixed = Math.imul(form ^ (a << 9) ^ (b << 18) ^ (b >> 3) ^ Math.imul(c, 0x3779), 0x2c1b_3c6d) ^ immediate;
  return Math.imul(mixed ^ (mixed >>> 15), 0x297a_2d39) >>> 10;
}
