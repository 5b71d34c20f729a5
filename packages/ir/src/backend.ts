// What emitters and hosts share, beyond `lower` and `reflect`.
export { possibleBits } from "./build/known-bits.ts";
export { upperBound } from "./build/ranges.ts";
export { hasPlainOffsets } from "./guest/level-rule.ts";
export { needsDeferredDiscard } from "./lower/demote.ts";
export { declaredDenormals } from "./lower/float/denormal-mode.ts";
export { chooseDenormals } from "./lower/float/floats.ts";
export {
  compoundBody,
  flushesByHand,
  loweredRoutine,
  needsRoutine,
  routineProfile,
  routineTypes,
  signsByHand,
} from "./lower/float/routines.ts";
export { computesOnInt64 } from "./lower/int64.ts";
export { isNativeAccess } from "./lower/memory/atomics.ts";
export { mayLeaveBuffer } from "./lower/memory/bounds.ts";
export { Divergence } from "./lower/waves/divergence.ts";
export { joinsLanes } from "./lower/waves/plan.ts";
export {
  FIRST_OPENGL_INDICES,
  type OpenGlIndices,
  openGlIndicesAfter,
  openGlKind,
  openGlNumbering,
} from "./opengl-bindings.ts";
export { bitsType, closesConstruct, isCompound, opensConstruct } from "./ops/form.ts";
export { Memo } from "./ops/memo.ts";
export { asksResidency, evaluatorOf } from "./ops/queries.ts";
export { invocationLimit, perProfile, profileForStage } from "./profile.ts";
export { baseOf, bytesPastBase } from "./program/addresses.ts";
export { isFlat, PRIMITIVE_VERTICES, requiredState } from "./program/shader.ts";
export { type Builtin, builtinAt, firstSlotOf, patchLocation } from "./program/slots.ts";
export { type BindingNumbering, STAGE_SETS } from "./reflection.ts";
export { axesOf, hasLevels, texelAxesOf } from "./resources/images.ts";
export {
  AsciiBuffer,
  holeAfter,
  PIECE_STEP,
  parseStencil,
  type Stencil,
  stamp,
  writeAscii,
  writeDecimal,
  writeDigits,
} from "./text/ascii.ts";
export { slotName } from "./text/syntax.ts";
