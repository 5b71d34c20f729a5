import { ShaderError } from "@shaderlift/ir";
import { GUESTS, ISAS, type Isa } from "./guest.ts";

/** What `assembleLines` gives: bare code, and where each line went. */
export interface Assembly {
  readonly isa: Isa;
  readonly code: Uint8Array;
  /** By line, counted from 1: the guest address of its first instruction. */
  readonly addresses: ReadonlyMap<number, number>;
}

/**
 * Assembles text into bare code. Without an ISA, the text is in the one whose assembler takes it; if none does, the
 * error comes from the one that read furthest.
 */
export async function assemble(text: string, isa?: Isa): Promise<Uint8Array> {
  return (await assembleLines(text, isa)).code;
}

/** Like `assemble`, for tools that need to know where each line went. */
export async function assembleLines(text: string, isa?: Isa): Promise<Assembly> {
  const refusals: ShaderError[] = [];
  for (const candidate of isa ? [isa] : ISAS) {
    const guest = await GUESTS[candidate].load();
    try {
      const addresses = new Map<number, number>();
      const code = guest.assemble(text, (line, address) => addresses.set(line, addresses.get(line) ?? address));
      return { isa: candidate, code, addresses };
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      refusals.push(error);
    }
  }
  throw refusals.sort(
    (a, b) => (b.site.line ?? 0) - (a.site.line ?? 0) || (b.site.column ?? 0) - (a.site.column ?? 0),
  )[0];
}
