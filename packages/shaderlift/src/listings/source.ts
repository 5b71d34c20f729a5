import type { SourceModule } from "@shaderlift/glsl";
import type { ListingLine } from "../listing.ts";

export function sourceLines({ text, guestAddresses }: SourceModule): ListingLine[] {
  return text.split("\n").map((line, at) => {
    const [address = -1, ...others] = guestAddresses?.[at] ?? [];
    return { text: line, address, others };
  });
}
