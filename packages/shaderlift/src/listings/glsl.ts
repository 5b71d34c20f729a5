import { emitGlsl } from "@shaderlift/glsl";
import type { Lister } from "../listing.ts";
import { textLines } from "./lines.ts";

export const glsl: Lister = (program, profile) => textLines(emitGlsl(program, profile, { debug: true }));

export const vulkanGlsl: Lister = (program, profile) =>
  textLines(emitGlsl(program, profile, { api: "vulkan", debug: true }));
