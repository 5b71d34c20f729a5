// Writes the constructs. Each starts in its plain form and is tidied as it ends: an `else` that holds one `if` joins it,
// a loop that starts with its exit becomes a `while`, and one that also counts becomes a `for`.
import { NONE, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import type { Arithmetic } from "./arithmetic.ts";
import { Copies } from "./copies.ts";
import { Line } from "./lines.ts";
import { unsignedLiteral } from "./literals.ts";
import { Note } from "./notes.ts";
import { Shape } from "./shape.ts";
import { code, EMPTY, fill, listed, pattern, type Text, textOf } from "./text.ts";
import type { Writer } from "./writer.ts";

const IF = pattern("if ($a) {");
const ELSE = pattern("} else {");
const ELSE_IF = pattern("} else $a");
const WHILE = pattern("while ($a) {");
const FOR = pattern("for ($a; $b; $c) {");
const CASE = pattern("case $a: {");
const ON_ONE_LINE = pattern("$a $b; }");

/** An open construct. */
interface Frame {
  readonly opener: Value;
  /** Its first line, and the line that opens its latest arm. */
  readonly line: number;
  arm: number;
  /** A loop that starts with its exit: what it tests, and the text for going on. */
  exit: Value;
  condition: Text;
}

export class Control {
  private readonly copies: Copies;
  private readonly frames: Frame[] = [];
  /** The first and last line of the `if` that ended last. */
  private lastIfStart = -1;
  private lastIfEnd = -1;
  /** By phi that owns its variable: the line that declares it. */
  private declarations = new Int32Array(0);
  private closingBrace = EMPTY;
  private caseEnd = EMPTY;

  constructor(
    private readonly w: Writer,
    private readonly arithmetic: Arithmetic,
  ) {
    this.copies = new Copies(w);
  }

  begin(): void {
    this.frames.length = 0;
    this.lastIfStart = -1;
    this.closingBrace = textOf("}");
    if (this.declarations.length < this.w.program.end) this.declarations = new Int32Array(2 * this.w.program.end);
  }

  beginIf(marker: Value): void {
    const { w } = this;
    const closer = w.program.closingMarker(marker);
    this.declare(closer, w.flow.joinOf(marker) === NONE ? -1 : 1);
    this.open(marker, fill(IF, this.decider(marker, Shape.Bool)));
  }

  beginElse(marker: Value): void {
    this.copies.write(marker);
    this.openElse(this.top());
  }

  endIf(marker: Value): void {
    const { w, copies } = this;
    const { lines } = w;
    const frame = this.top();
    copies.write(marker);
    if (w.flow.joinOf(frame.opener) !== NONE) {
      this.openElse(frame);
      copies.write(frame.opener, true);
    }
    this.pop();
    const { arm } = frame;
    if (arm === frame.line) this.close();
    else if (arm === lines.count - 1) {
      lines.count--;
      this.closeLoneArm(frame);
    } else if (this.lastIfStart === arm + 1 && this.lastIfEnd === lines.count - 1 && this.lastIfEnd > arm + 1) {
      lines.drop(arm);
      lines.texts[arm + 1] = fill(ELSE_IF, lines.texts[arm + 1]);
      lines.kinds[arm + 1] = Line.ClosesAndOpens;
    } else this.close();
    this.lastIfStart = frame.line;
    this.lastIfEnd = lines.count - 1;
  }

  beginLoop(marker: Value): void {
    const { w } = this;
    this.declare(w.program.nextMarker(marker), -1);
    this.declare(marker, 0);
    this.copies.write(marker, true);
    this.open(marker, code`${w.syntax.endlessLoop} {`);
  }

  break(marker: Value): void {
    this.copies.write(marker);
    this.w.statement(marker, "break");
  }

  endLoop(marker: Value): void {
    const { w, copies } = this;
    const { lines } = w;
    const frame = this.top();
    const counter = frame.exit === NONE ? NONE : this.counterOf(frame);
    copies.write(marker, false, w.variables.ownerOf(counter));
    this.pop();
    if (counter !== NONE && copies.watchedLine >= 0) {
      const step = this.take(copies.watchedLine);
      lines.texts[frame.line] = fill(FOR, this.initializer(frame, counter), frame.condition, step);
    }
    this.close();
  }

  beginSwitch(marker: Value): void {
    const { w } = this;
    if (w.syntax.caseEnd) this.caseEnd = textOf(w.syntax.caseEnd);
    this.declare(w.program.closingMarker(marker), -1);
    this.open(marker, code`switch (${this.decider(marker, Shape.U32)}) {`);
  }

  beginCase(marker: Value): void {
    const { w } = this;
    const frame = this.top();
    if (frame.arm !== frame.line) this.endCase(marker);
    const text = w.program.listLength(marker) === 0 ? textOf("default: {") : fill(CASE, this.labels(marker));
    frame.arm = w.lines.add(text, marker, Line.Opens);
  }

  endSwitch(marker: Value): void {
    this.endCase(marker);
    this.pop();
    this.close();
  }

  private labels(marker: Value): Text {
    const { program, syntax } = this.w;
    if (program.listLength(marker) === 1) return unsignedLiteral(program.listed(marker, 0));
    return listed(program.caseValues(marker).map(unsignedLiteral), syntax.caseSeparator);
  }

  private endCase(marker: Value): void {
    this.copies.write(marker);
    if (this.caseEnd !== EMPTY) this.w.lines.add(this.caseEnd, NONE, Line.Statement);
    this.close();
  }

  private top(): Frame {
    return this.frames[this.frames.length - 1];
  }

  private pop(): void {
    this.frames.pop();
    this.w.unnest();
  }

  private close(): void {
    this.w.lines.add(this.closingBrace, NONE, Line.Closes);
  }

  /** The operand of an `if` or a switch. */
  private decider(marker: Value, shape: Shape): Text {
    const { w } = this;
    const text = w.settled(w.program.a(marker), shape);
    return w.doubted.has(marker) ? (w.syntax.agree?.(w, text, shape) ?? text) : text;
  }

  private open(opener: Value, text: Text): void {
    const line = this.w.lines.add(text, opener, Line.Opens);
    this.w.risks = 0;
    this.frames.push({ opener, line, arm: line, exit: NONE, condition: EMPTY });
    this.w.nest();
  }

  /** Declares the variables that the phis after `join` own, with their operands on one edge unless that is -1. */
  private declare(join: Value, edge: number): void {
    const { w } = this;
    for (let phi = (join + 1) as Value, end = w.program.endOfPhis(join); phi < end; phi++) {
      if (w.variables.ownerOf(phi) !== phi) continue;
      this.declarations[phi] = w.declare(phi, edge >= 0 ? w.program.listed(phi, edge) : NONE);
    }
  }

  /** After an empty arm, the condition is turned round instead. */
  private openElse(frame: Frame): void {
    const { lines } = this.w;
    const opposite = lines.count === frame.line + 1 ? this.opposite(frame) : EMPTY;
    if (opposite === EMPTY) frame.arm = lines.add(fill(ELSE), NONE, Line.ClosesAndOpens);
    else lines.texts[frame.line] = fill(IF, opposite);
  }

  /** Ends an `if` with no `else`. One that only leaves fits on a line, or becomes its loop's condition. */
  private closeLoneArm(frame: Frame): void {
    const { lines, program } = this.w;
    const { line, opener } = frame;
    const op = lines.count === line + 2 ? program.op(lines.values[line + 1]) : Op.Nop;
    if (op !== Op.Break && op !== Op.Return && op !== Op.Demote) {
      this.close();
      return;
    }
    const loop = this.top();
    const opposite =
      op === Op.Break && loop.line === line - 1 && program.op(loop.opener) === Op.Loop && this.opposite(frame);
    if (opposite) {
      loop.exit = program.a(opener);
      loop.condition = opposite;
      lines.texts[loop.line] = fill(WHILE, opposite);
      lines.values[loop.line] = opener;
      lines.drop(line);
    } else {
      lines.texts[line] = fill(ON_ONE_LINE, lines.texts[line], lines.texts[line + 1]);
      lines.kinds[line] = Line.Bare;
    }
    lines.count--;
  }

  /** The opposite of an `if`'s condition, or `EMPTY` if that would have to be precise or agreed on. */
  private opposite({ opener }: Frame): Text {
    const { w } = this;
    if (w.doubted.has(opener)) return EMPTY;
    const condition = w.program.a(opener);
    w.risks = 0;
    w.read(condition, Shape.Bool);
    const wasSettled = w.risks & Note.Inexact;
    w.risks = 0;
    const text = this.arithmetic.negation(condition);
    const risky = w.exact && ((w.risks | wasSettled) & Note.Inexact) !== 0;
    w.risks = 0;
    return risky ? EMPTY : text;
  }

  /** The phi that a loop's condition compares and that each turn changes by a constant, if there is one. */
  private counterOf({ opener, exit }: Frame): Value {
    const { w } = this;
    const { program } = w;
    if (program.op(exit) !== Op.ICompare) return NONE;
    for (const phi of [program.a(exit), program.b(exit)]) {
      if (phi <= opener || phi >= program.endOfPhis(opener)) continue;
      const next = program.listed(phi, 1);
      if (w.isInlined(next) && program.a(next) === phi && program.b(next) < program.start && !program.c(next))
        return phi;
    }
    return NONE;
  }

  /** A counter's declaration moves into the `for` if it starts from a constant and nothing needs it afterwards. */
  private initializer({ opener }: Frame, counter: Value): Text {
    const { program, variables } = this.w;
    const closer = program.nextMarker(opener);
    if (variables.ownerOf(counter) !== counter || program.listed(counter, 0) >= program.start) return EMPTY;
    for (let phi = (closer + 1) as Value, end = program.endOfPhis(closer); phi < end; phi++) {
      if (variables.ownerOf(phi) === counter) return EMPTY;
    }
    return this.take(this.declarations[counter]);
  }

  /** Drops a statement's line, and gives it. */
  private take(line: number): Text {
    this.w.lines.drop(line);
    return this.w.lines.texts[line];
  }
}
