// f32 ops that keep denormals, on a host that may flush them. A region with no effects takes the host's instructions,
// with the few checks that rule denormals out. One branch at its end, rarely taken, runs the region again with care.
// So the code that runs lies together, which matters as much to a GPU as how much of it there is.
import { List } from "../../build/list.ts";
import { zeros } from "../../build/slab.ts";
import { Denormals, Op, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { denormalsOf, withDenormals } from "./denormal-mode.ts";
import { ExactFloats } from "./exact-floats.ts";
import { type HostFloats, isFloatOp, isSignOp } from "./host-floats.ts";
import { findRegions, lastUses, steeredLoops } from "./regions.ts";
import { Replay } from "./replay.ts";
import { Script } from "./script.ts";
import { Underflow } from "./underflow.ts";

/** A region with this many ops to emulate runs again from a script. That is slower than a careful copy, but small. */
const MIN_REPLAYED = 32;
/** A script may take this many words of local memory, and have as many cases. */
const MAX_REGISTERS = 1024;
/** Source code calls a routine for each op, which reads better. Drivers inline those, and stall past this many. */
const MAX_CALLS = 1024;

const scriptWords = new List();

/** Whether the host's instruction is right as long as it meets no f32 denormal, and only then. */
export function needsOnlyDenormals(form: Form, host: HostFloats): boolean {
  const keeps = sourceOf(form) === Type.F32 && denormalsOf(form, Type.F32) === Denormals.Keep;
  return keeps && !host.gives(Type.F32, Denormals.Keep) && host.roundsRight(form);
}

export function speculates(program: Program, host: HostFloats): boolean {
  if (host.profile.floatRoutines || !program.uses.forms.some((form) => needsOnlyDenormals(form, host))) return false;
  if (!host.profile.sourceCode) return true;
  // Routines with no f64 are over twice as long.
  const most = host.has(Type.F64) ? MAX_CALLS : MAX_CALLS / 2;
  return program.end - program.start > most && emulates(program, host, program.start, program.end, most + 1);
}

/** Whether a stretch has at least so many such ops. */
function emulates(program: Program, host: HostFloats, start: Value, end: number, least: number): boolean {
  let count = 0;
  for (let value = start; value < end && count < least; value++) {
    if (needsOnlyDenormals(program.form(value), host)) count++;
  }
  return count >= least;
}

export class Speculation extends ExactFloats {
  /** By the start of each region: its end. */
  private readonly ends: Int32Array;
  private readonly lastUses = lastUses(this.source);
  private readonly underflow = new Underflow(this, this.lastUses);
  /** Lent to each script. */
  private readonly registers = zeros(this.source.end);
  private readonly scripts = scriptWords.clear();
  private replay: Replay | undefined = undefined;
  /** The start of the region that is being built, or `NONE`. */
  private start = NONE;
  /** For that region, once it has had a loop. */
  private isSteered: ((loop: Value) => boolean) | undefined = undefined;
  /** Whether a region's careful copy is being built. */
  private repeats = false;

  constructor(source: Program, host: HostFloats) {
    super(source, host);
    this.carried.push(this.underflow.worst);
    this.ends = findRegions(source, (value) => needsOnlyDenormals(source.form(value), host));
  }

  protected override visit(value: Value): Value {
    const { source, underflow } = this;
    if (this.repeats) return super.visit(value);
    if (value === this.ends[this.start]) this.endRegion(value);
    if (this.start === NONE && this.ends[value] !== NONE) {
      this.start = value;
      this.isSteered = undefined;
      underflow.beginRegion();
    }
    const native = this.start === NONE ? NONE : this.native(value);
    if (native !== NONE) return native;
    const result = super.visit(value);
    underflow.observe(value);
    if (this.start !== NONE && source.op(value) === Op.Loop) this.guardLoop(value);
    return result;
  }

  protected override atEnd(): void {
    this.replay?.finish();
  }

  /** The host's own instruction for an f32 op that checks can keep from denormals, or else `NONE`. */
  private native(value: Value): Value {
    const { b, source, underflow, host } = this;
    const form = source.form(value);
    if (!isFloatOp(form) || sourceOf(form) !== Type.F32 || !host.roundsRight(form)) return NONE;
    const checksResult = underflow.isCheckedAfterwards(value) && !host.isExact(form);
    if (!checksResult && !underflow.excludes(value)) return NONE;
    const plain = isSignOp(opOf(form)) ? form : withDenormals(form, Denormals.Any);
    const result =
      underflow.outcome(value) ||
      b.pure(plain, this.map(source.a(value)), this.map(source.b(value)), this.map(source.c(value)));
    if (checksResult) underflow.check(value, result);
    return result;
  }

  /** With wrong values, a loop might never end. Any other stays as it is, so that a host can still count its turns. */
  private guardLoop(loop: Value): void {
    this.isSteered ??= steeredLoops(this.source, this.start, this.ends[this.start] as Value);
    if (this.isSteered(loop)) this.b.breakIf(this.underflow.failed);
  }

  protected override isNormalOrZero(value: Value, type: Type): boolean {
    return (type === Type.F32 && this.underflow.isNormalOrZero(value)) || super.isNormalOrZero(value, type);
  }

  private endRegion(end: Value): void {
    const { b, source, start, underflow } = this;
    const { failed } = underflow;
    underflow.forget(start, end);
    this.start = NONE;
    if (failed === b.false) return;
    const results: Value[] = [];
    for (let value = start; value < end; value++) if (this.lastUses[value] >= end) results.push(value);
    const variables = results.map((value) => b.variable(this.map(value)));
    b.beginIf(failed);
    for (const [index, result] of this.again(start, end, results).entries()) b.write(variables[index], result);
    b.endIf();
    for (const [index, value] of results.entries()) this.replace(value, b.read(variables[index]));
    b.address = source.guestAddress(end);
  }

  /** Builds a region so that it is right for all values, and gives those that it finds for `results`. */
  private again(start: Value, end: Value, results: readonly Value[]): Value[] {
    const { source, host } = this;
    if (emulates(source, host, start, end, MIN_REPLAYED)) {
      const script = new Script(source, this.lastUses, this.registers, this.scripts, start, end);
      const fits = Math.max(script.registerCount, script.models.length) <= MAX_REGISTERS;
      if (fits) this.replay ??= new Replay(this, this.scripts);
      else this.scripts.length = script.first;
      const found = fits ? this.replay?.run(script, start, results) : undefined;
      script.clear();
      if (found) return found;
    }
    this.repeats = true;
    this.rewrite(start, end);
    this.repeats = false;
    return results.map((value) => this.map(value));
  }
}
