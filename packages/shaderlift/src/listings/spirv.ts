import { emitSpirv, spirvLines } from "@shaderlift/spirv";
import type { Lister } from "../listing.ts";
import { listingLine } from "./lines.ts";

export const spirv: Lister = (program, profile) => {
  const { words, guestAddresses } = emitSpirv(program, profile, { debug: true });
  const lines = spirvLines(words);
  const indent = lines.reduce((least, { text }) => Math.min(least, text.search(/\S/)), Number.POSITIVE_INFINITY);
  return lines.map(({ word, text }) => listingLine(text.slice(indent), guestAddresses?.[word]));
};
