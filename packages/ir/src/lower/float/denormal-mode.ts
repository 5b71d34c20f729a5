import { Denormals, Mask, Op, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import type { DenormalBehavior, Profile } from "../../profile.ts";
import type { Value } from "../../program/layout.ts";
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
function isArithmetic(form: Form): boolean {
  const op = opOf(form);
  if (op < Op.FAdd || op > Op.Cos) return false;
  return op !== Op.FNeg && op !== Op.FAbs && op !== Op.FloatToInt && op !== Op.IntToFloat;
}

/** What a form asks of the denormals of one type. */
export function denormalsOf(form: Form, type: Type): Denormals {
  // In a conversion only the narrower type's denormals make a difference.
  const subject = opOf(form) === Op.FConvert ? Math.min(typeOf(form), sourceOf(form)) : sourceOf(form);
  return isArithmetic(form) && subject === type ? form & Mask.Denormals : Denormals.Any;
}

export function asks(program: Program, type: Type, denormals: Denormals): boolean {
  return program.uses.forms.some((form) => denormalsOf(form, type) === denormals);
}

export function withDenormals(form: Form, denormals: Denormals): Form {
  return ((form & ~Mask.Denormals) | denormals) as Form;
}

/** Whether a value, read as a type, is known not to be denormal by looking `depth` instructions back. */
export function isNeverDenormal(program: Program, value: Value, type: Type, depth = 3): boolean {
  const form = program.form(value);
  const op = opOf(form);
  if (op === Op.Const) {
    const top = type === Type.F64 ? program.highWord(value) : program.word(value);
    const field = type === Type.F64 ? 0x7ff0_0000 : type === Type.F32 ? 0x7f80_0000 : 0x7c00;
    return (top & field) !== 0 || (top << 1 === 0 && (type !== Type.F64 || program.word(value) === 0));
  }
  if (depth === 0) return false;
  if (op === Op.Select) {
    return (
      isNeverDenormal(program, program.b(value), type, depth - 1) &&
      isNeverDenormal(program, program.c(value), type, depth - 1)
    );
  }
  if (typeOf(form) !== type) return false;
  if (op === Op.FNeg || op === Op.FAbs) return isNeverDenormal(program, program.a(value), type, depth - 1);
  if (op === Op.IntToFloat || op === Op.FRound || (op >= Op.Sqrt && op <= Op.Cos && op !== Op.Exp2 && op !== Op.Sin))
    return true;
  return (op === Op.FConvert && type > sourceOf(form)) || denormalsOf(form, type) === Denormals.Flush;
}
