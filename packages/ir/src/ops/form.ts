import { FormLayout, Op, Type } from "../opcodes.ts";

/** An op with its result type, source type and mode: all that an instruction is, less its operands. */
export type Form = number & { readonly brand: "Form" };

/** `source` is the type that operands are read as, where it differs from the result's. */
export function makeForm(op: Op, type: Type, mode = 0, source: Type = type): Form {
  return (op | (type << FormLayout.TypeShift) | (source << FormLayout.SourceShift) | mode) as Form;
}

export function opOf(form: Form): Op {
  return form & FormLayout.OpMask;
}

export function typeOf(form: Form): Type {
  return (form >> FormLayout.TypeShift) & FormLayout.TypeMask;
}

export function sourceOf(form: Form): Type {
  return (form >> FormLayout.SourceShift) & FormLayout.TypeMask;
}

export function modeOf(form: Form): number {
  return form & FormLayout.ModeMask;
}

export function isFloat(type: Type): boolean {
  return type >= Type.F16 && type <= Type.F64;
}

export function isWide(type: Type): boolean {
  return type === Type.I64 || type === Type.F64;
}

/** The type that holds the same bits and gives them no meaning. */
export function bitsType(type: Type): Type {
  if (type < Type.F16) return type;
  return type === Type.F64 ? Type.I64 : Type.I32;
}

export function opensConstruct(op: Op): boolean {
  return op === Op.If || op === Op.Loop || op === Op.Switch;
}

export function closesConstruct(op: Op): boolean {
  return op === Op.EndIf || op === Op.EndLoop || op === Op.EndSwitch;
}
