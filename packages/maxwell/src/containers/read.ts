import { ShaderError, type Stage } from "@shaderlift/ir";
import type { MaxwellShader } from "../shader.ts";
import { isBfsha, isBnsh, readBfsha, readBnsh } from "./bnsh.ts";
import { isCubin, readCubin } from "./cubin.ts";
import { isDksh, readDksh } from "./dksh.ts";
import { readWithHeader, startsWithHeader } from "./dump.ts";
import { isNvnCode, isNvnControl, readNvn } from "./nvn.ts";

/** For `readMaxwell`. */
export interface MaxwellReadOptions {
  /** The stage of bare code. With it, bytes that are in no known container are read as instructions. */
  readonly stage?: Stage;
  /** The control section that goes with an NVN code section. */
  readonly control?: Uint8Array;
}

/** Whether the bytes start as one of the Maxwell containers does. */
export function isMaxwell(bytes: Uint8Array): boolean {
  return [isDksh, isCubin, isNvnCode, isBnsh, isBfsha, startsWithHeader].some((is) => is(bytes));
}

/** The shaders of a file, whose format is recognised from its content. There is at least one. */
export function readMaxwell(bytes: Uint8Array, options: MaxwellReadOptions = {}): MaxwellShader[] {
  const shaders = readContainer(bytes, options);
  if (shaders.length === 0) throw new ShaderError("malformed", "the file holds no shader");
  return shaders;
}

function readContainer(bytes: Uint8Array, { stage, control }: MaxwellReadOptions): MaxwellShader[] {
  if (isDksh(bytes)) return readDksh(bytes);
  if (isCubin(bytes)) return readCubin(bytes);
  if (isNvnCode(bytes)) return [readNvn(bytes, control)];
  if (isBnsh(bytes)) return readBnsh(bytes);
  if (isBfsha(bytes)) return readBfsha(bytes);
  if (startsWithHeader(bytes)) return [readWithHeader(bytes)];
  if (isNvnControl(bytes)) throw new ShaderError("malformed", "this is an NVN control section, which holds no code");
  if (stage) return [{ format: "code", stage, code: bytes }];
  throw new ShaderError("malformed", "the bytes are in no Maxwell container; for bare code, give its stage");
}
