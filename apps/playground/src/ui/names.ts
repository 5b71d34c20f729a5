import type { Format, Isa, Stage } from "shaderlift";
import type { Syntax } from "../editor/syntax.ts";

export const GUEST_NAMES: Record<Isa | "ir", { readonly name: string; readonly console: string }> = {
  maxwell: { name: "Maxwell", console: "Switch" },
  gcn: { name: "GCN", console: "PS4" },
  xenos: { name: "Xenos", console: "Xbox 360" },
  ir: { name: "IR", console: "any guest" },
};

export const FORMAT_NAMES: Record<Format, { readonly name: string; readonly syntax: Syntax }> = {
  spirv: { name: "SPIR-V", syntax: "assembly" },
  glasm: { name: "GLASM", syntax: "assembly" },
  glsl: { name: "GLSL", syntax: "source" },
  "glsl-vulkan": { name: "Vulkan GLSL", syntax: "source" },
  wgsl: { name: "WGSL", syntax: "source" },
  ir: { name: "IR", syntax: "assembly" },
};

export const STAGE_NAMES: Record<Stage, string> = {
  vertex: "Vertex",
  tessControl: "Tess. control",
  tessEval: "Tess. evaluation",
  geometry: "Geometry",
  fragment: "Fragment",
  compute: "Compute",
};

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
