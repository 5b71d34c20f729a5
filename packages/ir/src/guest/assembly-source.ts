// What every guest's assembler does before it looks at an instruction: comments, labels, and where things are.

import { ShaderError } from "../errors.ts";

/** The punctuation of one assembly language. Block comments and `name:` labels are common to all. */
export interface AssemblyDialect {
  /** Each starts a comment that runs to the end of the line. */
  readonly lineComments: readonly string[];
  /** Ends a statement, as the end of a line does. */
  readonly terminator?: string;
}

/** An instruction or directive. */
export interface Statement {
  /** Trimmed and never empty. Comments inside it are blanked, so an index into it maps to a column. */
  readonly text: string;
  readonly line: number;
  readonly column: number;
  /** The inside of a block comment that follows it on its line, or "". */
  readonly comment: string;
}

export interface AssemblySource {
  readonly statements: readonly Statement[];
  /** By name in lower case: the index of the statement that a label precedes, or their count at the end. */
  readonly labels: ReadonlyMap<string, number>;
}

/** Told of each instruction that is assembled: its line, and the guest address that the IR will know it by. */
export type Placement = (line: number, address: number) => void;

/** The source of a pattern that matches a label's name. */
export const LABEL_PATTERN = "[A-Za-z_.$][\\w.$]*";

/** A refusal that points at `index` in a statement's text. */
export function statementError(statement: Statement, index: number, reason: string): ShaderError {
  return new ShaderError("malformed", reason, { line: statement.line, column: statement.column + index });
}

function anyOf(texts: readonly string[]): string {
  return texts.map((text) => text.replace(/\W/g, "\\$&")).join("|") || "(?!)";
}

/** Replaces comments by as many spaces, and collects the last block comment to start on each line. */
function blankComments(source: string, dialect: AssemblyDialect): { lines: string[]; comments: Map<number, Comment> } {
  const comments = new Map<number, Comment>();
  const pattern = new RegExp(`\\n|/\\*[^]*?(?:\\*/|$)|(?:${anyOf(dialect.lineComments)})[^\\n]*`, "g");
  let line = 1;
  let lineStart = 0;
  const blanked = source.replace(pattern, (found: string, index: number) => {
    if (found.startsWith("/*")) {
      const column = index - lineStart + 1;
      if (!found.endsWith("*/") || found === "/*/") {
        throw new ShaderError("malformed", "this comment is never closed", { line, column });
      }
      comments.set(line, { column, text: found.slice(2, -2).trim() });
    }
    for (const newline of found.matchAll(/\n/g)) {
      line++;
      lineStart = index + newline.index + 1;
    }
    return found.replace(/[^\n]/g, " ");
  });
  return { lines: blanked.split("\n"), comments };
}

interface Comment {
  readonly column: number;
  readonly text: string;
}

/** Splits assembly into statements and labels. A byte-order mark and the kind of line ending make no difference. */
export function splitAssembly(source: string, dialect: AssemblyDialect): AssemblySource {
  const { lines, comments } = blankComments(source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), dialect);
  const { terminator = "\n" } = dialect;
  const leadingLabel = new RegExp(`(\\s*)(${LABEL_PATTERN})\\s*:`, "gy");
  const statements: Statement[] = [];
  const labels = new Map<string, number>();

  lines.forEach((content, lineIndex) => {
    const line = lineIndex + 1;
    const comment = comments.get(line);
    let start = 1;
    for (const piece of content.split(terminator)) {
      let afterLabels = 0;
      for (const { 0: whole, 1: indent, 2: name, index } of piece.matchAll(leadingLabel)) {
        if (labels.has(name.toLowerCase())) {
          const column = start + index + indent.length;
          throw new ShaderError("malformed", `label ${name} is defined twice`, { line, column });
        }
        labels.set(name.toLowerCase(), statements.length);
        afterLabels = index + whole.length;
      }
      const rest = piece.slice(afterLabels).trimStart();
      const column = start + piece.length - rest.length;
      if (rest !== "") {
        const follows = comment !== undefined && comment.column > column;
        statements.push({ text: rest.trimEnd(), line, column, comment: follows ? comment.text : "" });
      }
      start += piece.length + terminator.length;
    }
  });
  return { statements, labels };
}
