import {
  assembleGcn,
  disassembleGcn,
  type GcnShader,
  type GcnState,
  gcnDumpStage,
  isGcn,
  liftGcn,
  readGcn,
} from "@shaderlift/gcn";
import type { Guest, Shader } from "../guest.ts";

export const gcn: Guest = {
  recognise: isGcn,
  read(bytes, stage, fileName = "") {
    const named = gcnDumpStage(fileName);
    const hardwareStage = stage === named?.stage || stage === "tessEval" ? named?.hardwareStage : undefined;
    return readGcn(bytes, { stage, hardwareStage }).map(gcnShader);
  },
  restore: (source) => gcnShader(source as GcnShader),
  stageInName: (fileName) => gcnDumpStage(fileName)?.stage,
  assemble: assembleGcn,
};

function gcnShader(shader: GcnShader): Shader {
  return {
    isa: "gcn",
    format: shader.format,
    stage: shader.stage,
    name: shader.name,
    code: shader.code,
    source: shader,
    lift: (state, options) => liftGcn(shader, state as GcnState, options),
    disassemble: () => disassembleGcn(shader.code).text,
  };
}
