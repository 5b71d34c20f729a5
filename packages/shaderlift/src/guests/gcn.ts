import { assembleGcn, disassembleGcn, dumpStages, isGcn, liftGcn, readGcn } from "@shaderlift/gcn";
import type { Guest } from "../guest.ts";

export const gcn: Guest = {
  recognise: isGcn,
  read(bytes, stage, fileName = "") {
    const named = dumpStages(fileName);
    const hardwareStage = stage === named?.stage || stage === "tessEval" ? named?.hardwareStage : undefined;
    return readGcn(bytes, { stage, hardwareStage }).map((shader) => ({
      isa: "gcn",
      format: shader.format,
      stage: shader.stage,
      name: shader.name,
      code: shader.code,
      lift: (state, options) => liftGcn(shader, state, options),
      disassemble: () => disassembleGcn(shader.code).text,
    }));
  },
  stageInName: (fileName) => dumpStages(fileName)?.stage,
  assemble: assembleGcn,
};
