import { printIr } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import type { Reader, Shader } from "../guest.ts";

export const ir: Reader = {
  read: (bytes) => [irShader(bytes)],
  restore: (source) => irShader(source as Uint8Array),
};

function irShader(code: Uint8Array): Shader {
  const program = parseIr(new TextDecoder().decode(code));
  const { stage, name } = program.info;
  const disassemble = (): string => printIr(program);
  return { isa: "ir", format: "text", stage, name, code, source: code, lift: () => program, disassemble };
}
