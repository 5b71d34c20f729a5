import { join } from "node:path";
import { type LowerOptions, type Program, printIr } from "@shaderlift/ir";
import type { Emitted } from "shaderlift";
import type { OutputFile, Outputs } from "./outputs.ts";

/** Emits, and writes the IR as lifted and after each pass that changes it. A refusal leaves the dumps before it. */
export async function emitWithDumps(
  lifted: Program,
  emit: (options: LowerOptions) => Emitted,
  folder: string,
  outputs: Outputs,
): Promise<Emitted> {
  const files: OutputFile[] = [];
  const dump = (pass: string, program: Program): void => {
    const name = `${String(files.length).padStart(2, "0")}-${pass.replace(/\W+/g, "-")}.ir`;
    files.push({ path: join(folder, name), content: printIr(program) });
  };
  try {
    dump("lifted", lifted);
    return emit({ afterPass: dump });
  } finally {
    await outputs.write(files);
  }
}
