import { type Placement, ShaderError } from "@shaderlift/ir";
import { type Statement, splitAssembly, statementError } from "@shaderlift/ir/frontend";
import { Misfit, Scanner } from "./scanner.ts";
import { type Parsed, parseInstruction } from "./statement.ts";

const DATA_DIRECTIVE = /^\.long\b/i;

function parseData(text: string): Parsed | Misfit {
  const scanner = new Scanner(text.toLowerCase(), ".long".length);
  const words: number[] = [];
  try {
    do words.push(scanner.integer(-(2 ** 31), 2 ** 32 - 1));
    while (scanner.take(","));
    return scanner.done ? { words } : scanner.fail("expected a comma or the end of the line");
  } catch (misfit) {
    if (misfit instanceof Misfit) return misfit;
    throw misfit;
  }
}

function parse(statement: Statement): Parsed {
  const { text } = statement;
  const parsed = DATA_DIRECTIVE.test(text) ? parseData(text) : parseInstruction(text);
  if (parsed instanceof Misfit) throw statementError(statement, parsed.index, parsed.reason);
  return parsed;
}

/** Assembles text in LLVM's syntax into bare code. A mistake is a `ShaderError` with its line and column. */
export function assembleGcn(source: string, place?: Placement): Uint8Array {
  const { statements, labels } = splitAssembly(source, { lineComments: [";", "//"] });
  if (statements.length === 0) throw new ShaderError("malformed", "the text holds no instruction");
  const parsed = statements.map(parse);
  const starts = [0];
  for (const { words } of parsed) starts.push(starts[starts.length - 1] + words.length);

  const code = new DataView(new ArrayBuffer(4 * starts[parsed.length]));
  parsed.forEach(({ words, label }, index) => {
    for (let offset = 0; offset < words.length; offset++)
      code.setInt32(4 * (starts[index] + offset), words[offset], true);
    place?.(statements[index].line, 4 * starts[index]);
    if (!label) return;
    const target = labels.get(label.name);
    if (target === undefined) throw statementError(statements[index], label.index, `there is no label ${label.name}`);
    const distance = starts[target] - starts[index + 1];
    if (distance !== (distance << 16) >> 16)
      throw statementError(statements[index], label.index, "the label is out of a branch's reach");
    code.setInt16(4 * starts[index], distance, true);
  });
  return new Uint8Array(code.buffer);
}
