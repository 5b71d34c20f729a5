import { FormLayout, Op, Type } from "../opcodes.ts";

/** An op with its result type, source type and mode: all that an instruction is, less its operands. */
export type Form = number & { readonly brand: "Form" };

/** `source` is the type that operands are read as, where it differs from the result's. */
export function makeForm(op: Op, type: Type, mode = 0, source: Type = type): Form {
  return (op | (type << FormLayout.TypeShift) | (source << FormLayout.SourceShift) | mode) as Form;
}

/** A form's op, without its types and modes. */
export function opOf(form: Form): Op {
  return form & FormLayout.OpMask;
}

/** The type of a form's result. */
export function typeOf(form: Form): Type {
  return (form >> FormLayout.TypeShift) & FormLayout.TypeMask;
}

/** The type that a conversion or comparison reads. For most ops it is the result's. */
export function sourceOf(form: Form): Type {
  return (form >> FormLayout.SourceShift) & FormLayout.TypeMask;
}

/** All of a form's mode bits. */
export function modeOf(form: Form): number {
  return form & FormLayout.ModeMask;
}

/** Whether it is f16, f32 or f64. */
export function isFloat(type: Type): boolean {
  return type >= Type.F16 && type <= Type.F64;
}

/** Whether it takes two words. */
export function isWide(type: Type): boolean {
  return type === Type.I64 || type === Type.F64;
}

/** The type that holds the same bits and gives them no meaning. */
export function bitsType(type: Type): Type {
  if (type < Type.F16) return type;
  return type === Type.F64 ? Type.I64 : Type.I32;
}

/** Whether it is the first marker of an if, a loop or a switch. */
export function opensConstruct(op: Op): boolean {
  return op === Op.If || op === Op.Loop || op === Op.Switch;
}

/** Whether it is the last marker of an if, a loop or a switch. */
export function closesConstruct(op: Op): boolean {
  return op === Op.EndIf || op === Op.EndLoop || op === Op.EndSwitch;
}

/** Whether an op stands for several others. */
export function isCompound(form: Form): boolean {
  const op = opOf(form);
  return op === Op.Mul0 || op === Op.Mad0 || op === Op.Fract || op === Op.Degamma || op === Op.SwapBytes;
}
