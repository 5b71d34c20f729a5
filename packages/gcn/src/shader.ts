import type { Stage } from "@shaderlift/ir";

/** `footer` is code as it lies in memory, with an `OrbShdr` footer, and `code` is instructions alone. */
export type GcnFormat = "sb" | "gles" | "footer" | "elf" | "hsa" | "code";

/** The hardware's stages. A vertex shader runs as `ls` before tessellation and as `es` before a geometry shader. */
export type HardwareStage = "cs" | "ls" | "hs" | "es" | "gs" | "vs" | "ps";

/** Values of hardware registers by AMD's names, such as `SPI_SHADER_PGM_RSRC2_PS` or `COMPUTE_NUM_THREAD_X`. */
export type GcnRegisters = Readonly<Record<string, number | undefined>>;

/** What the shader expects in user data. */
export interface InputUsage {
  /** Such as `constantBuffer` or `vertexBufferTable`. A kind without a name here is given as its number. */
  readonly kind: string;
  /** The slot that the application binds it to. */
  readonly slot: number;
  /** Its first user SGPR. From 16 on, it is that many dwords less 16 behind the `extendedUserData` pointer. */
  readonly register: number;
  /** For a resource: it is a T#, not a V#. */
  readonly texture: boolean;
  /** For a resource: it takes eight dwords, not four. */
  readonly wide: boolean;
  /** What the source calls it. It may hold any text. */
  readonly name?: string;
}

/** A vertex attribute, which the fetch shader leaves in VGPRs. */
export interface VertexInput {
  readonly semantic: number;
  readonly register: number;
  readonly components: number;
}

/** One shader of a file. Its arrays are views of the file's bytes. */
export interface GcnShader {
  readonly format: GcnFormat;
  /** What the hardware stage is used for, as far as the file tells. */
  readonly stage: Stage;
  readonly hardwareStage: HardwareStage;
  /** Where the file names its shaders. It may hold any text. */
  readonly name?: string;
  /** The instructions, from the entry point. Guest addresses count from here. */
  readonly code: Uint8Array;
  /** The code and what follows it in memory, where `s_getpc_b64` may find constants. */
  readonly image: Uint8Array;
  /** The registers that the file sets. Guest state overrides them. */
  readonly registers: GcnRegisters;
  readonly inputUsage?: readonly InputUsage[];
  readonly vertexInputs?: readonly VertexInput[];
  /** The semantic of each parameter that a vertex shader exports, or of each attribute that a pixel shader reads. */
  readonly semantics?: readonly number[];
  /** The code that goes with it, where that lay beside it. Guest state overrides these. */
  readonly fetchShader?: Uint8Array;
  readonly copyShader?: GcnShader;
  /** What an HSA kernel's descriptor asks for. Scratch is for each thread. */
  readonly sharedBytes?: number;
  readonly scratchBytes?: number;
}
