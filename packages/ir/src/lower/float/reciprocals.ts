// Needs: nothing. Guarantees: a reciprocal that guest code builds an exact division on is refined by one step of
// Newton's method. Vulkan lets a host be 2.5 ulp off, where such code counts on one ulp or less. Others stay as they are.
import { Compare, Denormals, Op, Type } from "../../opcodes.ts";
import { opOf, typeOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { oneIf } from "../integers.ts";
import type { Lowering } from "../lowering.ts";

const ONE = 0x3f80_0000;
const FRACTION = 0x7f_ffff;
/** How many instructions may stand between the parts of a pattern. */
const REACH = 5;

export const reciprocals: Lowering = {
  name: "reciprocals",
  concerns: (form, profile) =>
    opOf(form) === Op.FDiv && typeOf(form) === Type.F32 && !profile.exactReciprocals && !profile.loose,
  run(program) {
    const reliedOn: Value[] = [];
    for (let value = program.start; value < program.end; value++) {
      const op = program.op(value);
      const found =
        op === Op.Fma
          ? refinedBy(program, value)
          : op === Op.FloatToInt
            ? ofInteger(program, program.a(value), REACH)
            : NONE;
      if (found !== NONE) reliedOn.push(found);
    }
    return reliedOn.length === 0 ? program : new Reciprocals(program, new Set(reliedOn)).run();
  },
};

function isReciprocal(program: Program, value: Value): boolean {
  return (
    program.op(value) === Op.FDiv &&
    program.type(value) === Type.F32 &&
    program.isConstant(program.a(value)) &&
    program.word(program.a(value)) === ONE
  );
}

function hasMagnitude(program: Program, value: Value, bits: number): boolean {
  return program.isConstant(value) && (program.word(value) & 0x7fff_ffff) === bits;
}

/** A value less any change of sign, however the guest wrote that. */
function unsigned(program: Program, value: Value, reach = REACH): Value {
  if (reach === 0) return value;
  const op = program.op(value);
  if (op === Op.FNeg || op === Op.FAbs) return unsigned(program, program.a(value), reach - 1);
  if (op !== Op.FAdd && op !== Op.FSub && op !== Op.Xor) return value;
  if (hasMagnitude(program, program.b(value), 0)) return unsigned(program, program.a(value), reach - 1);
  return hasMagnitude(program, program.a(value), 0) ? unsigned(program, program.b(value), reach - 1) : value;
}

/** The reciprocal `r` of `x`, if this is its error `1 - x × r`. */
function refinedBy(program: Program, fma: Value): Value {
  if (!hasMagnitude(program, program.c(fma), ONE)) return NONE;
  const left = unsigned(program, program.a(fma));
  const right = unsigned(program, program.b(fma));
  if (isReciprocal(program, left) && unsigned(program, program.b(left)) === right) return left;
  return isReciprocal(program, right) && unsigned(program, program.b(right)) === left ? right : NONE;
}

/** The reciprocal of a converted integer, if this value is computed from one. */
function ofInteger(program: Program, value: Value, reach: number): Value {
  if (isReciprocal(program, value)) return isInteger(program, program.b(value), 2) ? value : NONE;
  const op = program.op(value);
  if (reach === 0 || (op !== Op.FMax && op !== Op.FRound && op !== Op.FMul && op !== Op.IAdd)) return NONE;
  return ofInteger(program, program.a(value), reach - 1) || ofInteger(program, program.b(value), reach - 1);
}

/** A 64-bit divisor is put together from two converted words. */
function isInteger(program: Program, value: Value, reach: number): boolean {
  const op = program.op(value);
  if (op === Op.IntToFloat) return true;
  return reach > 0 && op >= Op.FAdd && op <= Op.FAbs && isInteger(program, program.a(value), reach - 1);
}

class Reciprocals extends Rewriter {
  constructor(
    source: Program,
    private readonly reliedOn: ReadonlySet<Value>,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const estimate = this.copy(value);
    if (source.op(value) !== Op.FDiv || !this.reliedOn.has(value)) return estimate;
    const x = this.map(source.b(value));
    const error = b.fma(b.fneg(x), estimate, b.int(ONE), Denormals.Any);
    // Markstein: for a fraction of all ones the step lands on a tie, and the true value is just above it.
    const allOnes = b.equal(b.and(x, b.int(FRACTION)), b.int(FRACTION));
    const refined = b.or(b.fma(error, estimate, estimate, Denormals.Any), oneIf(b, allOnes));
    return b.select(b.fcompare(Compare.Lt, b.fabs(error), b.float(0.5), Denormals.Any), refined, estimate);
  }
}
