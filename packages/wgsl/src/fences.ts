// WGSL orders memory only at barriers. So a fence with no access after it goes, and one within the workgroup becomes a
// barrier where the whole workgroup reaches it. The emitter refuses any other that has no barrier next to it.

import { NONE, opOf, type Program, Rewriter, type Value } from "@shaderlift/ir";
import { closesConstruct, opensConstruct } from "@shaderlift/ir/backend";
import { Mask, Op, Scope } from "@shaderlift/ir/opcodes";

export function replaceFences(program: Program): Program {
  return program.uses.forms.some((form) => opOf(form) === Op.Fence) ? new Fences(program).run() : program;
}

class Fences extends Rewriter {
  /** For the program and each open construct: whether every running invocation is known to be here, in its latest arm. */
  private readonly whole = [this.source.info.stage === "compute"];
  /** The place in `whole` of each open loop. */
  private readonly loopDepths: number[] = [];
  private readonly lastAccess = lastAccess(this.source);

  protected override visit(value: Value): Value {
    const { source, whole, loopDepths } = this;
    const op = source.op(value);
    const scope: Scope = source.form(value) & Mask.Scope;
    const depth = whole.length - 1;
    if (op === Op.Fence && value > this.lastAccess && loopDepths.length === 0) return NONE;
    if (op === Op.Fence && scope !== Scope.Device && whole[depth]) {
      this.b.barrier(Scope.Workgroup);
      return NONE;
    }
    if (op === Op.Loop) loopDepths.push(depth + 1);
    else if (op === Op.EndLoop) loopDepths.pop();
    if (opensConstruct(op)) whole.push(false);
    else if (closesConstruct(op)) whole.pop();
    else if (op === Op.Else || op === Op.Case) whole[depth] = false;
    else if (op === Op.Break) whole.fill(false, loopDepths.at(-1));
    else if (op === Op.Barrier && scope === Scope.Workgroup) whole[depth] = true;
    return this.copy(value);
  }
}

function lastAccess(program: Program): Value {
  for (let value = (program.end - 1) as Value; value >= program.start; value--) {
    const op = program.op(value);
    if ((op >= Op.Load && op <= Op.Atomic) || (op >= Op.ImageLoad && op <= Op.ImageAtomic)) return value;
  }
  return NONE;
}
