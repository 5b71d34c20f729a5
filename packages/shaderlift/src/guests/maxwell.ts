import {
  assembleMaxwell,
  disassembleMaxwell,
  hasMaxwellHeader,
  isMaxwell,
  isNvnCode,
  liftMaxwell,
  type MaxwellShader,
  type MaxwellState,
  maxwellDumpStage,
  readMaxwell,
} from "@shaderlift/maxwell";
import type { Guest, ReadContext, Shader } from "../guest.ts";

export const maxwell: Guest = {
  recognise: isMaxwell,
  guesses: hasMaxwellHeader,
  read(bytes, stage, fileName = "", context = {}) {
    const control = context.control ?? (isNvnCode(bytes) ? controlBeside(fileName, context) : undefined);
    return readMaxwell(bytes, { stage, control }).map(maxwellShader);
  },
  restore: (source) => maxwellShader(source as MaxwellShader),
  stageInName: maxwellDumpStage,
  assemble: assembleMaxwell,
};

export function maxwellShader(shader: MaxwellShader): Shader {
  // Only a kernel's name is its own. Others tell a place in a file, which must not set equal shaders apart.
  const source = shader.name === undefined || shader.format === "cubin" ? shader : { ...shader, name: undefined };
  return {
    isa: "maxwell",
    format: shader.format,
    stage: shader.stage,
    name: shader.name,
    code: shader.code,
    source,
    lift: (state, options) => liftMaxwell(source, state as MaxwellState, options),
    disassemble: () => disassembleMaxwell(shader.code).text,
  };
}

/** `a.control` or `a.ctrl` for `a.code`, `a_control.bin` for `a_code.bin`, and `a.control` for `a.bin`. */
function controlBeside(fileName: string, { sibling }: ReadContext): Uint8Array | undefined {
  const own = fileName.replace(/^.*[/\\]/s, "");
  for (const word of ["control", "ctrl"]) {
    for (const name of [own.replace(/(byte)?code(?!.*code)/i, word), own.replace(/(\.[^.]*)?$/, `.${word}`)]) {
      const bytes = name === own ? undefined : sibling?.(name);
      if (bytes) return bytes;
    }
  }
  return undefined;
}
