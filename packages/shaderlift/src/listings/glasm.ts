import { emitGlasm } from "@shaderlift/glasm";
import type { Lister } from "../listing.ts";

export const glasm: Lister = (program, profile) => {
  const { text, guestAddresses } = emitGlasm(program, profile, { debug: true });
  return text.split("\n").map((line, at) => ({ text: line, address: guestAddresses?.[at] ?? -1 }));
};
