// What frontends share: reading containers and assembly, structuring control flow, and guests' common idioms.
export { lowMask } from "./build/known-bits.ts";
export { Block, ControlStack, type GuestFlow } from "./flow/graph.ts";
export { liftFlow } from "./flow/lift-flow.ts";
export type { VariableSet } from "./flow/variable-set.ts";
export {
  type AssemblyDialect,
  type AssemblySource,
  LABEL_PATTERN,
  type Statement,
  splitAssembly,
  statementError,
} from "./guest/assembly-source.ts";
export { ByteReader, hasSignature } from "./guest/byte-reader.ts";
export { type ChannelKind, clampOrZero, packChannel, unpackChannel } from "./guest/channels.ts";
export { type CubeProjection, cubeDirection, cubeGradient, cubeProjection } from "./guest/cube.ts";
export { ElfFile, type ElfSection, type ElfSymbol, elfMachine, elfSignature } from "./guest/elf.ts";
export type { Extent, Signature } from "./guest/embedded.ts";
export { hexDigits } from "./guest/hex.ts";
export { combineBooleans, Facts, impliedBy } from "./guest/lane-logic.ts";
export { extentOfLevel, type LevelRule, needsLevelRules, setLevelRules } from "./guest/level-rule.ts";
export { shaderToLift } from "./guest/lift-options.ts";
export { type GuestRegister, readTrace, type Trace, type TraceEvent, TracingBuilder } from "./guest/tracing.ts";
export { hasZeroFactor, zeroProduct, zeroProductSum } from "./guest/zero-product.ts";
export { checkCodeSize } from "./limits.ts";
export { inEmptiestWaves } from "./passes/emptiest-waves.ts";
export { dropAgreedVotes, isPlainlyUniform } from "./passes/lone-lane/agreement.ts";
export { withoutVotes } from "./passes/lone-lane/lone-lane.ts";
export type { Instructions } from "./program/instructions.ts";
export { invocationsOf } from "./program/shader.ts";
export { UNIFORM_BYTES } from "./resources/types.ts";
