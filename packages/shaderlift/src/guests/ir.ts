import { printIr } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import type { Reader } from "../guest.ts";

export const ir: Reader = {
  read(bytes) {
    const program = parseIr(new TextDecoder().decode(bytes));
    const { stage, name } = program.info;
    return [
      { isa: "ir", format: "text", stage, name, code: bytes, lift: () => program, disassemble: () => printIr(program) },
    ];
  },
};
