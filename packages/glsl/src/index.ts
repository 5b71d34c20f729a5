export type { SourceModule } from "@shaderlift/source";
export { emitGlsl, type GlslOptions } from "./emit.ts";
