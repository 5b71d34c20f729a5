export {
  applyPipelineState,
  linkStages,
  type PipelineState,
  PROFILES,
  type Profile,
  type Program,
  type Reflection,
  ShaderError,
  type Stage,
} from "@shaderlift/ir";
export { type Assembly, assemble, assembleLines } from "./assemble.ts";
export { type CompileOptions, compile } from "./compile.ts";
export { describeReflection, type Fact } from "./describe.ts";
export { type Glossary, loadGlossary } from "./glossary.ts";
export {
  GUESTS,
  type Guest,
  ISAS,
  type Isa,
  type ReadContext,
  type Reader,
  type Shader,
  type ShaderState,
} from "./guest.ts";
export { type Lister, type ListingLine, loadLister } from "./listing.ts";
export { type ReadOptions, readShaders, recognise, restoreShader, shaderReader, suggestedIsa } from "./read.ts";
export { type Emitted, type Emitter, FORMATS, type Format, TARGETS } from "./target.ts";
