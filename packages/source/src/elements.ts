// On a host where lanes cannot choose elements of an image array apart, an op on a computed element is written once,
// with a hole for the element's number, and then repeated as a line for each. The last takes any index past it.
import type { Value } from "@shaderlift/ir";
import { ImageOperand } from "@shaderlift/ir/opcodes";
import { Line } from "./lines.ts";
import { code, fill, pattern, stringOf, type Text, textOf } from "./text.ts";
import type { Writer } from "./writer.ts";

/** What stands for the element's number in such an op. */
export const EACH_ELEMENT = "#a";

const CASE = pattern("case #au");

/** `statement` has its semicolon or its braces. */
export function repeatForElements(w: Writer, op: Value, statement: Text): void {
  const { program, syntax, lines } = w;
  const last = program.uses.images[program.immediate(op)].elements.length - 1;
  const element = w.word(program.listed(op, ImageOperand.Element));
  const body = stringOf(statement);
  w.nest();
  if (w.mustStayTogether()) {
    const row = pattern(`if ($b $c ${EACH_ELEMENT}u) { ${body} }`);
    for (let at = 0; at <= last; at++)
      lines.add(fill(row, at, element, textOf(at < last ? "==" : ">=")), op, Line.Bare);
  } else {
    const row = pattern(`$b: { ${body}${syntax.caseEnd ? ` ${syntax.caseEnd};` : ""} }`);
    w.statement(op, code`switch (${element}) {`, Line.Opens);
    for (let at = 0; at <= last; at++)
      lines.add(fill(row, at, at < last ? fill(CASE, at) : textOf("default")), op, Line.Bare);
    w.statement(op, "}", Line.Closes);
  }
  w.unnest();
}
