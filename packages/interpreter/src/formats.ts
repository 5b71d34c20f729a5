// What describing a run's inputs takes, for programs that must not pay for loading the machine.
export { levelBytes, levelSize, TEXEL_FORMATS, type TextureShape, texelFormat } from "./images/formats.ts";
export { TOPOLOGIES, type Topology } from "./stages/primitives.ts";
