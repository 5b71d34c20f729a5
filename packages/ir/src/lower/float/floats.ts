// Needs: f64 ops only if the host has f64. Guarantees: every float op rounds to nearest (`FRound` apart), has the
// host's denormal mode or `Any`, and has a type that the host has; `Fma` is left only where it fuses.
// Only the ops that the host would get wrong are replaced, each by the cheapest exact means:
// flushing around the host's op, the host's op with a rarely taken branch, a wider type, or integer arithmetic.
import { Denormals, Mask, Op, Rounding, Type } from "../../opcodes.ts";
import { type Form, isWide, makeForm, modeOf, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { type Lowering, missingFeature } from "../lowering.ts";
import { fromInteger, narrow, widen } from "./conversions.ts";
import { denormalsOf, isNeverDenormal, withDenormals } from "./denormal-mode.ts";
import { FloatBits } from "./float-bits.ts";
import { HostFloats } from "./host-floats.ts";
import { keepDenormals, mayHaveFlushed, seesDenormals } from "./keep-denormals.ts";
import { SoftFloat } from "./soft-float.ts";
import { Speculation } from "./speculation.ts";
import { wideArithmetic } from "./through-wider.ts";

/** Emulating one op that keeps denormals costs about as much as this many that flush them. */
const KEEP_COST = 4;

export const floats: Lowering = {
  name: "floats",
  // Most programs flush throughout, so that is the mode which asks for no closer look.
  concerns: (form, profile) => isReplaced(form, new HostFloats(profile, Denormals.Flush)),
  run(program, profile) {
    const host = new HostFloats(profile, chooseDenormals(program, profile));
    return program.uses.forms.some((form) => isReplaced(form, host)) ? new Floats(program, host).run() : program;
  },
};

export function isFloatOp(form: Form): boolean {
  return opOf(form) >= Op.FAdd && opOf(form) <= Op.Cos;
}

/** Whether an emitter deals with a float op itself. */
export function isLeftToRoutine(form: Form, { sourceCode, floatRoutines }: Profile): boolean {
  return (sourceCode || floatRoutines) === true && !isWide(typeOf(form)) && !isWide(sourceOf(form));
}

function isReplaced(form: Form, host: HostFloats): boolean {
  return isFloatOp(form) && !host.isExact(form) && !isLeftToRoutine(form, host.profile);
}

/** Whether the host's sign modifiers could lose a denormal that an emulated op wants. */
export function needsSignsByHand(program: Program, host: HostFloats, type: Type): boolean {
  return !host.has(type) || (!host.gives(type, Denormals.Keep) && asks(program, type, Denormals.Keep));
}

/** `FNeg` or `FAbs` in integers. */
export function changeSign(f: FloatBits, op: Op, x: Value): Value {
  return op === Op.FAbs ? f.magnitude(x) : f.b.xor(f.b.and(x, f.lowBits(f.width)), f.signBit);
}

function asks(program: Program, type: Type, denormals: Denormals): boolean {
  return program.uses.forms.some((form) => denormalsOf(form, type) === denormals);
}

/** The f32 mode that leaves the least to emulate. */
export function chooseDenormals(program: Program, profile: Profile): Denormals {
  if (profile.denormals.f32 !== "selectable" || !asks(program, Type.F32, Denormals.Flush)) return Denormals.Keep;
  let lead = 0;
  for (let value = program.start; value < program.end; value++) {
    const wanted = denormalsOf(program.form(value), Type.F32);
    lead += wanted === Denormals.Flush ? 1 : wanted === Denormals.Keep ? -KEEP_COST : 0;
  }
  return lead > 0 ? Denormals.Flush : Denormals.Keep;
}

class Floats extends Speculation {
  private readonly formats = [Type.F16, Type.F32, Type.F64].map((type) => new FloatBits(this.b, type));
  /** By format. */
  private readonly signsByHand: boolean[];
  /** Whether an op that keeps f32 denormals outlives this pass. Only from such an op can an emitter tell that signs need care. */
  private readonly signsInRoutines: boolean;

  constructor(
    source: Program,
    private readonly host: HostFloats,
  ) {
    super(source);
    this.signsByHand = this.formats.map(({ type }) => needsSignsByHand(source, host, type));
    this.signsInRoutines = source.uses.forms.some(
      (form) => isLeftToRoutine(form, host.profile) && denormalsOf(form, Type.F32) === Denormals.Keep,
    );
    if (this.signsByHand[Type.F32 - Type.F16] && !host.profile.sourceCode) this.speculate();
  }

  protected override needsOnlyDenormals(value: Value): boolean {
    const form = this.source.form(value);
    if (!isFloatOp(form) || sourceOf(form) !== Type.F32) return false;
    if (opOf(form) === Op.FNeg || opOf(form) === Op.FAbs) return true;
    return (form & Mask.Denormals) === Denormals.Keep && this.host.roundsRight(form);
  }

  private format(type: Type): FloatBits {
    return this.formats[type - Type.F16];
  }

  protected override exact(value: Value): Value {
    const { b, source, host } = this;
    const form = source.form(value);
    const op = opOf(form);
    if (!isFloatOp(form)) return this.copy(value);
    const x = this.map(source.a(value));
    if ((op === Op.FNeg || op === Op.FAbs) && this.signsByHand[typeOf(form) - Type.F16]) {
      const left = isLeftToRoutine(form, host.profile) && (this.signsInRoutines || typeOf(form) === Type.F16);
      return left ? this.copy(value) : changeSign(this.format(typeOf(form)), op, x);
    }
    if (host.isExact(form) || isLeftToRoutine(form, host.profile)) return this.copy(value);
    if (op === Op.IntToFloat) return this.fromInteger(form, x);
    const from = this.format(sourceOf(form));
    if (op === Op.FConvert) {
      const to = this.format(typeOf(form));
      return to.width > from.width
        ? widen(host, from, to, x, form & Mask.Denormals)
        : narrow(host, from, to, x, modeOf(form));
    }
    if (!host.has(from.type) || !host.roundsRight(form)) return this.emulate(value);
    if ((form & Mask.Denormals) === Denormals.Flush) return this.flushAround(value, from);
    if (from.type === Type.F16) return this.emulate(value);
    if (op <= Op.Fma || op === Op.FDiv) return this.checked(value, from);
    const clean = op !== Op.Exp2 && this.isClean(value, 0) && this.isClean(value, 1);
    const y = this.map(source.b(value));
    return clean ? b.pure(withDenormals(form, Denormals.Any), x, y) : keepDenormals(from, form, x, y);
  }

  private fromInteger(form: Form, x: Value): Value {
    const to = this.format(typeOf(form));
    if (to.type !== Type.F16) return fromInteger(to, x, modeOf(form));
    // An integer that f32 cannot hold is far past the largest f16.
    const single = this.b.intToFloat(x, form & Mask.Sign);
    return narrow(this.host, this.format(Type.F32), to, single, (form & Mask.Rounding) | Denormals.Any);
  }

  /** Whether an operand is absent or cannot be denormal. */
  private isClean(value: Value, position: number): boolean {
    const operand = this.source.operand(value, position);
    return operand === NONE || isNeverDenormal(this.source, operand, sourceOf(this.source.form(value)));
  }

  private flushAround(value: Value, f: FloatBits): Value {
    const form = this.source.form(value);
    const op = opOf(form);
    const x = seesDenormals(form) ? this.flushed(value, 0, f) : this.operand(value, 0);
    const result = this.b.pure(
      withDenormals(form, Denormals.Any),
      x,
      this.flushed(value, 1, f),
      this.flushed(value, 2, f),
    );
    return op <= Op.Fma || op === Op.FDiv || op === Op.Exp2 ? f.flush(result) : result;
  }

  private flushed(value: Value, position: number, f: FloatBits): Value {
    return this.isClean(value, position) ? this.operand(value, position) : f.flush(this.operand(value, position));
  }

  /** The host's op, done again the slow way in the rare case that a denormal was involved. */
  private checked(value: Value, f: FloatBits): Value {
    const { b } = this;
    const form = this.source.form(value);
    const x = this.operand(value, 0);
    const y = this.operand(value, 1);
    const fast = b.pure(withDenormals(form, Denormals.Any), x, y, this.operand(value, 2));
    let anyDenormal = b.false;
    for (let position = 0; position < 3; position++) {
      if (!this.isClean(value, position)) anyDenormal = b.or(anyDenormal, f.isDenormal(this.operand(value, position)));
    }
    const result = b.variable(fast);
    b.beginIf(mayHaveFlushed(f, opOf(form) === Op.FSub ? Op.FAdd : opOf(form), x, y, fast, anyDenormal));
    b.write(result, opOf(form) === Op.FDiv ? new SoftFloat(f, modeOf(form)).divide(x, y) : this.emulate(value));
    b.endIf();
    return b.read(result);
  }

  /** Any f16 op, or an add, multiply or fused multiply-add of any type, with no help from the host's own. */
  private emulate(value: Value): Value {
    const { b, host } = this;
    const form = this.source.form(value);
    const f = this.format(sourceOf(form));
    const subtracts = opOf(form) === Op.FSub;
    const op = subtracts ? Op.FAdd : opOf(form);
    if (f.type === Type.F64 || !host.has(f.type + 1)) {
      if (op > Op.Fma) throw missingFeature("f64 arithmetic", host.profile, this.source.guestAddress(value));
      const soft = new SoftFloat(f, modeOf(form));
      const x = this.operand(value, 0);
      const y = subtracts ? b.xor(this.operand(value, 1), f.signBit) : this.operand(value, 1);
      return op === Op.FAdd
        ? soft.add(x, y)
        : op === Op.FMul
          ? soft.multiply(x, y)
          : soft.fma(x, y, this.operand(value, 2));
    }
    const wide = this.format(f.type + 1);
    const x = this.widened(value, 0);
    const y = subtracts ? b.fneg(this.widened(value, 1), wide.type) : this.widened(value, 1);
    if (op <= Op.Fma)
      return narrow(host, wide, f, wideArithmetic(wide, op, form, x, y, this.widened(value, 2)), modeOf(form));
    const type = op === Op.FCompare ? Type.Bool : wide.type;
    const result = b.pure(withDenormals(makeForm(op, type, modeOf(form), wide.type), Denormals.Any), x, y);
    // These give an f16 as it is, and a denormal only if they got one.
    const keeps = (form & Mask.Denormals) === Denormals.Keep;
    return op === Op.FCompare
      ? result
      : narrow(host, wide, f, result, Rounding.Nearest | (keeps ? Denormals.Keep : Denormals.Any));
  }

  private widened(value: Value, position: number): Value {
    const form = this.source.form(value);
    const x = this.operand(value, position);
    if (x === NONE) return NONE;
    const denormals = this.isClean(value, position) ? Denormals.Any : form & Mask.Denormals;
    return widen(this.host, this.format(sourceOf(form)), this.format(sourceOf(form) + 1), x, denormals);
  }
}
