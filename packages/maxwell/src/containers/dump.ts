// What emulators dump: a header and its code, or code alone with the stage in the file's name.

import { type Stage, wordAt } from "@shaderlift/ir";
import { ByteReader } from "@shaderlift/ir/frontend";
import { HEADER_BYTES, headerStage } from "../header.ts";
import { Instruction, Mnemonic } from "../isa/index.ts";
import type { MaxwellShader } from "../shader.ts";
import { programAt } from "./stages.ts";

const STAGE_TAGS: Readonly<Record<string, Stage>> = {
  va: "vertex",
  vb: "vertex",
  vs: "vertex",
  tc: "tessControl",
  te: "tessEval",
  gs: "geometry",
  fs: "fragment",
  cs: "compute",
};

/** The stage that yuzu and its forks put in the name of an `.ash` file. */
export function maxwellDumpStage(fileName: string): Stage | undefined {
  const tag = /_(v[abs]|t[ce]|[gfc]s)(?:_[0-9a-f]+)?\.ash$/.exec(fileName.toLowerCase());
  return tag ? STAGE_TAGS[tag[1]] : undefined;
}

/** A header has no signature, so the first instruction must be valid too. */
export function startsWithHeader(bytes: Uint8Array): boolean {
  if (!headerStage(bytes)) return false;
  return (
    new Instruction().decode(wordAt(bytes, HEADER_BYTES + 8), wordAt(bytes, HEADER_BYTES + 12)) !== Mnemonic.Invalid
  );
}

export function readWithHeader(bytes: Uint8Array): MaxwellShader {
  const stage = headerStage(bytes) ?? "vertex";
  return { format: "header", stage, ...programAt(new ByteReader(bytes, "shader"), stage, 0, bytes.length) };
}
