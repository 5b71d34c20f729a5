// Needs: a lowered program, in which the whole workgroup reaches each barrier. Guarantees: WGSL can see that it does.
// A branch that decides whether a barrier runs goes the same way in every invocation, but WGSL trusts no value that has
// been through memory. So its condition goes through `ReadFirst`, which the emitter writes as a uniform load.

import { NONE, opOf, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { Divergence } from "@shaderlift/ir/backend";
import { Op } from "@shaderlift/ir/opcodes";

export function showUniformity(program: Program): Program {
  if (!program.uses.forms.some((form) => opOf(form) === Op.Barrier)) return program;
  const { deciding, horizon } = decidingBranches(program);
  if (deciding.size === 0) return program;
  const divergence = new Divergence(program, { oneWave: false, loadsAgree: false, horizon });
  const doubted = new Set([...deciding].filter((branch) => divergence.isDivergent(branch)));
  return doubted.size === 0 ? program : new Agreement(program, doubted).run();
}

/** The branches around a barrier, a break out of a loop that holds one, or a return before `horizon`, the last one. */
function decidingBranches(program: Program): { deciding: Set<Value>; horizon: Value } {
  const holding = new Set<Value>();
  let horizon = NONE;
  walk(program, (value, op, open) => {
    if (op !== Op.Barrier) return;
    horizon = open.length > 0 ? program.closingMarker(open[0]) : value;
    addFrom(holding, open, 0);
  });
  const deciding = new Set(holding);
  walk(program, (value, op, open) => {
    if (op === Op.Return && value < horizon) addFrom(deciding, open, 0);
    const loop = op === Op.Break ? open.findLastIndex((opener) => program.op(opener) === Op.Loop) : -1;
    if (loop >= 0 && deciding.has(open[loop])) addFrom(deciding, open, loop);
  });
  for (const opener of deciding) if (program.op(opener) === Op.Loop) deciding.delete(opener);
  return { deciding, horizon };
}

function addFrom(set: Set<Value>, open: readonly Value[], first: number): void {
  for (let at = first; at < open.length; at++) set.add(open[at]);
}

/** Visits barriers, breaks and returns, with the constructs around each. */
function walk(program: Program, visit: (value: Value, op: Op, open: readonly Value[]) => void): void {
  const open: Value[] = [];
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (op === Op.If || op === Op.Loop || op === Op.Switch) open.push(value);
    else if (op === Op.EndIf || op === Op.EndLoop || op === Op.EndSwitch) open.pop();
    else if (op === Op.Barrier || op === Op.Break || op === Op.Return) visit(value, op, open);
  }
}

class Agreement extends Rewriter {
  constructor(
    source: Program,
    private readonly doubted: ReadonlySet<Value>,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    if (!this.doubted.has(value)) return this.copy(value);
    const { b, source } = this;
    const operand = source.a(value);
    const own = this.map(operand);
    const isSwitch = source.op(value) === Op.Switch;
    const word = b.readFirst(isSwitch ? own : b.select(own, b.int(1), b.zero));
    this.replace(operand, isSwitch ? word : b.notEqual(word, b.zero));
    const copied = this.copy(value);
    this.replace(operand, own);
    return copied;
  }
}
