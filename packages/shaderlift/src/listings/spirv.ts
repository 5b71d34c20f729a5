import { emitSpirv, spirvLines } from "@shaderlift/spirv";
import type { Lister } from "../listing.ts";

export const spirv: Lister = (program, profile) => {
  const { words, reflection, guestAddresses } = emitSpirv(program, profile, { debug: true });
  const lines = spirvLines(words).map(({ word, text }) => ({ text, address: guestAddresses?.[word] ?? -1 }));
  return { output: new Uint8Array(words.buffer, words.byteOffset, words.byteLength), reflection, lines };
};
