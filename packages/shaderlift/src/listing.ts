import type { Profile, Program } from "@shaderlift/ir";
import { type Format, TARGETS } from "./target.ts";

/** One line of an output, and the byte offset of the guest instruction that it came from, or -1. */
export interface ListingLine {
  readonly text: string;
  readonly address: number;
}

/** Like an emitter, but gives lines for people to read. */
export type Lister = (program: Program, profile?: Profile) => readonly ListingLine[];

/** Apart from the emitters, so that compiling loads no disassembler. */
const LISTERS: Partial<Record<Format, () => Promise<Lister>>> = {
  spirv: async () => (await import("./listings/spirv.ts")).spirv,
  ir: async () => (await import("./listings/ir.ts")).ir,
};

/** For tools that show which guest instruction made each line of an output. */
export async function loadLister(format: Format): Promise<Lister> {
  const lister = await LISTERS[format]?.();
  if (lister) return lister;
  const emit = await TARGETS[format].load();
  return (program, profile) =>
    String(emit(program, profile).output)
      .split("\n")
      .map((text) => ({ text, address: -1 }));
}
