// Needs: nothing. Guarantees: a conversion to f16 still rounds on a host whose compiler would cancel it against a
// conversion back. An integer minimum that changes nothing stands between them.
import { Mask, Op, Space, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { isFloatOp } from "./host-floats.ts";

export const halfRounding: Lowering = {
  name: "half-rounding",
  concerns: (form, profile) => profile.foldsHalves === true && profile.float16 && !profile.loose && narrowsToHalf(form),
  run(program) {
    if (!program.uses.forms.some(widensHalf)) return program;
    const narrowings = roundTrips(program);
    return narrowings.size > 0 ? new HalfRounding(program, narrowings).run() : program;
  },
};

function narrowsToHalf(form: Form): boolean {
  return opOf(form) === Op.FConvert && typeOf(form) === Type.F16;
}

function widensHalf(form: Form): boolean {
  return opOf(form) === Op.FConvert && sourceOf(form) === Type.F16;
}

/** The conversions to f16 whose bits may reach a conversion back, also through memory. */
function roundTrips(program: Program): Set<Value> {
  const found = new Set<Value>();
  const seen = new Uint8Array(program.end);
  const pending: Value[] = [];
  for (let value = program.start; value < program.end; value++) {
    if (widensHalf(program.form(value))) pending.push(program.a(value));
  }
  // The stores before this place have been followed.
  let followed = program.start;
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    if (value < program.start || seen[value]) continue;
    seen[value] = 1;
    const form = program.form(value);
    if (narrowsToHalf(form)) found.add(value);
    else if (opOf(form) === Op.Load) {
      // Local memory may become registers, which also carry a later store round a loop.
      const end = (form & Mask.Space) === Space.Local ? program.end : value;
      for (; followed < end; followed++) if (program.op(followed) === Op.Store) pending.push(program.b(followed));
    } else if (opOf(form) < Op.Sample && (!isFloatOp(form) || typeOf(form) === Type.F16)) {
      for (let at = 0; at < program.operandCount(value); at++) pending.push(program.operand(value, at));
    }
  }
  return found;
}

class HalfRounding extends Rewriter {
  constructor(
    source: Program,
    private readonly narrowings: ReadonlySet<Value>,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const copied = this.copy(value);
    return this.narrowings.has(value) ? this.b.imin(copied, this.b.int(0xffff)) : copied;
  }
}
