export { type Field, type Memories, type Memory, Use } from "./buffers.ts";
export { ImageArguments, imageName, listed } from "./images.ts";
export { distanceCount, type Location, locationsOf, refuseBuiltin } from "./interface.ts";
export type { Language, Syntax } from "./language.ts";
export { finishModule, type SourceModule, type SourceOptions } from "./module.ts";
export { Printer } from "./printer.ts";
export { COMPONENTS, countOf, Shape, scalarOf, shapeOfKind, typeNames, vectorOf } from "./shape.ts";
export { flat, Spellings } from "./spellings.ts";
export { Level, type Writer } from "./writer.ts";
