// A boolean is a word of zeros or of ones.
import { type Form, isWide, opOf, sourceOf, typeOf } from "@shaderlift/ir";
import { Compare, Mask, Op, Type } from "@shaderlift/ir/opcodes";
import { Template } from "../text/template.ts";

type IntegerOp =
  | Op.Select
  | Op.And
  | Op.Or
  | Op.Xor
  | Op.Not
  | Op.IAdd
  | Op.ISub
  | Op.IMul
  | Op.MulHigh
  | Op.UDiv
  | Op.Shl
  | Op.Shr
  | Op.IMin
  | Op.IMax
  | Op.ICompare
  | Op.BitExtract
  | Op.BitCount
  | Op.BitReverse
  | Op.FindMsb
  | Op.Pack
  | Op.Low
  | Op.High;

/** The instruction for each ordered comparison. */
export const COMPARISONS: Readonly<Partial<Record<Compare, string>>> = {
  [Compare.Lt]: "SLT",
  [Compare.Eq]: "SEQ",
  [Compare.Le]: "SLE",
  [Compare.Gt]: "SGT",
  [Compare.Ne]: "SNE",
  [Compare.Ge]: "SGE",
};

export function integerTemplate(form: Form): Template | string {
  const signed = (form & Mask.Sign) !== 0;
  const type = (signed ? "S" : "U") + (isWide(sourceOf(form)) ? "64" : "");
  const [a, b, c] = signed ? ["$s0", "$s1", "$s2"] : ["$u0", "$u1", "$u2"];
  const unary = (name: string): string => `${name}.${type} $d,${a}`;
  const binary = (name = ""): string => `${name}.${type} $d,${a},${b}`;
  const op = opOf(form) as IntegerOp;
  switch (op) {
    case Op.Select:
      if (!isWide(typeOf(form))) return "CMP.S $d,$s0,$s1,$s2";
      return "MOV.U.CC T.x,$u0;MOV.U64 A.x,$u2;MOV.U64 A.x(NE.x),$u1;MOV.U64 $d,A.x";
    case Op.And:
      return binary("AND");
    case Op.Or:
      return binary("OR");
    case Op.Xor:
      // The driver may invert the XOR of a comparison and a flag from a loop, in a branch on that flag.
      return binary(typeOf(form) === Type.Bool ? "SNE" : "XOR");
    case Op.Not:
      // The driver takes the NOT of a comparison for true when it branches on it.
      return typeOf(form) === Type.Bool ? "SEQ.U $d,$u0,0" : unary("NOT");
    case Op.IAdd:
      return binary("ADD");
    case Op.ISub:
      return binary("SUB");
    case Op.IMul:
      return binary("MUL");
    case Op.MulHigh:
      return `MUL.${type}.HI $d,${a},${b}`;
    case Op.UDiv:
      return binary("DIV");
    case Op.Shl:
      return binary("SHL");
    case Op.Shr:
      return binary("SHR");
    case Op.IMin:
      return binary("MIN");
    case Op.IMax:
      return binary("MAX");
    case Op.ICompare:
      return binary(COMPARISONS[(form & Mask.Compare) as Compare]);
    case Op.BitExtract:
      return `MOV.${type} T.x,${c};MOV.${type} T.y,${b};BFE.${type} $d,T,${a}`;
    case Op.BitCount:
      return unary("BTC");
    case Op.BitReverse:
      return unary("BFR");
    case Op.FindMsb:
      return unary("BTFM");
    case Op.Pack:
      return "MOV.U T.x,$u0;MOV.U T.y,$u1;PK64.U $d,T";
    case Op.Low:
    case Op.High:
      return new Template("UP64.U $D.xy,$u0", op === Op.High ? 1 : 0);
  }
}

/** A bit field whose offset and width are literals. */
export function fixedFieldTemplate(form: Form): string {
  return form & Mask.Sign ? "BFE.S $d,{$s2,$s1,0,0},$s0" : "BFE.U $d,{$u2,$u1,0,0},$u0";
}
