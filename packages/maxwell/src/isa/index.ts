// What the compile path needs of the instruction set. Text is in ./text.

export * from "./arithmetic-modes.ts";
export * from "./fields.ts";
export * from "./image-modes.ts";
export * from "./instruction.ts";
export * from "./mnemonics.ts";
export * from "./special-registers.ts";
export * from "./system-modes.ts";
export { variantEpoch } from "./variants.ts";
