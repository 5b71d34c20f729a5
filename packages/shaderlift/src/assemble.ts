import { ShaderError } from "@shaderlift/ir";
import { GUESTS, ISAS, type Isa } from "./guest.ts";

/**
 * Assembles text into bare code. Without an ISA, the text is in the one whose assembler takes it; if none does, the
 * error comes from the one that read furthest.
 */
export async function assemble(text: string, isa?: Isa): Promise<Uint8Array> {
  const refusals: ShaderError[] = [];
  for (const candidate of isa ? [isa] : ISAS) {
    const guest = await GUESTS[candidate].load();
    try {
      return guest.assemble(text);
    } catch (error) {
      if (!(error instanceof ShaderError)) throw error;
      refusals.push(error);
    }
  }
  throw refusals.sort(
    (a, b) => (b.site.line ?? 0) - (a.site.line ?? 0) || (b.site.column ?? 0) - (a.site.column ?? 0),
  )[0];
}
