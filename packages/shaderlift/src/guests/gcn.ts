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
import type { Guest, ReadContext, Shader } from "../guest.ts";

export const gcn: Guest = {
  recognise: isGcn,
  read(bytes, stage, fileName = "", context = {}) {
    const named = gcnDumpStage(fileName);
    const hardwareStage = stage === named?.stage || stage === "tessEval" ? named?.hardwareStage : undefined;
    const shaders = readGcn(bytes, { stage, hardwareStage });
    return shaders.map((shader) => gcnShader(named ? withCompanions(shader, fileName, context) : shader));
  },
  restore: (source) => gcnShader(source as GcnShader),
  stageInName: (fileName) => gcnDumpStage(fileName)?.stage,
  assemble: assembleGcn,
};

/** shadPS4 dumps the fetch shader of `a.bin` as `a.fetch.bin`, and its copy shader as `a.copy.bin`. */
function withCompanions(shader: GcnShader, fileName: string, { sibling }: ReadContext): GcnShader {
  const beside = (kind: string): Uint8Array | undefined =>
    sibling?.(fileName.replace(/^.*[/\\]/s, "").replace(/\.bin$/i, `.${kind}$&`));
  const fetchShader = shader.stage === "vertex" ? beside("fetch") : undefined;
  const copy = shader.stage === "geometry" ? beside("copy") : undefined;
  if (fetchShader) return { ...shader, fetchShader };
  return copy ? { ...shader, copyShader: readGcn(copy, { stage: "vertex" })[0] } : shader;
}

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
