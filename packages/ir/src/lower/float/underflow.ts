// Tells when f32 arithmetic cannot meet a denormal, from how small its operands can be.
import { Compare, Denormals, Mask, Op, Type } from "../../opcodes.ts";
import { closesConstruct, opensConstruct, opOf, typeOf } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import { isNeverDenormal } from "./denormal-mode.ts";
import { Exponent, FRACTION_BITS, Known, Magnitudes } from "./magnitudes.ts";

/** A root of a normal number, or its reciprocal, with room for the host's error. */
const ROOT = -65;
/** How far below a float a sum with it can be, unless that is zero. Only a term of about its size can cancel it. */
const CANCELLED_BY_FLOAT = FRACTION_BITS + 1;
/** The same where the other term is a product, which has twice as many bits. */
const CANCELLED_BY_PRODUCT = 2 * CANCELLED_BY_FLOAT + 2;
/** Beside a number this large, a denormal is lost in rounding and no sum is denormal. */
const DOMINANT = Exponent.Normal + CANCELLED_BY_PRODUCT;

export class Underflow extends Magnitudes {
  /** Whether the op at hand is worth a check. One that flushes is cheap enough without. */
  private mayCheck = false;

  /** Notes what is known of any instruction's result without a check. */
  observe(value: Value): void {
    const { source } = this;
    const form = source.form(value);
    const op = opOf(form);
    if (op >= Op.If && op <= Op.Return) this.passMarker(value, op);
    else if (op === Op.Select) this.choose(value);
    else if (typeOf(form) !== Type.F32) return;
    else if (op === Op.IntToFloat || op === Op.FRound) this.set(value, 0, 0);
    else if ((op === Op.Sqrt || op === Op.Rsq) && (form & Mask.Denormals) === Denormals.Flush) this.set(value, ROOT);
    else if (isNeverDenormal(source, value, Type.F32, 1)) this.set(value, Exponent.Normal);
  }

  private choose(select: Value): void {
    const { b, source } = this;
    const condition = this.pass.map(source.a(select));
    const x = source.b(select);
    const y = source.c(select);
    this.setEither(select, condition === b.false ? y : x, condition === b.true ? x : y);
  }

  private passMarker(marker: Value, op: Op): void {
    const { source } = this;
    if (opensConstruct(op)) this.openConstruct();
    else if (op === Op.Else || op === Op.Case) this.endArm();
    if (!closesConstruct(op)) return;
    this.closeConstruct(marker);
    for (let phi = (marker + 1) as Value, end = source.endOfPhis(marker); phi < end; phi++) {
      this.set(phi, Exponent.Largest, Exponent.Largest, Known.Positive);
      for (let edge = 0; edge < source.listLength(phi); edge++) {
        if (source.listed(phi, edge) !== NONE) this.setEither(phi, phi, source.listed(phi, edge));
      }
    }
  }

  /** Whether an f32 op meets no denormal that matters, once this has added the checks that it needs. */
  excludes(value: Value): boolean {
    const { source, floors, grains, known } = this;
    const op = source.op(value);
    const x = source.a(value);
    const y = source.b(value);
    this.mayCheck = (source.form(value) & Mask.Denormals) === Denormals.Keep;
    switch (op) {
      case Op.FAdd:
      case Op.FSub:
        return this.sum(value, x, y, op === Op.FAdd && (known[x] & known[y] & Known.NotNegative) !== 0);
      case Op.FMul:
        return (
          this.productHas(floors, x, y) &&
          this.set(value, floors[x] + floors[y], grains[x] + grains[y], this.knownOfProduct(x, y))
        );
      case Op.Fma:
        return this.fused(value, x, y, source.c(value));
      case Op.FCompare:
        return this.dominates(x, Exponent.Normal) || this.dominates(y, Exponent.Normal) || this.bothAreNormal(x, y);
      case Op.FMin:
      case Op.FMax:
        return this.bothAreNormal(x, y) && this.setEither(value, x, y);
      case Op.FNeg:
        return this.has(floors, x) && this.set(value, floors[x], grains[x], known[x] & Known.NotZero);
      case Op.FAbs:
        return this.has(floors, x) && this.set(value, floors[x], grains[x], known[x] | Known.NotNegative);
      case Op.FSaturate:
        return (
          this.has(floors, x) && this.set(value, Math.min(floors[x], 0), Math.min(grains[x], 0), Known.NotNegative)
        );
      default:
        return false;
    }
  }

  /** Whether an op would only have to flush its result, which costs more than the check that its readers will want. */
  isCheckedAfterwards(value: Value): boolean {
    const { source } = this;
    const op = source.op(value);
    if ((source.form(value) & Mask.Denormals) !== Denormals.Flush) return false;
    return (
      op === Op.Exp2 || (op === Op.FDiv && this.isNormalOrZero(source.a(value)) && this.isNormalOrZero(source.b(value)))
    );
  }

  /** The result of a comparison that the bounds decide, or `NONE`. Guest code that keeps denormals is full of tests for them. */
  outcome(value: Value): Value {
    const { b, source } = this;
    const x = source.a(value);
    const y = source.b(value);
    if (source.op(value) !== Op.FCompare || this.known[x] !== Known.Positive || !source.isConstant(y)) return NONE;
    const isBelowAll =
      source.word(y) < (this.floors[x] + 127) << FRACTION_BITS && (source.word(y) & 0x7fff_ffff) <= 0x7f80_0000;
    const holds = source.form(value) & Compare.GtU;
    return !isBelowAll ? NONE : holds === Compare.GtU ? b.true : holds === Compare.Never ? b.false : NONE;
  }

  private sum(value: Value, x: Value, y: Value, onlyGrows: boolean): boolean {
    const { floors, grains } = this;
    const larger = this.dominates(x) ? x : this.dominates(y) ? y : NONE;
    if (larger !== NONE) {
      const grain = Math.max(floors[larger] - CANCELLED_BY_FLOAT, Math.min(grains[x], grains[y]));
      return onlyGrows ? this.set(value, floors[larger], grain, Known.Positive) : this.set(value, grain, grain);
    }
    if (!this.bothAreNormal(x, y)) return false;
    if (!onlyGrows && this.cancelled(x, y) < Exponent.Normal) this.mayCheckOne(x, y);
    const floor = Math.min(floors[x], floors[y], onlyGrows ? Exponent.Largest : this.cancelled(x, y));
    const known = onlyGrows ? Known.NotNegative : Known.Nothing;
    return floor >= Exponent.Normal && this.set(value, floor, Math.min(grains[x], grains[y]), known);
  }

  /** The floor of a sum whose terms are not zero. */
  private cancelled(x: Value, y: Value): number {
    const { floors, grains } = this;
    return Math.max(Math.min(grains[x], grains[y]), Math.max(floors[x], floors[y]) - CANCELLED_BY_FLOAT);
  }

  private fused(value: Value, x: Value, y: Value, z: Value): boolean {
    const { floors, grains } = this;
    const onlyGrows = (this.knownOfProduct(x, y) & this.known[z] & Known.NotNegative) !== 0;
    if (!this.bothAreNormal(x, y)) return false;
    if (this.dominates(z)) {
      const grain = Math.max(floors[z] - CANCELLED_BY_PRODUCT, Math.min(grains[x] + grains[y], grains[z]));
      return onlyGrows ? this.set(value, floors[z], grain, Known.Positive) : this.set(value, grain, grain);
    }
    if (!this.productHas(floors, x, y) || !this.has(floors, z)) return false;
    if (!onlyGrows && this.fusedCancelled(x, y, z) < Exponent.Normal) this.productHas(grains, x, y);
    if (!onlyGrows && this.fusedCancelled(x, y, z) < Exponent.Normal) this.mayCheckOne(z, z);
    const floor = Math.min(
      floors[x] + floors[y],
      floors[z],
      onlyGrows ? Exponent.Largest : this.fusedCancelled(x, y, z),
    );
    const known = onlyGrows ? Known.NotNegative : Known.Nothing;
    return floor >= Exponent.Normal && this.set(value, floor, Math.min(grains[x] + grains[y], grains[z]), known);
  }

  /** The floor of a fused multiply-add whose terms are not zero. */
  private fusedCancelled(x: Value, y: Value, z: Value): number {
    const { floors, grains } = this;
    const grainOfZ = Math.max(grains[z], floors[x] + floors[y] - CANCELLED_BY_FLOAT);
    return Math.max(Math.min(grains[x] + grains[y], grainOfZ), floors[z] - CANCELLED_BY_PRODUCT);
  }

  private knownOfProduct(x: Value, y: Value): Known {
    return (this.known[x] & this.known[y]) | (x === y ? Known.NotNegative : Known.Nothing);
  }

  private dominates(value: Value, floor: number = DOMINANT): boolean {
    return (this.known[value] & Known.NotZero) !== 0 && this.floors[value] >= floor;
  }

  private bothAreNormal(x: Value, y: Value): boolean {
    return this.has(this.floors, x) && this.has(this.floors, y);
  }

  /** Whether a value's floor or grain is normal, if need be after a check. */
  private has(exponents: Int16Array, value: Value): boolean {
    if (exponents[value] < Exponent.Normal) this.mayCheckOne(value, value);
    return exponents[value] >= Exponent.Normal;
  }

  /** The same for a product and both of its factors. */
  private productHas(exponents: Int16Array, x: Value, y: Value): boolean {
    if (!this.bothAreNormal(x, y)) return false;
    for (let tries = 0; tries < 2 && exponents[x] + exponents[y] < Exponent.Normal; tries++) this.mayCheckOne(x, y);
    return exponents[x] + exponents[y] >= Exponent.Normal;
  }

  /** Checks the one of two values that may be smaller. */
  private mayCheckOne(x: Value, y: Value): void {
    const isFirst = this.source.isConstant(y) || (this.floors[x] < this.floors[y] && !this.source.isConstant(x));
    if (this.mayCheck) this.check(isFirst ? x : y);
  }
}
