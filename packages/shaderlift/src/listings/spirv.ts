import { emitSpirv, spirvLines } from "@shaderlift/spirv";
import type { Lister } from "../listing.ts";

export const spirv: Lister = (program, profile) => {
  const { words, guestAddresses } = emitSpirv(program, profile, { debug: true });
  return spirvLines(words).map(({ word, text }) => ({ text, address: guestAddresses?.[word] ?? -1 }));
};
