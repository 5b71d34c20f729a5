import { parse, type ValueNode } from "@humanwhocodes/momoa";
import { type RefusalSite, ShaderError } from "@shaderlift/ir";
import * as v from "valibot";

type Path = readonly (string | number)[];

/** JSON text whose mistakes are reported by field, line and column. */
export class JsonDocument {
  readonly value: unknown;
  private readonly text: string;

  constructor(
    text: string,
    /** What the text should be, for messages. */
    private readonly noun = "job",
  ) {
    this.text = text.replace(/^\uFEFF/, "");
    try {
      this.value = JSON.parse(this.text);
    } catch {
      // Engines word this error differently, and most leave out the line.
      throw this.syntaxError();
    }
  }

  /** Checks `value`, which lies at `path`, and gives it in the form that the schema makes of it. */
  check<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, path: Path = []): Output {
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    const [issue] = result.issues;
    const inner = (issue.path ?? []).map((step) => step.key as string | number);
    throw this.mistake([...path, ...inner], issue.message);
  }

  mistake(path: Path, problem: string): ShaderError {
    const field = path.map((step, at) => (typeof step === "number" ? `[${step}]` : `${at ? "." : ""}${plain(step)}`));
    return new ShaderError("malformed", `${field.join("") || `the ${this.noun}`} ${problem}`, this.locate(path));
  }

  /** The place of a field, or of the nearest one around it that exists. */
  private locate(path: Path): RefusalSite {
    let node: ValueNode;
    try {
      node = parse(this.text).body;
    } catch {
      // It is nested too deeply for this parser.
      return {};
    }
    let { start } = node.loc;
    for (const step of path) {
      const child = childOf(node, step);
      if (!child) break;
      start = child.loc.start;
      node = child.value;
    }
    return { line: start.line, column: start.column };
  }

  private syntaxError(): ShaderError {
    try {
      parse(this.text);
    } catch (error) {
      const { message, line, column, offset } = error as Error & RefusalSite & { offset: number };
      const words = message.replace(/( found)?\. \(\d+:\d+\)$/, "");
      // The parser's names for tokens, such as RBrace, mean little to people.
      const cause = plain(words.replace(/token \w+$/, () => `character '${this.text[offset] ?? ""}'`));
      if (line !== undefined)
        return new ShaderError("malformed", `the ${this.noun} is not JSON: ${cause}`, { line, column });
    }
    return new ShaderError("malformed", `the ${this.noun} is not JSON`);
  }
}

function childOf(node: ValueNode, step: string | number): { loc: ValueNode["loc"]; value: ValueNode } | undefined {
  if (node.type === "Array") return node.elements[Number(step)];
  if (node.type !== "Object") return undefined;
  const wanted = String(step).toLowerCase();
  return node.members.findLast(({ name }) => name.type === "String" && name.value.toLowerCase() === wanted);
}

/** The user's text, kept short and on one line. */
function plain(given: string): string {
  return JSON.stringify(given.slice(0, 80)).slice(1, -1);
}
