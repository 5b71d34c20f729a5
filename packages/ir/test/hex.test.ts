import { expect, test } from "vitest";
import { hexDigits } from "../src/frontend.ts";

test("hexDigits agrees with toString(16) at every length and padding", () => {
  for (const pattern of [-1, 0x8000_0000, 0x1234_5678, 0x9000_0f01, 0]) {
    for (let shift = 0; shift < 32; shift++) {
      for (let least = 1; least <= 9; least++) {
        const bits = pattern >>> shift;
        expect(hexDigits(bits | 0, least)).toBe(bits.toString(16).padStart(least, "0"));
      }
    }
  }
});
