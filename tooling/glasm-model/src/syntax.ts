export interface Statement {
  readonly text: string;
  readonly label?: string;
  readonly name: string;
  readonly suffixes: readonly string[];
  readonly operands: readonly string[];
}

export interface Operand {
  /** All but the sign, the bars and the swizzle. */
  readonly base: string;
  readonly swizzle: string;
  readonly negated: boolean;
  readonly absolute: boolean;
  /** On a destination: the test, such as `NE.x`. */
  readonly condition?: string;
}

/** The driver would not load the program, or would do something else than it says. */
export class Rejected extends Error {
  override readonly name = "Rejected";
}

export function demand(holds: unknown, reason: string): asserts holds {
  if (!holds) throw new Rejected(reason);
}

export function parseProgram(text: string): { target: string; statements: Statement[] } {
  const parts = /^!!NV(\w+)5\.0\n(.*)END\n$/s.exec(text);
  demand(parts, "a program runs from its header to END");
  return { target: parts[1], statements: parts[2].split(";").slice(0, -1).map(parseStatement) };
}

function parseStatement(source: string): Statement {
  const [text, label] = source
    .split(":")
    .map((part) => part.trim())
    .reverse();
  const [head] = text.split(" ", 1);
  const [name, ...suffixes] = head.split(".");
  const operands = text.slice(head.length).match(/(?:[^,({]|\([^)]*\)|\{[^}]*\})+/g) ?? [];
  return { text, label, name, suffixes, operands: operands.map((operand) => operand.trim()) };
}

export function parseOperand(text: string): Operand {
  const parts = /^(-?)(\|?)(.+?)(?:\.([xyzw]{1,4}))?\2(?:\((\w+(?:\.[xyzw])?)\))?$/.exec(text);
  demand(parts, `${text} is no operand`);
  const [, sign, bar, base, swizzle = "", condition] = parts;
  return { base, swizzle, negated: sign !== "", absolute: bar !== "", condition };
}

export function componentsOf(swizzle: string): number[] {
  return (swizzle || "xyzw").split("").map((letter) => "xyzw".indexOf(letter));
}

/** Splits `name[index]`. */
export function parseIndexed(text: string): [name: string, index: string] | undefined {
  const parts = /^([^[]+)\[([^\]]+)\]$/.exec(text);
  return parts ? [parts[1], parts[2]] : undefined;
}
