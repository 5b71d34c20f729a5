export * from "./bindings.ts";
export { type Debugger, type DrawInvocation, debugDispatch, debugDraw, type Thread } from "./debugger.ts";
export * from "./formats.ts";
export type { Encoding, Texel, TexelFormat } from "./images/texel.ts";
export * from "./images/texture.ts";
export { type RecordedRegister, type RecordedStep, type Recording, type RegisterChange, record } from "./recording.ts";
export { dispatch, type Triple } from "./stages/compute.ts";
export { draw } from "./stages/draw.ts";
export type * from "./stages/draw-call.ts";
