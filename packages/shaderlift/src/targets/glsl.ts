import { emitGlsl, type GlslOptions } from "@shaderlift/glsl";
import type { Emitter } from "../target.ts";

function emitterFor(api: GlslOptions["api"]): Emitter {
  return (program, profile, options) => {
    const { text, reflection } = emitGlsl(program, profile, { api, afterPass: options?.afterPass });
    return { output: text, reflection };
  };
}

export const glsl = emitterFor("opengl");
export const vulkanGlsl = emitterFor("vulkan");
