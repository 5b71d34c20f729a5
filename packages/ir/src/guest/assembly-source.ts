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

/** Assembly text, taken apart into statements and labels. */
export interface AssemblySource {
  readonly statements: readonly Statement[];
  /** By name in lower case: the index of the statement that a label precedes, or their count at the end. */
  readonly labels: ReadonlyMap<string, number>;
}

/** One instruction of a disassembly. */
export interface ListedInstruction {
  /** Its byte offset in the code, which the IR's instructions carry. */
  readonly address: number;
  /** Its bits as unsigned words, lowest first. */
  readonly words: readonly number[];
  /** Bits that are no instruction are a data directive. */
  readonly text: string;
}

/** What every guest's disassembler gives. */
export interface Listing {
  readonly lines: readonly ListedInstruction[];
  /** The whole listing, from which the guest's assembler gives the same bytes back. */
  readonly text: string;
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

interface Line {
  /** Comments are blanked, or cut off where nothing follows them. */
  content: string;
  /** The inside and the column of the last block comment that starts on it. */
  comment: string;
  commentColumn: number;
}

function withoutComments(source: string, dialect: AssemblyDialect): Line[] {
  const plainText = new RegExp(`.*?(?=\\n|/\\*|${anyOf(dialect.lineComments)}|$)`, "sy");
  const lines: Line[] = [];
  let commentEnd = 0;
  for (let start = 0; start <= source.length; ) {
    const newline = source.indexOf("\n", start);
    const end = newline < 0 ? source.length : newline;
    const line = { content: "", comment: "", commentColumn: 0 };
    lines.push(line);
    while (commentEnd < end) {
      const from = Math.max(start, commentEnd);
      plainText.lastIndex = from;
      plainText.test(source);
      const to = plainText.lastIndex;
      if (to > from) line.content = line.content.padEnd(from - start) + source.slice(from, to);
      if (!source.startsWith("/*", to)) break;

      const column = to - start + 1;
      const close = source.indexOf("*/", to + 2);
      if (close < 0) throw new ShaderError("malformed", "this comment is never closed", { line: lines.length, column });
      line.comment = source.slice(to + 2, close);
      line.commentColumn = column;
      commentEnd = close + 2;
    }
    start = end + 1;
  }
  return lines;
}

const LABELLED = /* @__PURE__ */ new RegExp(`^\\s*${LABEL_PATTERN}\\s*:`);
const LEADING_LABEL = /* @__PURE__ */ new RegExp(`(\\s*)(${LABEL_PATTERN})\\s*:`, "gy");

/** Splits assembly into statements and labels. A byte-order mark and the kind of line ending make no difference. */
export function splitAssembly(source: string, dialect: AssemblyDialect): AssemblySource {
  const lines = withoutComments(source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"), dialect);
  const { terminator = "\n" } = dialect;
  const statements: Statement[] = [];
  const labels = new Map<string, number>();

  /** Gives what follows the labels. */
  function defineLabels(piece: string, line: number, start: number): string {
    let afterLabels = 0;
    for (const { 0: whole, 1: indent, 2: name, index } of piece.matchAll(LEADING_LABEL)) {
      if (labels.has(name.toLowerCase())) {
        const column = start + index + indent.length + 1;
        throw new ShaderError("malformed", `label ${name} is defined twice`, { line, column });
      }
      labels.set(name.toLowerCase(), statements.length);
      afterLabels = index + whole.length;
    }
    return piece.slice(afterLabels);
  }

  lines.forEach(({ content, comment, commentColumn }, lineIndex) => {
    const line = lineIndex + 1;
    for (let start = 0; start < content.length; ) {
      const terminated = content.indexOf(terminator, start);
      const end = terminated < 0 ? content.length : terminated;
      const piece = content.slice(start, end);
      const rest = (LABELLED.test(piece) ? defineLabels(piece, line, start) : piece).trimStart();
      const column = end - rest.length + 1;
      if (rest !== "") {
        statements.push({ text: rest.trimEnd(), line, column, comment: commentColumn > column ? comment.trim() : "" });
      }
      start = end + terminator.length;
    }
  });
  return { statements, labels };
}
