// The contract: programs and their builder, profiles, lowering and reflection.
export { Builder, type BuilderOptions } from "./build/builder.ts";
export type { Variable } from "./build/variables.ts";
export { type RefusalCode, type RefusalSite, ShaderError } from "./errors.ts";
export type { ListedInstruction, Listing, Placement } from "./guest/assembly-source.ts";
export type { LiftOptions } from "./guest/lift-options.ts";
export { Limit } from "./limits.ts";
export { type LowerOptions, lower } from "./lower/lower.ts";
export { buildPageTable, FAULT_BYTES, PAGE_BYTES, type PageMapping, readFaults } from "./lower/memory/page-table.ts";
export { type Form, isFloat, isWide, makeForm, modeOf, opOf, sourceOf, typeOf } from "./ops/form.ts";
export { Effect, type OpInfo } from "./ops/info.ts";
export { formName } from "./ops/names.ts";
export { operandType } from "./ops/queries.ts";
export { OPS } from "./ops/table.ts";
export { Rewriter, type RewriterOptions } from "./passes/rewriter.ts";
export { applyPipelineState } from "./pipeline/apply.ts";
export { COMPARE_FUNCTIONS, type CompareFunction } from "./pipeline/compare-function.ts";
export { linkStages } from "./pipeline/link.ts";
export type { PipelineState, Setting } from "./pipeline/state.ts";
export { type AtomicFeature, DESKTOP, type DenormalBehavior, type Profile } from "./profile.ts";
export { PROFILE_NAMES, PROFILES, type ProfileName } from "./profiles.ts";
export { NONE, type Value } from "./program/layout.ts";
export type { Program, Summary, Usage } from "./program/program.ts";
export {
  type BoundSlot,
  type FeedbackOutput,
  type GeometryState,
  type NumberKind,
  type ShaderInfo,
  STAGES,
  type Stage,
  shaderInfo,
  type TessellationState,
  type Varying,
  VERTEX_STAGES,
} from "./program/shader.ts";
export { BUILTINS } from "./program/slots.ts";
export {
  type BindingPoint,
  type BufferBinding,
  type GuestAddresses,
  type ImageBinding,
  type InterfaceVariable,
  type Reflection,
  reflect,
  type StageInterface,
} from "./reflection.ts";
export { evaluateOrigin, wordAt } from "./resources/origin.ts";
export {
  type BufferMember,
  type BufferResource,
  type BufferSource,
  type Dependency,
  type GuestState,
  type ImageDescriptor,
  type ImageResource,
  type Origin,
  STORAGE_ALIGNMENT,
} from "./resources/types.ts";
export { type IrLine, irLines, printIr } from "./text/print.ts";
export { IR_MAGIC } from "./text/syntax.ts";
export { type Fault, findFaults, verify } from "./verify/verify.ts";
