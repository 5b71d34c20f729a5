import {
  assembleXenos,
  disassembleXenos,
  isXenos,
  isXenosCode,
  liftXenos,
  readXenos,
  type XenosShader,
  type XenosState,
  xenosDumpStage,
} from "@shaderlift/xenos";
import type { Guest, Shader } from "../guest.ts";

export const xenos: Guest = {
  findsStage: true,
  recognise: isXenos,
  guesses: isXenosCode,
  read: (bytes, stage, fileName = "", { onDamage } = {}) =>
    readXenos(bytes, { stage: stage ?? xenosDumpStage(fileName), onDamage }).map(xenosShader),
  restore: (source) => xenosShader(source as XenosShader),
  stageInName: xenosDumpStage,
  assemble: assembleXenos,
};

function xenosShader(shader: XenosShader): Shader {
  // A name tells a place in a file, which must not set equal shaders apart.
  const source = shader.name === undefined ? shader : { ...shader, name: undefined };
  return {
    isa: "xenos",
    format: shader.format,
    stage: shader.stage,
    name: shader.name,
    code: shader.code,
    source,
    lift: (state, options) => liftXenos(source, state as XenosState, options),
    disassemble: () => disassembleXenos(shader.code, { stage: shader.stage }).text,
  };
}
