import { Denormals, Mask, Op, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import type { DenormalBehavior, Profile } from "../../profile.ts";
import type { Program } from "../../program/program.ts";

/**
 * The mode that the module of a lowered program declares for a float type: `Keep`, `Flush`, or `Any` for no
 * declaration. Only f32 is ever flushed, since many hosts cannot set f16 and f64 apart.
 */
export function declaredDenormals(lowered: Program, profile: Profile, type: Type): Denormals {
  if (behaviorOf(profile, type) !== "selectable") return Denormals.Any;
  const { forms } = lowered.uses;
  for (let index = 0; index < forms.length; index++) {
    const wanted = denormalsOf(forms[index], type);
    if (wanted === Denormals.Keep || (wanted === Denormals.Flush && type === Type.F32)) return wanted;
  }
  return Denormals.Any;
}

export function behaviorOf({ denormals }: Profile, type: Type): DenormalBehavior {
  return type === Type.F32 ? denormals.f32 : type === Type.F64 ? denormals.f64 : denormals.f16;
}

/** Whether a form computes on floats under a denormal mode. Float atomics go by the host's memory system instead. */
export function isArithmetic(form: Form): boolean {
  const op = opOf(form);
  if (op < Op.FAdd || op > Op.Cos) return false;
  return op !== Op.FNeg && op !== Op.FAbs && op !== Op.FloatToInt && op !== Op.IntToFloat;
}

/** What a form asks of the denormals of one type. */
export function denormalsOf(form: Form, type: Type): Denormals {
  if (!isArithmetic(form) || (typeOf(form) !== type && sourceOf(form) !== type)) return Denormals.Any;
  // A denormal f32 or f64 is zero as an f16, and every f16 is normal in a wider type.
  const withHalf = typeOf(form) === Type.F16 || sourceOf(form) === Type.F16;
  return withHalf && type !== Type.F16 ? Denormals.Any : form & Mask.Denormals;
}
