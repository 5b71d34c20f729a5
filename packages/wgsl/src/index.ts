export { emitWgsl, type WgslModule, type WgslOptions } from "./emit.ts";
export { imageLayout, type WgslImageLayout } from "./image-layout.ts";
