import { expect, test } from "vitest";
import { describeMnemonic } from "../src/glossary.ts";
import { allDefinitions } from "../src/isa/table/index.ts";

test("every instruction has a description, and nothing else has", () => {
  expect(allDefinitions().filter(({ mnemonic }) => !describeMnemonic(mnemonic))).toEqual([]);
  expect(describeMnemonic("V_SUBREV_F32_e64")).toBe("Subtracts. Its operands are in reverse order.");
  expect(describeMnemonic("v_frob")).toBeUndefined();
});
