import { assembleXenos, disassembleXenos, isXenos, liftXenos, readXenos, xenosDumpStage } from "@shaderlift/xenos";
import type { Guest } from "../guest.ts";

export const xenos: Guest = {
  findsStage: true,
  recognise: isXenos,
  read: (bytes, stage, fileName = "") =>
    readXenos(bytes, { stage: stage ?? xenosDumpStage(fileName) }).map((shader) => ({
      isa: "xenos",
      format: shader.format,
      stage: shader.stage,
      name: shader.name,
      code: shader.code,
      lift: (state, options) => liftXenos(shader, state, options),
      disassemble: () => disassembleXenos(shader).text,
    })),
  stageInName: xenosDumpStage,
  assemble: assembleXenos,
};
