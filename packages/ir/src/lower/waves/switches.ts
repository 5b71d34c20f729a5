// Needs: nothing. Guarantees: no switch holds an op that involves other lanes. A host may run one arm apart for each
// value that leads to it, as NVIDIA's does, so such a switch becomes a row of ifs. Under `strayLanes`, so does one between
// two derivatives: if the second repeats the first along one arm, NVIDIA's compiler moves it into the other arms.
import type { Variable } from "../../build/variables.ts";
import { Op } from "../../opcodes.ts";
import { opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";
import { joinsLanes } from "./plan.ts";

export const switches: Lowering = {
  name: "switches",
  concerns: (form, profile) => (profile.subgroupSize > 0 || profile.strayLanes === true) && opOf(form) === Op.Switch,
  run(program, profile) {
    const found = partingSwitches(program, profile.strayLanes ? spanOfDerivatives(program) : NO_SPAN);
    return found.size > 0 ? new Switches(program, found).run() : program;
  },
};

type Span = readonly [first: Value, last: Value];

const NO_SPAN: Span = [NONE, NONE];

function spanOfDerivatives(program: Program): Span {
  if (!program.uses.forms.some((form) => opOf(form) === Op.Derivative)) return NO_SPAN;
  let first = program.start;
  let last = (program.end - 1) as Value;
  while (program.op(first) !== Op.Derivative) first++;
  while (program.op(last) !== Op.Derivative) last--;
  return [first, last];
}

/** Those that hold a meeting, or end within the span. */
function partingSwitches(program: Program, [first, last]: Span): Set<Value> {
  const found = new Set<Value>();
  if (first === last && !program.uses.forms.some(joinsLanes)) return found;
  const open: Value[] = [];
  let lastMeeting = NONE;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (joinsLanes(program.form(value))) lastMeeting = value;
    else if (op === Op.Switch) open.push(value);
    else if (op === Op.EndSwitch) {
      const opener = open.pop() ?? NONE;
      if (lastMeeting > opener || (value > first && value < last)) found.add(opener);
    }
  }
  return found;
}

interface Row {
  readonly opener: Value;
  readonly closer: Value;
  /** One for each phi after `closer`. */
  readonly results: readonly Variable[];
  /** Whether an earlier arm was taken. */
  taken: Value;
  arm: number;
  /** The switch's next marker. */
  next: Value;
}

class Switches extends Rewriter {
  private readonly rows: Row[] = [];

  constructor(
    source: Program,
    private readonly openers: ReadonlySet<Value>,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const row = this.rows.at(-1);
    if (this.openers.has(value)) this.beginRow(value);
    else if (row?.next !== value) return this.copy(value);
    else {
      if (row.arm >= 0) this.finishArm(row);
      if (value === row.closer) this.endRow(row);
      else this.beginArm(row, value);
    }
    return NONE;
  }

  private beginRow(opener: Value): void {
    const { b, source } = this;
    const closer = source.closingMarker(opener);
    const results: Variable[] = [];
    for (let phi = (closer + 1) as Value, end = source.endOfPhis(closer); phi < end; phi++) {
      results.push(b.variable(b.constant(source.type(phi), 0)));
    }
    this.rows.push({ opener, closer, results, taken: b.false, arm: -1, next: source.nextMarker(opener) });
  }

  private beginArm(row: Row, marker: Value): void {
    const { b, source } = this;
    const selector = this.map(source.a(row.opener));
    const literals = source.caseValues(marker);
    const listed = literals.reduce<Value>((any, literal) => b.or(any, b.equal(selector, b.int(literal))), b.false);
    const condition = literals.length > 0 ? listed : b.not(row.taken);
    row.taken = b.or(row.taken, listed);
    row.next = source.nextMarker(marker);
    row.arm++;
    b.beginIf(condition);
  }

  private finishArm({ closer, results, arm }: Row): void {
    results.forEach((variable, index) => {
      const operand = this.source.listed((closer + 1 + index) as Value, arm);
      if (operand !== NONE) this.b.write(variable, this.map(operand));
    });
    this.b.endIf();
  }

  private endRow({ closer, results }: Row): void {
    this.rows.pop();
    results.forEach((variable, index) => {
      this.replace((closer + 1 + index) as Value, this.b.read(variable));
    });
  }
}
