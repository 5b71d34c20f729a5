// Writes the constructs. Each starts in its plain form and is tidied as it ends: an `else` that holds one `if` joins it,
// a loop that starts with its exit becomes a `while`, and one that also counts becomes a `for`.
import { NONE, ShaderError, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { Copies } from "./copies.ts";
import { Line } from "./lines.ts";
import { unsignedLiteral } from "./literals.ts";
import { negation } from "./operators.ts";
import { Shape } from "./shape.ts";
import { Risk, type Writer } from "./writer.ts";

/** An open construct. */
interface Frame {
  readonly opener: Value;
  /** Its first line, the first of the declarations before it, and the line that opens its latest arm. */
  readonly line: number;
  readonly declarations: number;
  arm: number;
  /** A loop that starts with its exit: what it tests, and the text for going on. */
  exit: Value;
  condition: string;
}

export class Control {
  private readonly copies: Copies;
  private readonly frames: Frame[] = [];
  /** The first and last line of the `if` that ended last. */
  private lastIfStart = -1;
  private lastIfEnd = -1;

  constructor(private readonly w: Writer) {
    this.copies = new Copies(w);
  }

  begin(): void {
    this.frames.length = 0;
    this.lastIfStart = -1;
  }

  beginIf(marker: Value): void {
    const { w } = this;
    const closer = w.program.closingMarker(marker);
    this.declare(closer, w.flow.joinOf(marker) === NONE ? -1 : 1);
    this.open(marker, `if (${w.settled(w.program.a(marker), Shape.Bool)}) {`);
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
    this.frames.pop();
    const { arm } = frame;
    if (arm === frame.line) lines.add("}", NONE, Line.Closes);
    else if (arm === lines.count - 1) {
      lines.count--;
      this.closeLoneArm(frame);
    } else if (this.lastIfStart === arm + 1 && this.lastIfEnd === lines.count - 1 && this.lastIfEnd > arm + 1) {
      lines.drop(arm);
      lines.texts[arm + 1] = `} else ${lines.texts[arm + 1]}`;
      lines.kinds[arm + 1] = Line.ClosesAndOpens;
    } else lines.add("}", NONE, Line.Closes);
    this.lastIfStart = frame.line;
    this.lastIfEnd = lines.count - 1;
  }

  beginLoop(marker: Value): void {
    const { w } = this;
    this.declare(w.program.nextMarker(marker), -1);
    const declarations = w.lines.count;
    this.declare(marker, 0);
    this.copies.write(marker, true);
    this.open(marker, `${w.syntax.endlessLoop} {`, declarations);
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
    this.frames.pop();
    if (counter !== NONE && copies.watchedLine >= 0) {
      const step = this.take(copies.watchedLine);
      lines.texts[frame.line] = `for (${this.initializer(frame, counter)}; ${frame.condition}; ${step}) {`;
    }
    lines.add("}", NONE, Line.Closes);
  }

  beginSwitch(marker: Value): void {
    const { w } = this;
    this.declare(w.program.closingMarker(marker), -1);
    this.open(marker, `switch (${w.settled(w.program.a(marker), Shape.U32)}) {`);
  }

  beginCase(marker: Value): void {
    const { w } = this;
    const frame = this.top();
    if (frame.arm !== frame.line) this.endCase(marker);
    const { program, syntax } = w;
    let labels = program.listLength(marker) === 0 ? "default" : "case ";
    for (let at = 0; at < program.listLength(marker); at++) {
      labels += (at > 0 ? syntax.caseSeparator : "") + unsignedLiteral(program.listed(marker, at));
    }
    frame.arm = w.lines.add(`${labels}: {`, marker, Line.Opens);
  }

  endSwitch(marker: Value): void {
    this.endCase(marker);
    this.frames.pop();
    this.w.lines.add("}", NONE, Line.Closes);
  }

  private endCase(marker: Value): void {
    const { lines, syntax } = this.w;
    this.copies.write(marker);
    if (syntax.caseEnd) lines.add(syntax.caseEnd, NONE, Line.Statement);
    lines.add("}", NONE, Line.Closes);
  }

  private top(): Frame {
    return this.frames[this.frames.length - 1];
  }

  private open(opener: Value, text: string, declarations = -1): void {
    const { lines, syntax } = this.w;
    const line = lines.add(text, opener, Line.Opens);
    this.w.risks = 0;
    this.frames.push({ opener, line, declarations, arm: line, exit: NONE, condition: "" });
    if (this.frames.length > syntax.maxNesting) {
      throw new ShaderError("limit", `${syntax.name} cannot nest more than ${syntax.maxNesting} constructs`);
    }
  }

  /** Declares the variables that the phis after `join` own, with their operands on one edge unless that is -1. */
  private declare(join: Value, edge: number): void {
    const { w } = this;
    for (let phi = (join + 1) as Value, end = w.program.endOfPhis(join); phi < end; phi++) {
      if (w.variables.ownerOf(phi) === phi) w.declare(phi, (edge >= 0 && w.program.listed(phi, edge)) || undefined);
    }
  }

  /** After an empty arm, the condition is turned round instead. */
  private openElse(frame: Frame): void {
    const { lines } = this.w;
    const opposite = lines.count === frame.line + 1 ? this.opposite(frame) : undefined;
    if (opposite === undefined) frame.arm = lines.add("} else {", NONE, Line.ClosesAndOpens);
    else lines.texts[frame.line] = `if (${opposite}) {`;
  }

  /** Ends an `if` with no `else`. One that only leaves fits on a line, or becomes its loop's condition. */
  private closeLoneArm(frame: Frame): void {
    const { lines, program } = this.w;
    const { line, opener } = frame;
    const op = lines.count === line + 2 ? program.op(lines.values[line + 1]) : Op.Nop;
    if (op !== Op.Break && op !== Op.Return && op !== Op.Demote) {
      lines.add("}", NONE, Line.Closes);
      return;
    }
    const loop = this.top();
    const opposite =
      op === Op.Break && loop.line === line - 1 && program.op(loop.opener) === Op.Loop && this.opposite(frame);
    if (opposite) {
      loop.exit = program.a(opener);
      loop.condition = opposite;
      lines.texts[loop.line] = `while (${opposite}) {`;
      lines.values[loop.line] = opener;
      lines.drop(line);
    } else {
      lines.texts[line] += ` ${lines.texts[line + 1]}; }`;
      lines.kinds[line] = Line.Bare;
    }
    lines.count--;
  }

  /** The opposite of an `if`'s condition, unless that would have to be precise. */
  private opposite({ opener }: Frame): string | undefined {
    const { w } = this;
    const condition = w.program.a(opener);
    w.risks = 0;
    w.read(condition, Shape.Bool);
    const wasSettled = w.risks & Risk.Inexact;
    w.risks = 0;
    const text = negation(w, condition);
    const risky = w.exact && ((w.risks | wasSettled) & Risk.Inexact) !== 0;
    w.risks = 0;
    return risky ? undefined : text;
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
  private initializer({ opener, line, declarations }: Frame, counter: Value): string {
    const { program, variables, lines } = this.w;
    const closer = program.nextMarker(opener);
    if (variables.ownerOf(counter) !== counter || program.listed(counter, 0) >= program.start) return "";
    for (let phi = (closer + 1) as Value, end = program.endOfPhis(closer); phi < end; phi++) {
      if (variables.ownerOf(phi) === counter) return "";
    }
    const declared = ` ${this.w.nameOf(counter)} = `;
    for (let at = declarations; at < line; at++) if (lines.texts[at].includes(declared)) return this.take(at);
    return "";
  }

  /** Drops a statement's line, and gives it. */
  private take(line: number): string {
    this.w.lines.drop(line);
    return this.w.lines.texts[line];
  }
}
