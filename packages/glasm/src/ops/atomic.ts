import { type Form, isWide, sourceOf, typeOf } from "@shaderlift/ir";
import { AtomicOp, Mask, Type } from "@shaderlift/ir/opcodes";

const NAMES: Readonly<Record<AtomicOp, string>> = {
  [AtomicOp.Add]: "ADD",
  [AtomicOp.Min]: "MIN",
  [AtomicOp.Max]: "MAX",
  [AtomicOp.Inc]: "IWRAP",
  [AtomicOp.Dec]: "DWRAP",
  [AtomicOp.And]: "AND",
  [AtomicOp.Or]: "OR",
  [AtomicOp.Xor]: "XOR",
  [AtomicOp.Exchange]: "EXCH",
  [AtomicOp.CompareSwap]: "CSWAP",
};

/** An atomic on any kind of memory. Its value is the operand at `position`, and its comparand the next. */
export function atomic(form: Form, instruction: string, position: number, target: string): string {
  const operation: AtomicOp = form & Mask.AtomicOp;
  const name = `${instruction}.${NAMES[operation]}`;
  const value = `$u${position}`;
  const wide = isWide(typeOf(form));
  if (operation === AtomicOp.CompareSwap) {
    const [move, pair, type] = wide ? ["MOV.U64", "B", "U64"] : ["MOV.U", "U", "U32"];
    return `${move} ${pair}.x,$u${position + 1};${move} ${pair}.y,${value};${name}.${type} $d,${pair},${target}`;
  }
  const computes = operation <= AtomicOp.Max;
  if (computes && sourceOf(form) === Type.F32) return `${name}.F32 $d,$f${position},${target}`;
  const signed = computes && (form & Mask.Sign) !== 0;
  return `${name}.${signed ? "S" : "U"}${wide ? 64 : 32} $d,${signed ? `$s${position}` : value},${target}`;
}
