// Checks nesting, visibility and phis.
import { Op } from "../opcodes.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";

/** SPIR-V allows no more. */
const MAX_DEPTH = 1023;

interface Construct {
  readonly opener: Value;
  readonly closer: Value;
  readonly reachable: boolean;
  /** Whether each edge so far can be taken. */
  readonly edges: boolean[];
  readonly caseValues: Set<number>;
}

/** Walks a program's instructions in order. */
export class Structure {
  private readonly constructs: Construct[] = [];
  /** The marker of the arm that holds each value, and whether each arm has ended. */
  private readonly armOf: Int32Array;
  private readonly ended: Uint8Array;
  private readonly arms: Value[] = [NONE];
  private reachable = true;
  /** One past the phis of the latest marker. */
  private phisEnd = 0;

  constructor(
    private readonly program: Program,
    private readonly report: (value: Value, reason: string | undefined) => void,
  ) {
    this.armOf = new Int32Array(program.end);
    this.ended = new Uint8Array(program.end);
  }

  visit(value: Value): void {
    const { program } = this;
    const op = program.op(value);
    const before = value > program.start ? program.op((value - 1) as Value) : Op.Nop;
    const endsArm = op === Op.Else || op === Op.Case || op === Op.EndIf || op === Op.EndLoop || op === Op.EndSwitch;
    if (!endsArm && !this.reachable) this.report(value, "it can never run");
    if (before === Op.Switch && op !== Op.Case) this.report(value, "a switch must start with a case");
    if (op === Op.Phi) {
      if (value >= this.phisEnd) this.report(value, "a phi must directly follow a loop's start or a construct's end");
    } else {
      for (let position = 0; position < program.operandCount(value); position++) {
        if (!this.isVisible(program.operand(value, position), value))
          this.report(value, `operand ${position + 1} is not visible here`);
      }
    }
    this.armOf[value] = this.arms[this.arms.length - 1];
    if (op === Op.If || op === Op.Loop || op === Op.Switch) this.open(value, op);
    else if (endsArm) this.endArm(value, op, this.constructs[this.constructs.length - 1]);
    else if (op === Op.Break) this.break(value);
    if (op === Op.Break || op === Op.Return) this.reachable = false;
  }

  private isVisible(operand: Value, at: Value): boolean {
    return operand < this.program.start || (operand < at && !this.ended[this.armOf[operand]]);
  }

  private open(opener: Value, op: Op): void {
    const closer = this.program.closingMarker(opener);
    if (op === Op.Loop) {
      this.checkEdge(opener, 0, opener);
      this.checkPhis(opener, 2);
    }
    this.constructs.push({ opener, closer, reachable: this.reachable, edges: [], caseValues: new Set() });
    this.arms.push(opener);
    if (this.constructs.length === MAX_DEPTH + 1) this.report(opener, `constructs nest more than ${MAX_DEPTH} deep`);
  }

  private endArm(marker: Value, op: Op, construct: Construct): void {
    const { opener, closer, edges } = construct;
    if (op === Op.EndLoop) this.checkEdge(opener, 1, marker);
    else if (op !== Op.Case || marker > opener + 1) this.addEdge(construct, marker);
    this.ended[this.arms.pop() ?? NONE] = 1;
    this.reachable = construct.reachable;
    if (op === Op.Case) this.checkCase(marker, construct);
    if (marker !== closer) {
      this.arms.push(marker);
      return;
    }
    if (op === Op.EndIf && edges.length === 1) this.addEdge(construct, marker);
    this.constructs.pop();
    this.checkPhis(marker, edges.length);
    this.reachable = edges.includes(true);
  }

  private checkCase(marker: Value, { closer, caseValues }: Construct): void {
    const values = this.program.caseValues(marker);
    const isLast = this.program.nextMarker(marker) === closer;
    if (isLast !== (values.length === 0)) this.report(marker, "the last case, and no other, must have no values");
    for (const literal of values) {
      if (caseValues.has(literal)) this.report(marker, `${literal} selects two cases`);
      caseValues.add(literal);
    }
  }

  private break(value: Value): void {
    const { program } = this;
    const target = this.constructs.findLast(({ opener }) => program.op(opener) !== Op.If);
    if (!target || program.op(target.opener) !== Op.Loop)
      this.report(value, "only ifs may lie between a break and its loop");
    else if (program.immediate(value) !== target.edges.length)
      this.report(value, "a loop's breaks must be numbered in order");
    else this.addEdge(target, value);
  }

  private addEdge({ closer, edges }: Construct, at: Value): void {
    this.checkEdge(closer, edges.push(this.reachable) - 1, at);
  }

  /** Checks what the phis after `marker` take along one edge, which leaves from `at`. */
  private checkEdge(marker: Value, edge: number, at: Value): void {
    if (!this.reachable) return;
    for (let phi = (marker + 1) as Value, end = this.program.endOfPhis(marker); phi < end; phi++) {
      const operand = this.program.listed(phi, edge);
      if (operand === NONE) this.report(phi, `it has no value for edge ${edge + 1}`);
      else if (!this.isVisible(operand, at)) this.report(phi, `operand ${edge + 1} is not visible on its edge`);
    }
  }

  private checkPhis(marker: Value, edges: number): void {
    this.phisEnd = this.program.endOfPhis(marker);
    for (let phi = (marker + 1) as Value; phi < this.phisEnd; phi++) {
      if (this.program.listLength(phi) !== edges) this.report(phi, `it must have ${edges} operands`);
    }
  }
}
