// The words of one vector at a device address. A driver cannot join them itself, as it does not know their alignment.
import type { Program, Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";

const LAST_WORD = 12;

/** The accesses that begin with this one and make up one vector, in order. Only selects may stand between them. */
export function wordsOfVector(program: Program, first: Value): Value[] {
  const words = [first];
  const isLoad = program.op(first) === Op.Load;
  for (let next = (first + 1) as Value; next < program.end; next++) {
    if (isLoad && program.op(next) === Op.Select) continue;
    const continues = program.form(next) === program.form(first) && program.a(next) === program.a(first);
    const offset = program.immediate(next);
    if (!continues || offset <= program.immediate(words[words.length - 1]) || offset > LAST_WORD) break;
    words.push(next);
  }
  return words;
}
