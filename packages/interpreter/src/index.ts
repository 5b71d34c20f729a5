export * from "./bindings.ts";
export { type Debugger, type DrawInvocation, debugDispatch, debugDraw, type Thread } from "./debugger.ts";
export { levelBytes, levelSize, TEXEL_FORMATS, type TextureShape, texelFormat } from "./images/formats.ts";
export type { Encoding, Texel, TexelFormat } from "./images/texel.ts";
export * from "./images/texture.ts";
export { dispatch, type Triple } from "./stages/compute.ts";
export { draw } from "./stages/draw.ts";
export type * from "./stages/draw-call.ts";
export type { Topology } from "./stages/primitives.ts";
