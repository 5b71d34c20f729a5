import { emitGlsl, type GlslOptions } from "@shaderlift/glsl";
import type { Emitter } from "../target.ts";

function emitterFor(options: GlslOptions): Emitter {
  return (program, profile) => {
    const { text, reflection } = emitGlsl(program, profile, options);
    return { output: text, reflection };
  };
}

export const glsl = emitterFor({ api: "opengl" });
export const vulkanGlsl = emitterFor({ api: "vulkan" });
