// Tells when f32 arithmetic cannot meet a denormal, from how small its operands can be.
import type { Builder } from "../../build/builder.ts";
import type { Variable } from "../../build/variables.ts";
import { Denormals, Mask, Op, Type } from "../../opcodes.ts";
import { closesConstruct, opensConstruct, opOf, typeOf } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { isBelow } from "../integers.ts";
import { isNeverDenormal } from "./denormal-mode.ts";

/** Exponents: of the smallest denormal, and of the smallest normal number. */
const TINIEST = -149;
const NORMAL = -126;
const FRACTION_BITS = 23;
/** What a check asks of a value that is not zero. Two such values have no bit of their product below `NORMAL`. */
const CHECKED = -40;
/** A root of a normal number, or its reciprocal, with room for the host's error. */
const ROOT = -65;
/** Beside a constant this large, a denormal is lost in rounding and no sum is denormal. */
const DOMINANT = -76;

/**
 * Keeps two exponents for each finite value: unless it is zero, its magnitude is at least two to its `floor`, and it is
 * a multiple of two to its `grain`. Where those prove too little it adds checks, and then all hold unless `failed`.
 */
export class Underflow {
  private readonly floors: Int16Array;
  private readonly grains: Int16Array;
  /** Value, floor and grain before each check, to restore when its arm ends. */
  private readonly history: number[] = [];
  /** The least of the checked values, each as twice its bits less one, so that zero is the greatest. */
  readonly least: Variable;
  /** For each open construct: the length of `history` at its start. */
  private readonly marks: number[] = [];

  constructor(
    private readonly b: Builder,
    private readonly source: Program,
    private readonly map: (value: Value) => Value,
  ) {
    this.floors = new Int16Array(source.end).fill(TINIEST);
    this.grains = new Int16Array(source.end).fill(TINIEST);
    this.least = b.variable(b.int(-1));
    for (let constant = 1 as Value; constant < source.start; constant++) {
      const bits = source.word(constant) & 0x7fff_ffff;
      const exponent = (bits >> FRACTION_BITS) - 127;
      const lowest = 31 - Math.clz32((bits | (1 << FRACTION_BITS)) & -(bits | (1 << FRACTION_BITS)));
      if (bits === 0) this.set(constant, 0, 0);
      else if (exponent >= NORMAL) this.set(constant, exponent, exponent - FRACTION_BITS + lowest);
    }
  }

  /** Whether any check of this region has failed. */
  get failed(): Value {
    return isBelow(this.b, this.b.read(this.least), this.b.int(((CHECKED + 127) << (FRACTION_BITS + 1)) - 1));
  }

  beginRegion(): void {
    this.b.write(this.least, this.b.int(-1));
  }

  /** Ends a region: drops its checks, and all that they may have proved of its values. */
  forget(start: Value, end: Value): void {
    this.undoChecks(0);
    this.floors.fill(TINIEST, start, end);
    this.grains.fill(TINIEST, start, end);
  }

  /** A check holds to the end of its arm. */
  private passMarker(marker: Value, op: Op): void {
    const { source, marks } = this;
    if (opensConstruct(op)) marks.push(this.history.length);
    else if (op === Op.Else || op === Op.Case) this.undoChecks(marks[marks.length - 1]);
    if (!closesConstruct(op)) return;
    this.undoChecks(marks.pop() ?? 0);
    for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
      this.set(phi, 0, 0);
      for (let edge = 0; edge < source.listLength(phi); edge++) {
        if (source.listed(phi, edge) !== NONE) this.setEither(phi, phi, source.listed(phi, edge));
      }
    }
  }

  private undoChecks(kept: number): void {
    const { history } = this;
    for (let at = history.length - 3; at >= kept; at -= 3)
      this.set(history[at] as Value, history[at + 1], history[at + 2]);
    history.length = kept;
  }

  /** Notes what is known of any instruction's result without a check. */
  observe(value: Value): void {
    const { source } = this;
    const form = source.form(value);
    const op = opOf(form);
    if (op >= Op.If && op <= Op.Return) this.passMarker(value, op);
    else if (op === Op.Select) this.setEither(value, source.b(value), source.c(value));
    else if (typeOf(form) !== Type.F32) return;
    else if (op === Op.IntToFloat || op === Op.FRound) this.set(value, 0, 0);
    else if ((op === Op.Sqrt || op === Op.Rsq) && (form & Mask.Denormals) === Denormals.Flush) this.set(value, ROOT);
    else if (isNeverDenormal(source, value, Type.F32, 1)) this.set(value, NORMAL);
  }

  /** Whether an f32 op meets no denormal that matters, once this has added the checks that it needs. */
  excludes(value: Value): boolean {
    const { source, floors, grains } = this;
    const x = source.a(value);
    const y = source.b(value);
    switch (source.op(value)) {
      case Op.FAdd:
      case Op.FSub:
        if (this.dominates(x) || this.dominates(y)) {
          return this.setGrain(value, floors[this.dominates(x) ? x : y] - FRACTION_BITS - 1);
        }
        return this.has(grains, x) && this.has(grains, y) && this.setGrain(value, Math.min(grains[x], grains[y]));
      case Op.FMul:
        return this.productHas(floors, x, y) && this.set(value, floors[x] + floors[y], grains[x] + grains[y]);
      case Op.Fma: {
        const z = source.c(value);
        if (this.dominates(z) && this.has(floors, x) && this.has(floors, y)) {
          // Only a product of about the constant's size can cancel it, and a product has 48 bits.
          return this.setGrain(value, Math.max(floors[z] - 50, Math.min(grains[x] + grains[y], grains[z])));
        }
        const isCoarse = this.productHas(grains, x, y) && this.has(grains, z);
        return isCoarse && this.setGrain(value, Math.min(grains[x] + grains[y], grains[z]));
      }
      case Op.FCompare:
        return this.isNormal(x) || this.isNormal(y) || (this.has(floors, x) && this.has(floors, y));
      case Op.FMin:
      case Op.FMax:
        return this.has(floors, x) && this.has(floors, y) && this.setEither(value, x, y);
      case Op.FNeg:
      case Op.FAbs:
        return this.has(floors, x) && this.setEither(value, x, x);
      case Op.FSaturate:
        return this.has(floors, x) && this.set(value, Math.min(floors[x], 0), Math.min(grains[x], 0));
      default:
        return false;
    }
  }

  /** Whether a value is a constant that is neither zero nor denormal. */
  private isNormal(value: Value): boolean {
    return this.source.isConstant(value) && (this.source.word(value) & 0x7f80_0000) !== 0;
  }

  private dominates(value: Value): boolean {
    return this.isNormal(value) && this.floors[value] >= DOMINANT;
  }

  /** Whether a value's floor or grain is normal, if need be after a check. */
  private has(exponents: Int16Array, value: Value): boolean {
    if (exponents[value] < NORMAL) this.check(value);
    return exponents[value] >= NORMAL;
  }

  /** The same for a product and both of its factors. */
  private productHas(exponents: Int16Array, x: Value, y: Value): boolean {
    if (!this.has(this.floors, x) || !this.has(this.floors, y)) return false;
    if (exponents[x] + exponents[y] < NORMAL) this.check(exponents[x] < exponents[y] ? x : y);
    if (exponents[x] + exponents[y] < NORMAL) {
      this.check(x);
      this.check(y);
    }
    return exponents[x] + exponents[y] >= NORMAL;
  }

  private check(value: Value): void {
    const { b, floors, grains } = this;
    if (this.source.isConstant(value) || floors[value] >= CHECKED) return;
    const rank = b.iadd(b.shl(this.map(value), b.int(1)), b.int(-1));
    const least = b.read(this.least);
    b.write(this.least, least === b.int(-1) ? rank : b.imin(rank, least));
    this.history.push(value, floors[value], grains[value]);
    this.set(value, CHECKED, grains[value]);
  }

  private setEither(value: Value, x: Value, y: Value): true {
    return this.set(value, Math.min(this.floors[x], this.floors[y]), Math.min(this.grains[x], this.grains[y]));
  }

  private setGrain(value: Value, grain: number): true {
    return this.set(value, grain, grain);
  }

  /** Either exponent bounds the other. Neither need be followed past the largest float. */
  private set(value: Value, floor: number, grain = TINIEST): true {
    this.floors[value] = Math.min(Math.max(floor, grain), 127);
    this.grains[value] = Math.min(Math.max(grain, floor - FRACTION_BITS), 127);
    return true;
  }
}
