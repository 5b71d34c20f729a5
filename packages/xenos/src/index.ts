export { isWholeProgram as isXenosCode, xenosDumpStage } from "./containers/dump.ts";
export { isXenos, readXenos, type XenosReadOptions } from "./containers/read.ts";
export { ELEMENT_TYPES, type ElementType, type VertexDeclaration, type VertexElement } from "./declaration.ts";
export { liftXenos } from "./lift/lift.ts";
export { type PatchStages, xenosPatchStages } from "./lift/tessellation.ts";
export type { Literals, NamedConstant, XenosFormat, XenosShader } from "./shader.ts";
export { REGISTER_NAMES, type RegisterName, type XenosPatches, type XenosState, xenosGuestState } from "./state.ts";
export { assembleXenos } from "./text/assemble.ts";
export { disassembleXenos, type XenosListingOptions } from "./text/disassemble.ts";
