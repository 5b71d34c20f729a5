import type { Profile, Program } from "@shaderlift/ir";
import type { Format } from "./target.ts";
import { type Emitted, TARGETS } from "./target.ts";

/** One line of an output, and the byte offset of the guest instruction that it came from, or -1. */
export interface ListingLine {
  readonly text: string;
  readonly address: number;
}

/** An output, and the same as lines for people to read. */
export interface Listing extends Emitted {
  readonly lines: readonly ListingLine[];
}

export type Lister = (program: Program, profile?: Profile) => Listing;

/** Apart from the emitters, so that compiling loads no disassembler. */
const LISTERS: Partial<Record<Format, () => Promise<Lister>>> = {
  spirv: async () => (await import("./listings/spirv.ts")).spirv,
  ir: async () => (await import("./listings/ir.ts")).ir,
};

/** Like a target's emitter, for tools that show which guest instruction made each line. */
export async function loadLister(format: Format): Promise<Lister> {
  const lister = await LISTERS[format]?.();
  if (lister) return lister;
  const emit = await TARGETS[format].load();
  return (program, profile) => {
    const emitted = emit(program, profile);
    return {
      ...emitted,
      lines: String(emitted.output)
        .split("\n")
        .map((text) => ({ text, address: -1 })),
    };
  };
}
