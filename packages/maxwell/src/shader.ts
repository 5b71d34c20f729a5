import type { Stage, TessellationState } from "@shaderlift/ir";
import type { DriverName } from "./drivers.ts";

/** `header` is a shader program header followed by code, and `code` is instructions alone. */
export type MaxwellFormat = "cubin" | "dksh" | "nvn" | "bnsh" | "yuzu" | "ryujinx" | "header" | "code";

/** Constant buffer contents by bank, 0 to 17. Reads past the end give zero. */
export type ConstantBuffers = Readonly<Record<number, Uint8Array | undefined>>;

/** What a file may say of a shader's launch. Guest state overrides it. */
export interface LaunchSettings {
  readonly groupSize?: readonly [number, number, number];
  /** Static plus dynamic. */
  readonly sharedBytes?: number;
  readonly localBytes?: number;
  readonly tessellation?: TessellationState;
  readonly earlyFragmentTests?: boolean;
  readonly perSample?: boolean;
}

/** One shader of a file. Its arrays are views of the file's bytes. */
export interface MaxwellShader extends LaunchSettings {
  readonly format: MaxwellFormat;
  readonly stage: Stage;
  /** Where the file names its shaders. It may hold any text. */
  readonly name?: string;
  /** The instructions, from the first scheduling word. Guest addresses count from here. */
  readonly code: Uint8Array;
  /** The 80-byte shader program header of a graphics stage. */
  readonly header?: Uint8Array;
  /** The driver that the format belongs to. */
  readonly driver?: DriverName;
  /** The compiler's own constants, which become part of the program. */
  readonly literals?: ConstantBuffers;
  /** Initial contents of banks that the application may change. */
  readonly constantBuffers?: ConstantBuffers;
  /** By the address of a computed jump: the targets that the compiler lists for it. */
  readonly jumpTargets?: ReadonlyMap<number, readonly number[]>;
  /** The code holds addresses that a loader has yet to fill in, so it cannot be translated. */
  readonly unrelocated?: boolean;
  /** The first half of a dual vertex program, which runs before this one. */
  readonly prologue?: MaxwellShader;
}
