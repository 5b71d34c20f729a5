// Replaces each float op that the host would get wrong by code that is right for all operands.
import { Denormals, Mask, Op, Rounding, Type } from "../../opcodes.ts";
import { type Form, isCompound, makeForm, modeOf, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { missingFeature } from "../lowering.ts";
import { fromInteger, narrow, widen } from "./conversions.ts";
import { denormalsOf, isNeverDenormal, withDenormals } from "./denormal-mode.ts";
import { changeSign, FloatBits } from "./float-bits.ts";
import { keptRounded, roundTrips } from "./half-rounding.ts";
import { type HostFloats, isFloatOp, isLeftToRoutine, isSignOp, needsSignsByHand } from "./host-floats.ts";
import { keepDenormals, mayHaveFlushed, seesDenormals } from "./keep-denormals.ts";
import { SoftFloat } from "./soft-float.ts";
import { wideArithmetic } from "./through-wider.ts";

export class ExactFloats extends Rewriter {
  private readonly formats = [Type.F16, Type.F32, Type.F64].map((type) => new FloatBits(this.b, type));
  /** By format. */
  private readonly signsByHand: boolean[];
  /** Whether an op that keeps f32 denormals outlives this pass. Only from such an op can an emitter tell that signs need care. */
  private readonly signsInRoutines: boolean;
  /** The conversions to f16 that are converted back. */
  private readonly narrowings: ReadonlySet<Value>;
  /** The instruction of the source whose operands `exact` has been given, or `NONE` if they may be anything. */
  private instance = NONE;
  private readonly operands = [NONE, NONE, NONE];

  constructor(
    source: Program,
    protected readonly host: HostFloats,
  ) {
    super(source);
    this.narrowings = roundTrips(source, host.profile);
    this.signsByHand = this.formats.map(({ type }) => needsSignsByHand(source, host, type));
    this.signsInRoutines = source.uses.forms.some(
      (form) => isLeftToRoutine(form, host.profile) && denormalsOf(form, Type.F32) === Denormals.Keep,
    );
  }

  protected override visit(value: Value): Value {
    const { source } = this;
    const form = source.form(value);
    if (!isFloatOp(form)) return this.copy(value);
    const result = this.exact(
      form,
      this.map(source.a(value)),
      this.map(source.b(value)),
      this.map(source.c(value)),
      value,
    );
    return opOf(form) === Op.FConvert && this.narrowings.has(value) ? keptRounded(this.b, result) : result;
  }

  /** Whether a value of the source is known to be no denormal of a type. */
  protected isNormalOrZero(value: Value, type: Type): boolean {
    return isNeverDenormal(this.source, value, type);
  }

  /** Builds any float op. */
  exact(form: Form, x: Value, y: Value, z: Value, instance = NONE): Value {
    const { b, host, operands } = this;
    const op = opOf(form);
    if (isSignOp(op) && this.signsByHand[typeOf(form) - Type.F16]) {
      const left = isLeftToRoutine(form, host.profile) && (this.signsInRoutines || typeOf(form) === Type.F16);
      return left ? b.pure(form, x) : changeSign(this.format(typeOf(form)), op, x);
    }
    if (isLeftToRoutine(form, host.profile) || host.isExact(form)) return b.pure(form, x, y, z);
    if (op === Op.IntToFloat) return this.fromInteger(form, x);
    const from = this.format(sourceOf(form));
    if (op === Op.FConvert) {
      const to = this.format(typeOf(form));
      return to.width > from.width
        ? widen(host, from, to, x, form & Mask.Denormals)
        : narrow(host, from, to, x, modeOf(form));
    }
    this.instance = instance;
    operands[0] = x;
    operands[1] = y;
    operands[2] = z;
    if (!host.has(from.type) || !host.roundsRight(form)) return this.emulate(form, from);
    if ((form & Mask.Denormals) === Denormals.Flush) return this.flushAround(form, from);
    if (from.type === Type.F16) return this.emulate(form, from);
    if (op <= Op.Fma || op === Op.FDiv) return this.checked(form, from);
    const clean = op !== Op.Exp2 && this.isClean(0, from) && this.isClean(1, from);
    return clean ? b.pure(withDenormals(form, Denormals.Any), x, y) : keepDenormals(from, form, x, y);
  }

  private format(type: Type): FloatBits {
    return this.formats[type - Type.F16];
  }

  private fromInteger(form: Form, x: Value): Value {
    const to = this.format(typeOf(form));
    if (to.type !== Type.F16) return fromInteger(to, x, modeOf(form));
    // An integer that f32 cannot hold is far past the largest f16.
    const single = this.b.intToFloat(x, form & Mask.Sign);
    return narrow(this.host, this.format(Type.F32), to, single, (form & Mask.Rounding) | Denormals.Any);
  }

  /** Whether an operand is absent or cannot be denormal. */
  private isClean(position: number, { type }: FloatBits): boolean {
    if (this.operands[position] === NONE) return true;
    return this.instance !== NONE && this.isNormalOrZero(this.source.operand(this.instance, position), type);
  }

  private flushAround(form: Form, f: FloatBits): Value {
    const op = opOf(form);
    const x = seesDenormals(form) ? this.flushed(0, f) : this.operands[0];
    const y = this.flushed(1, f);
    const z = this.flushed(2, f);
    // Its function flushes what it computes.
    if (isCompound(form)) return this.b.pure(form, x, y, z);
    const multiplies = op === Op.FMul || op === Op.Fma;
    if (multiplies && this.host.flushesProducts(f.type)) return f.flush(this.b.pure(form, x, y, z));
    const native = withDenormals(form, Denormals.Any);
    if (multiplies) return flushedProduct(f, native, x, y, z);
    const result = this.b.pure(native, x, y, z);
    return op <= Op.Fma || op === Op.FDiv || op === Op.Exp2 ? f.flush(result) : result;
  }

  private flushed(position: number, f: FloatBits): Value {
    return this.isClean(position, f) ? this.operands[position] : f.flush(this.operands[position]);
  }

  /** The host's op, done again the slow way in the rare case that a denormal was involved. */
  private checked(form: Form, f: FloatBits): Value {
    const { b, operands } = this;
    const x = operands[0];
    const y = operands[1];
    const fast = b.pure(withDenormals(form, Denormals.Any), x, y, operands[2]);
    let anyDenormal = b.false;
    for (let position = 0; position < 3; position++) {
      if (!this.isClean(position, f)) anyDenormal = b.or(anyDenormal, f.isDenormal(operands[position]));
    }
    const result = b.variable(fast);
    b.beginIf(mayHaveFlushed(f, opOf(form) === Op.FSub ? Op.FAdd : opOf(form), x, y, fast, anyDenormal));
    b.write(result, opOf(form) === Op.FDiv ? new SoftFloat(f, modeOf(form)).divide(x, y) : this.emulate(form, f));
    b.endIf();
    return b.read(result);
  }

  /** Any f16 op, or an add, multiply or fused multiply-add of any type, with no help from the host's own. */
  private emulate(form: Form, f: FloatBits): Value {
    const { b, host, operands } = this;
    const subtracts = opOf(form) === Op.FSub;
    const op = subtracts ? Op.FAdd : opOf(form);
    if (f.type === Type.F64 || !host.has(f.type + 1)) {
      if (op > Op.Fma) throw missingFeature("f64 arithmetic", host.profile, b.address);
      const soft = new SoftFloat(f, modeOf(form));
      const x = operands[0];
      const y = subtracts ? b.xor(operands[1], f.signBit) : operands[1];
      return op === Op.FAdd ? soft.add(x, y) : op === Op.FMul ? soft.multiply(x, y) : soft.fma(x, y, operands[2]);
    }
    const wide = this.format(f.type + 1);
    const x = this.widened(form, 0, f);
    const y = subtracts ? b.fneg(this.widened(form, 1, f), wide.type) : this.widened(form, 1, f);
    if (op <= Op.Fma)
      return narrow(host, wide, f, wideArithmetic(wide, op, form, x, y, this.widened(form, 2, f)), modeOf(form));
    const type = op === Op.FCompare ? Type.Bool : wide.type;
    const result = b.pure(withDenormals(makeForm(op, type, modeOf(form), wide.type), Denormals.Any), x, y);
    // These give an f16 as it is, and a denormal only if they got one.
    const keeps = (form & Mask.Denormals) === Denormals.Keep;
    return op === Op.FCompare
      ? result
      : narrow(host, wide, f, result, Rounding.Nearest | (keeps ? Denormals.Keep : Denormals.Any));
  }

  private widened(form: Form, position: number, f: FloatBits): Value {
    const x = this.operands[position];
    if (x === NONE) return NONE;
    const denormals = this.isClean(position, f) ? Denormals.Any : form & Mask.Denormals;
    return widen(this.host, f, this.format(f.type + 1), x, denormals);
  }
}

/** A host that keeps denormals rounds more numbers up to the smallest normal one. Twice the result shows which to flush. */
function flushedProduct(f: FloatBits, native: Form, x: Value, y: Value, z: Value): Value {
  const { b, type } = f;
  const twice = (value: Value): Value => (value === NONE ? NONE : b.fadd(value, value, Denormals.Any, type));
  const result = f.flushIfBelow(b.pure(native, x, y, z), b.pure(native, x, twice(y), twice(z)), f.withField(2));
  // Only in so narrow a type can a factor be too large to double, and the sum still be denormal.
  return type === Type.F16 && z !== NONE ? f.flush(result) : result;
}
