// Ways around faults of host compilers. lavapipe 22.3 has all three.
import type { Builder } from "../build/builder.ts";
import { Mask, Op, Scope, Type } from "../opcodes.ts";
import { type Form, opOf, typeOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { chooses } from "./float/zero-order.ts";
import type { Lowering } from "./lowering.ts";

/**
 * Needs: nothing. Guarantees: no add or multiply has a constant zero for an operand, or one value for both, and no
 * minimum or maximum has a constant -0, which lavapipe 26.2 gives back as +0. Nor is a float's magnitude compared with zero
 * as an integer: that becomes a float comparison, which takes a denormal for zero. A saturated f32 has its sign
 * cleared, since that driver can let -0 through.
 */
export const floatIdentities: Lowering = {
  name: "float-identities",
  concerns: (form, profile) =>
    profile.foldsFloats === true &&
    !profile.loose &&
    (addsOrMultiplies(form) || chooses(opOf(form)) || saturates(form)),
  run(program) {
    for (let value = program.start; value < program.end; value++) {
      if (invitesFolding(program, value)) return new FloatIdentities(program).run();
    }
    return program;
  },
};

/**
 * Needs: nothing. Guarantees: every loop starts with an exit that is never taken. No value of its body then dominates
 * what follows, so the host's compiler must keep the phis that record each lane's values as that lane leaves.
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
function opaqueZero(b: Builder): Value {
  return b.loadConstant(b.resources.buffer({ binding: "uniform", source: { kind: "data", words: [0] } }), b.zero);
}

function addsOrMultiplies(form: Form): boolean {
  return opOf(form) >= Op.FAdd && opOf(form) <= Op.Fma;
}

function saturates(form: Form): boolean {
  return opOf(form) === Op.FSaturate && typeOf(form) === Type.F32;
}

function invitesFolding(program: Program, value: Value): boolean {
  const a = program.a(value);
  const b = program.b(value);
  if (saturates(program.form(value))) return true;
  if (chooses(program.op(value))) return isZero(program, b) && (program.word(b) | program.highWord(b)) !== 0;
  if (program.op(value) === Op.ICompare) return isMagnitude(program, a) && isZero(program, b);
  if (!addsOrMultiplies(program.form(value))) return false;
  if (a === b && program.op(value) === Op.FSub) return true;
  return isZero(program, a) || isZero(program, b) || isZero(program, program.c(value));
}

function isMagnitude(program: Program, value: Value): boolean {
  const mask = program.b(value);
  const isMasked = program.op(value) === Op.And && program.type(value) === Type.I32 && program.isConstant(mask);
  return isMasked && program.word(mask) === 0x7fff_ffff;
}

/** Whether an operand is a constant whose bits are all zero but perhaps a float's sign. */
function isZero(program: Program, operand: Value): boolean {
  if (operand === NONE || operand >= program.start) return false;
  const word = program.word(operand);
  return (program.highWord(operand) & 0x7fff_ffff) === 0 && (word === 0 || word === 1 << 31 || word === 0x8000);
}

class FloatIdentities extends Rewriter {
  private readonly zero = opaqueZero(this.b);

  protected override visit(value: Value): Value {
    const { b, source } = this;
    if (!invitesFolding(source, value)) return this.copy(value);
    if (saturates(source.form(value))) return b.and(this.copy(value), b.int(0x7fff_ffff));
    const zero = source.type(value) === Type.F64 ? b.pack(this.zero, this.zero) : this.zero;
    const hidden = (operand: Value, repeated = false): Value =>
      repeated || isZero(source, operand) ? b.or(this.map(operand), zero) : this.map(operand);
    const first = source.a(value);
    const second = source.b(value);
    return b.emit(source.form(value), hidden(first), hidden(second, first === second), hidden(source.c(value)));
  }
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
