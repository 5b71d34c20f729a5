import { Denormals, Mask, Op, Rounding, Type } from "../../opcodes.ts";
import { type Form, isWide, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import type { Program } from "../../program/program.ts";
import { asks, behaviorOf, denormalsOf } from "./denormal-mode.ts";

/** What a host's float instructions do, once the module has chosen the modes that it can choose. */
export class HostFloats {
  constructor(
    readonly profile: Profile,
    /** The module's mode for f32, if the host lets it choose. */
    private readonly chosen: Denormals = Denormals.Keep,
  ) {}

  has(type: Type): boolean {
    return type === Type.F16 ? this.profile.float16 : type !== Type.F64 || this.profile.float64;
  }

  get fuses(): boolean {
    return this.profile.fusedMultiplyAdd || this.profile.loose === true;
  }

  /** What happens to the denormals of a type; `Any` if that is not known. */
  denormals(type: Type): Denormals {
    const behavior = behaviorOf(this.profile, type);
    if (behavior === "selectable") return type === Type.F32 ? this.chosen : Denormals.Keep;
    return behavior === "keep" ? Denormals.Keep : behavior === "flush" ? Denormals.Flush : Denormals.Any;
  }

  /** Whether its multiplies are known to flush, though other instructions may not. */
  flushesProducts(type: Type): boolean {
    return type === Type.F32 && this.profile.denormals.f32 === "unknown" && this.profile.flushesProducts === true;
  }

  /** Whether the host's instructions on a type give this denormal mode. */
  gives(type: Type, wanted: Denormals): boolean {
    return wanted === Denormals.Any || wanted === this.denormals(type) || this.profile.loose === true;
  }

  /** Whether the host's own instruction is exact for a float op. */
  isExact(form: Form): boolean {
    const to = typeOf(form);
    const from = sourceOf(form);
    if (!this.has(to) || !this.has(from) || !this.roundsRight(form)) return false;
    // Drivers go through f32, which rounds twice.
    if (to === Type.F16 && from === Type.F64) return false;
    const { conversionDenormals, loose } = this.profile;
    if (opOf(form) === Op.FConvert && conversionDenormals && !loose) {
      const wanted: Denormals = form & Mask.Denormals;
      return wanted === Denormals.Any || (wanted === Denormals.Keep && conversionDenormals === "keep");
    }
    return this.gives(from, denormalsOf(form, from)) && (to === Type.Bool || this.gives(to, denormalsOf(form, to)));
  }

  /** Hosts round only to nearest, and some round a fused multiply-add twice. */
  roundsRight(form: Form): boolean {
    const op = opOf(form);
    return op === Op.FRound || ((form & Mask.Rounding) === Rounding.Nearest && (op !== Op.Fma || this.fuses));
  }
}

export function isFloatOp(form: Form): boolean {
  return opOf(form) >= Op.FAdd && opOf(form) <= Op.Cos;
}

/** Whether an emitter deals with a float op itself. */
export function isLeftToRoutine(form: Form, { sourceCode, floatRoutines, int64, float64 }: Profile): boolean {
  if (isWide(typeOf(form)) || isWide(sourceOf(form))) return sourceCode === true && int64 && float64;
  return (sourceCode || floatRoutines) === true;
}

export function isSignOp(op: Op): boolean {
  return op === Op.FNeg || op === Op.FAbs;
}

/** Whether the host's sign modifiers could lose a denormal that an emulated op wants. */
export function needsSignsByHand(program: Program, host: HostFloats, type: Type): boolean {
  if (!host.has(type)) return true;
  if (host.gives(type, Denormals.Keep)) return false;
  return asks(program, type, Denormals.Keep) || program.uses.forms.some((form) => roundsDenormalAway(form, type));
}

/** Whether a conversion from this type can give more than a zero for a denormal. */
function roundsDenormalAway(form: Form, type: Type): boolean {
  const rounding: Rounding = form & Mask.Rounding;
  if (opOf(form) !== Op.FConvert || sourceOf(form) !== type || (form & Mask.Denormals) !== Denormals.Keep) return false;
  return rounding === Rounding.Up || rounding === Rounding.Down;
}
