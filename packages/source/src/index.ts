export { type Field, type Memories, type Memory, Use } from "./buffers.ts";
export { ImageArguments, imageName } from "./images.ts";
export { distanceCount, type Location, locationsOf, refuseBuiltin } from "./interface.ts";
export type { Language, Parameter, Syntax } from "./language.ts";
export { finishModule, type SourceModule, type SourceOptions } from "./module.ts";
export { Printer } from "./printer.ts";
export { COMPONENTS, countOf, Shape, scalarOf, shapeOfKind, vectorOf } from "./shape.ts";
export { Level, type Writer } from "./writer.ts";
