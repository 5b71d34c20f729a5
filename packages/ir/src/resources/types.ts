import type { NumberKind } from "../program/shader.ts";

/**
 * A word as a function of guest state, which a host works out before a draw with `evaluateOrigin`:
 * - a number;
 * - `["state", block, offset]`: a word of a named block, such as a constant buffer or the user registers;
 * - `["memory", low, high, offset]`: a word of guest memory, `offset` bytes past a 64-bit address;
 * - `[form, ...operands]`: an IR op on words, such as `["and.i32", x, 255]`.
 */
export type Origin = number | readonly [string, ...(Origin | string)[]];

/** The guest's state at a draw or dispatch. Each method gives `undefined` for what the caller does not know. */
export interface GuestState {
  /** Each frontend documents its blocks. Reads past a block's end give zero. */
  block(name: string): Uint8Array | undefined;
  /** For a block of which only some words are known. */
  blockWord?(name: string, offset: number): number | undefined;
  memoryWord?(address: bigint): number | undefined;
}

/** What a host puts in a buffer. */
export type BufferSource =
  /** A block of guest state. */
  | { readonly kind: "state"; readonly block: string }
  /** `size` bytes of guest memory. A storage buffer's address is a multiple of `STORAGE_ALIGNMENT` if it is written. */
  | { readonly kind: "memory"; readonly low: Origin; readonly high: Origin; readonly size: Origin }
  /** Words that came with the shader. */
  | { readonly kind: "data"; readonly words: readonly number[] }
  /** The parts of the page table, which stands in for the global space. */
  | { readonly kind: "pageTable" | "pagePool" | "faults" }
  /** Room for the shared memory that the host lacks: so many bytes for each workgroup, with any contents. */
  | { readonly kind: "groupMemory"; readonly bytesPerGroup: number };

/** A named range of a buffer, for people who read the output. */
export interface BufferMember {
  readonly name: string;
  readonly offset: number;
  readonly bytes: number;
}

/** A buffer that a program uses, and where its bytes come from. */
export interface BufferResource {
  /** A uniform buffer holds at most `UNIFORM_BYTES` and is read by `LoadConstant` alone. */
  readonly binding: "uniform" | "storage";
  readonly source: BufferSource;
  /** The most that it can hold, where the guest fixes that. */
  readonly maxBytes?: number;
  /** From the container, so they may hold any text. */
  readonly name?: string;
  readonly members?: readonly BufferMember[];
}

/** The guest's own description of an image, and of its sampler if that is apart: handles or descriptor words. */
export interface ImageDescriptor {
  readonly image: readonly Origin[];
  readonly sampler?: readonly Origin[];
}

/** An image or an array of them that a program uses, and the guest's descriptors for it. */
export interface ImageResource {
  /** A sampled image comes with its sampler. */
  readonly binding: "sampled" | "storage";
  readonly dimension: "1d" | "2d" | "3d" | "cube" | "buffer";
  readonly kind: NumberKind;
  readonly arrayed?: boolean;
  readonly multisampled?: boolean;
  /** Its sampler compares with a reference. */
  readonly compare?: boolean;
  /** The format to view a storage image in, named as in WebGPU, such as `r32uint`. Without it, the image's own. */
  readonly format?: string;
  /** More than one makes an array, indexed by `ImageOperand.Element`. */
  readonly elements: readonly ImageDescriptor[];
  /** From the container, so it may hold any text. */
  readonly name?: string;
}

/** One fact that a compiled shader relies on. It can be used again wherever all of its facts hold. */
export interface Dependency {
  /** A word of guest state, or the name of a setting that the frontend documents. */
  readonly query: Origin | string;
  readonly answer: number | string;
  /** The caller did not say, so the answer is the frontend's guess. */
  readonly assumed: boolean;
}

/** The most that a uniform buffer holds. */
export const UNIFORM_BYTES = 65536;

/** No host asks more of a storage binding's offset, so bindings that overlap can share one allocation. */
export const STORAGE_ALIGNMENT = 256;
