import { expect, test } from "vitest";
import { assembleMaxwell, disassembleMaxwell } from "../src/index.ts";

test("a branch is read anew wherever it or its label moves", () => {
  const targets = (text: string) => disassembleMaxwell(assembleMaxwell(text)).text.match(/BRA 0x\w+/g);
  expect(targets("NOP; top: BRA top; BRA top")).toEqual(["BRA 0x10", "BRA 0x10"]);
  expect(targets("NOP; BRA top; top: BRA top")).toEqual(["BRA 0x18", "BRA 0x18"]);
});
