import { type Form, isWide, OPS, opOf, sourceOf, typeOf } from "@shaderlift/ir";
import { Compare, Mask, Op, Rounding, Type } from "@shaderlift/ir/opcodes";
import { COMPARISONS } from "./integer.ts";

type FloatOp =
  | Op.FAdd
  | Op.FSub
  | Op.FMul
  | Op.Fma
  | Op.FMin
  | Op.FMax
  | Op.FNeg
  | Op.FAbs
  | Op.FSaturate
  | Op.FRound
  | Op.FCompare
  | Op.FConvert
  | Op.FloatToInt
  | Op.IntToFloat
  | Op.FDiv
  | Op.Sqrt
  | Op.Rsq
  | Op.Exp2
  | Op.Log2
  | Op.Sin
  | Op.Cos;

const ROUNDERS: Readonly<Record<Rounding, string>> = {
  [Rounding.Nearest]: "ROUND",
  [Rounding.Down]: "FLR",
  [Rounding.Up]: "CEIL",
  [Rounding.Zero]: "TRUNC",
};

/** The minimum changes nothing, but without it the driver drops a packing that is unpacked again, and its rounding. */
const KEEP_HALF = "MIN.U $d,T.x,65535";
/** Leaves the f32 in `T.x` as a half in the result. */
const PACK_HALF = `MOV.F T.y,0;PK2H T.x,T;${KEEP_HALF}`;
const FUSE_HALVES = "UP2H H.x,$u0;UP2H I.x,$u1;UP2H J.x,$u2;MAD.F16.PREC H.x,H.x,I.x,J.x;MOV.F H.y,0;PK2H T.x,H";

/** With `saturated`, the result of an addition or a multiplication is clamped too. */
export function floatTemplate(form: Form, saturated = false): string {
  const op = opOf(form) as FloatOp;
  if (op === Op.FConvert || op === Op.FloatToInt || op === Op.IntToFloat) return conversion(form);
  if (op === Op.FNeg || op === Op.FAbs) return signChange(op === Op.FNeg, typeOf(form));
  if (sourceOf(form) !== Type.F16) return arithmetic(form, "$d", ["$f0", "$f1", "$f2"], saturated);
  if (op === Op.Fma) return `${FUSE_HALVES};${KEEP_HALF}`;
  // An f32 has more than twice the digits of a half, so rounding twice changes nothing.
  const unpack = OPS[op].operands.length > 1 ? "UP2H U.x,$u0;UP2H V.x,$u1;" : "UP2H U.x,$u0;";
  if (op === Op.FCompare) return unpack + arithmetic(form, "$d", ["U.x", "V.x"]);
  return `${unpack}${arithmetic(form, "T.x", ["U.x", "V.x"])};${PACK_HALF}`;
}

function arithmetic(form: Form, d: string, [a, b, c]: readonly string[], saturated = false): string {
  const double = sourceOf(form) === Type.F64;
  const type = double ? "F64" : "F";
  // Without PREC, the driver fuses a product into a sum.
  const exact = `${type}.PREC${saturated ? ".SAT" : ""}`;
  const op = opOf(form) as Exclude<FloatOp, Op.FNeg | Op.FAbs | Op.FConvert | Op.FloatToInt | Op.IntToFloat>;
  switch (op) {
    case Op.FAdd:
      return `ADD.${exact} ${d},${a},${b}`;
    case Op.FSub:
      return `SUB.${exact} ${d},${a},${b}`;
    case Op.FMul:
      return `MUL.${exact} ${d},${a},${b}`;
    case Op.Fma:
      return `MAD.${exact} ${d},${a},${b},${c}`;
    case Op.FMin:
      return `MIN.${type} ${d},${a},${b}`;
    case Op.FMax:
      return `MAX.${type} ${d},${a},${b}`;
    case Op.FSaturate:
      return double ? `MAX.F64 A.x,${a},0;MIN.F64 ${d},A.x,1` : `MOV.F.SAT ${d},${a}`;
    case Op.FRound:
      return `${ROUNDERS[(form & Mask.Rounding) as Rounding]}.${type} ${d},${a}`;
    case Op.FCompare:
      return comparison(form & Mask.Compare, type, a, b);
    case Op.FDiv:
      return `DIV.${type} ${d},${a},${b}`;
    case Op.Sqrt:
      return double ? `RSQ.F64 A.x,${a};DIV.F64 ${d},1,A.x` : `RSQ.F T.x,${a};RCP.F ${d},T.x`;
    case Op.Rsq:
      return `RSQ.${type} ${d},${a}`;
    case Op.Exp2:
      return `EX2.F ${d},${a}`;
    case Op.Log2:
      return `LG2.F ${d},${a}`;
    case Op.Sin:
      return `SIN.F ${d},${a}`;
    case Op.Cos:
      return `COS.F ${d},${a}`;
  }
}

/** Where a sign cannot be a modifier, it changes as a bit, since a float move would flush a denormal. */
function signChange(negates: boolean, type: Type): string {
  if (type === Type.F64) return negates ? "MOV.F64 $d,-$f0" : "MOV.F64 $d,|$f0|";
  if (type === Type.F32) return negates ? "XOR.U $d,$u0,0x80000000" : "AND.U $d,$u0,0x7fffffff";
  return negates ? "XOR.U T.x,$u0,0x8000;AND.U $d,T.x,0xffff" : "AND.U $d,$u0,0x7fff";
}

/** A float comparison gives 1.0 or 0.0. One that a NaN passes is the opposite of one that it fails. */
function comparison(compare: Compare, type: string, a: string, b: string): string {
  const opposite = (compare & Compare.Unordered) !== 0;
  const ordered: Compare = opposite ? compare ^ Compare.Always : compare;
  const holds = opposite ? "SEQ.U $d" : "SNE.U $d";
  if (ordered === Compare.Ne) return `SLT.${type} T.x,${a},${b};SGT.${type} T.y,${a},${b};${holds},T.x,T.y`;
  if (ordered === Compare.Ordered) return `SLT.${type} T.x,${a},${b};SGE.${type} T.y,${a},${b};${holds},T.x,T.y`;
  return `${COMPARISONS[ordered]}.${type} T.x,${a},${b};${holds},T.x,0`;
}

/** Its operand is a register, since `CVT` takes no modifier and no negative literal. */
function conversion(form: Form): string {
  const to = typeOf(form);
  const from = sourceOf(form);
  if (from === Type.F16) return to === Type.F32 ? "UP2H $d,$u0" : "UP2H T.x,$u0;CVT.F64.F32 $d,T.x";
  if (to === Type.F16 && from === Type.F32) return `MOV.U T.x,$u0;${PACK_HALF}`;
  const name = (type: Type): string =>
    (type >= Type.F16 ? "F" : form & Mask.Sign ? "S" : "U") + (isWide(type) ? "64" : "32");
  const convert = `CVT.${name(to)}.${name(from)}`;
  if (opOf(form) === Op.FloatToInt) return `${convert}.TRUNC $d,$u0`;
  // An integer that an f32 rounds is too large for a half.
  if (to === Type.F16) return `${convert} T.x,$u0;${PACK_HALF}`;
  return `${convert} $d,$u0`;
}
