// Ways around faults in how host compilers treat loops and fences. `float/float-faults.ts` has those of floats.
import type { Builder } from "../build/builder.ts";
import { Mask, Op, Scope } from "../opcodes.ts";
import { type Form, opOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Lowering } from "./lowering.ts";

/**
 * Needs: nothing. Guarantees: every loop starts with an exit that is never taken. No value of its body then dominates
 * what follows, so the host's compiler must keep the phis that record each lane's values as that lane leaves. Nor can it
 * go on using a descriptor's address from inside, which in lavapipe 26.2 is null if no lane ran the loop.
 */
export const loopExits: Lowering = {
  name: "loop-exits",
  concerns: (form, profile) => profile.leakyLoops === true && opOf(form) === Op.Loop,
  run: (program) => new LoopExits(program).run(),
};

/**
 * Needs: a host that runs a workgroup's subgroups in turn on one thread, which orders their accesses by itself.
 * Guarantees: the only barriers left are those of the whole workgroup.
 */
export const fences: Lowering = {
  name: "fences",
  concerns: (form, profile) => profile.blockingFences === true && ordersOnly(form),
  run: (program) => new Fences(program).run(),
};

function ordersOnly(form: Form): boolean {
  return opOf(form) === Op.Fence || (opOf(form) === Op.Barrier && (form & Mask.Scope) === Scope.Wave);
}

/** A zero that the host's compiler cannot see, since it comes from a buffer. */
export function opaqueZero(b: Builder): Value {
  return b.loadConstant(b.resources.buffer({ binding: "uniform", source: { kind: "data", words: [0] } }), b.zero);
}

class Fences extends Rewriter {
  protected override visit(value: Value): Value {
    return ordersOnly(this.source.form(value)) ? NONE : this.copy(value);
  }
}

class LoopExits extends Rewriter {
  private readonly zero = opaqueZero(this.b);

  protected override visit(value: Value): Value {
    const copied = this.copy(value);
    // Each loop has its own condition, since inside one the compiler knows that it was false.
    if (this.source.op(value) === Op.Loop) this.b.breakIf(this.b.equal(this.zero, this.b.int(value)));
    return copied;
  }
}
