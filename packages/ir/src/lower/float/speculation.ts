// f32 ops that keep denormals, on a host that may flush them. A region with no effects takes the host's instructions,
// with the few checks that rule denormals out. One branch at its end, rarely taken, runs the region again with care.
// So the code that runs lies together, which matters as much to a GPU as how much of it there is.
import { Denormals, Op, Type } from "../../opcodes.ts";
import { opensConstruct } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import { withDenormals } from "./denormal-mode.ts";
import { findRegions } from "./regions.ts";
import { Underflow } from "./underflow.ts";

export abstract class Speculation extends Rewriter {
  /** Absent unless `speculate` was called, and while a region is built again. */
  private underflow: Underflow | undefined = undefined;
  private ends = new Map<Value, Value>();
  /** The start of the region that is being built, or `NONE`. */
  private start = NONE;

  /** Builds an instruction so that it is right for all operands. */
  protected abstract exact(value: Value): Value;

  /** Whether the host's instruction is right as long as it meets no f32 denormal, and only then. */
  protected abstract needsOnlyDenormals(value: Value): boolean;

  protected speculate(): void {
    this.underflow = new Underflow(this.b, this.source, (value) => this.map(value));
    this.carried.push(this.underflow.least);
    this.ends = findRegions(this.source, (value) => this.needsOnlyDenormals(value) && !isSignOp(this.source.op(value)));
  }

  protected override visit(value: Value): Value {
    const { b, source, underflow } = this;
    if (!underflow) return this.exact(value);
    if (value === this.ends.get(this.start)) this.endRegion(underflow, value);
    if (this.start === NONE && this.ends.has(value)) {
      this.start = value;
      underflow.beginRegion();
    }
    const op = source.op(value);
    if (this.start !== NONE && this.needsOnlyDenormals(value) && underflow.excludes(value)) {
      const form = isSignOp(op) ? source.form(value) : withDenormals(source.form(value), Denormals.Any);
      return b.pure(form, this.operand(value, 0), this.operand(value, 1), this.operand(value, 2));
    }
    underflow.observe(value);
    const result = this.exact(value);
    // With wrong values, a loop might never end.
    if (op === Op.Loop && this.start !== NONE) b.breakIf(underflow.failed);
    return result;
  }

  private endRegion(underflow: Underflow, end: Value): void {
    const { b, source, start } = this;
    const { failed } = underflow;
    underflow.forget(start, end);
    this.start = NONE;
    if (failed === b.false) return;
    const results: Value[] = [];
    for (let value = start; value < end; value++) {
      if (opensConstruct(source.op(value))) value = source.closingMarker(value);
      else if (source.type(value) !== Type.Void) results.push(value);
    }
    const variables = results.map((value) => b.variable(this.map(value)));
    b.beginIf(failed);
    this.underflow = undefined;
    this.rewrite(start, end);
    this.underflow = underflow;
    for (const [index, value] of results.entries()) b.write(variables[index], this.map(value));
    b.endIf();
    for (const [index, value] of results.entries()) this.replace(value, b.read(variables[index]));
    b.address = source.guestAddress(end);
  }
}

function isSignOp(op: Op): boolean {
  return op === Op.FNeg || op === Op.FAbs;
}
