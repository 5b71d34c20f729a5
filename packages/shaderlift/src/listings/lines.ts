import type { GuestAddresses } from "@shaderlift/ir";
import type { ListingLine } from "../listing.ts";

export function listingLine(text: string, [address = -1, ...others]: readonly number[] = []): ListingLine {
  return { text, address, others };
}

export function textLines({ text, guestAddresses }: { text: string; guestAddresses?: GuestAddresses }): ListingLine[] {
  return text.split("\n").map((line, at) => listingLine(line, guestAddresses?.[at]));
}
