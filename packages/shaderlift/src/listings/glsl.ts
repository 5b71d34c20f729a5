import { emitGlsl } from "@shaderlift/glsl";
import type { Lister } from "../listing.ts";
import { sourceLines } from "./source.ts";

export const glsl: Lister = (program, profile) => sourceLines(emitGlsl(program, profile, { debug: true }));

export const vulkanGlsl: Lister = (program, profile) =>
  sourceLines(emitGlsl(program, profile, { api: "vulkan", debug: true }));
