import {
  assembleMaxwell,
  disassembleMaxwell,
  dumpStage,
  isMaxwell,
  liftMaxwell,
  readMaxwell,
} from "@shaderlift/maxwell";
import type { Guest } from "../guest.ts";

export const maxwell: Guest = {
  recognise: isMaxwell,
  read: (bytes, stage) =>
    readMaxwell(bytes, { stage }).map((shader) => ({
      isa: "maxwell",
      format: shader.format,
      stage: shader.stage,
      name: shader.name,
      code: shader.code,
      lift: (state, options) => liftMaxwell(shader, state, options),
      disassemble: () => disassembleMaxwell(shader.code).text,
    })),
  stageInName: dumpStage,
  assemble: assembleMaxwell,
};
