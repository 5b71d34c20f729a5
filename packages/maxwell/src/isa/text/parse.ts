import { type Statement, statementError } from "@shaderlift/ir/frontend";
import type { Encoding } from "../encoding.ts";
import { ENCODINGS } from "../table/index.ts";
import { Failure, Matcher } from "./matcher.ts";
import { nameOf } from "./notation.ts";
import { effectiveControl } from "./scheduling.ts";
import type { Site } from "./values.ts";
import type { Word } from "./word.ts";

export interface ParsedInstruction {
  readonly word: Word;
  /** The bits of its control that the text decides, as `.reuse` does. */
  readonly hintMask: number;
}

let encodingsByName: Map<string, Encoding[]> | undefined;

function encodingsNamed(name: string): Encoding[] | undefined {
  if (encodingsByName === undefined) {
    encodingsByName = new Map();
    for (const encoding of ENCODINGS) {
      const [key] = nameOf(encoding).split(".");
      encodingsByName.set(key, [...(encodingsByName.get(key) ?? []), encoding]);
    }
  }
  return encodingsByName.get(name);
}

/** In upper case and with plain blanks, and as long as before. */
function normalized(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toUpperCase();
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()).replace(/\s/g, " ");
}

/** Reads one instruction. Bits that its text does not mention are 0. */
export function parseInstruction(statement: Statement, site: Site): ParsedInstruction {
  const text = normalized(statement.text);
  const { 1: guard = "", 2: name = "" } = /^(@[ !]*\w* *)?(\w*)/.exec(text) ?? [];
  const encodings = encodingsNamed(name);
  if (encodings === undefined) {
    throw statementError(statement, guard.length, name ? `unknown instruction ${name}` : "expected an instruction");
  }
  if (guard !== "" && !encodings[0].guarded) throw statementError(statement, 0, `${name} cannot be predicated`);

  const matcher = new Matcher(text, site);
  for (const encoding of encodings) {
    if (!matcher.match(encoding)) continue;
    return { word: matcher.word, hintMask: effectiveControl(encoding.mnemonic, matcher.known.control) };
  }
  const failure = new Failure();
  for (const encoding of encodings) new Matcher(text, site, failure).match(encoding);
  throw statementError(statement, failure.index, failure.reason);
}
