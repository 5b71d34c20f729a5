// Microcode as the GPU got it: bare, in Xenia's dumps, or in its shader cache.

import { ShaderError } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import { ControlField } from "../isa/fields.ts";
import { Instruction, SLOT_BYTES } from "../isa/instruction.ts";
import { countControls, MAX_SLOTS } from "../isa/layout.ts";
import { Alloc, ControlOp, endsProgram, isExec } from "../isa/opcodes.ts";
import type { XenosShader } from "../shader.ts";

type XenosStage = XenosShader["stage"];

const control = new Instruction();

/** The stage of bare code, by the names that Xenia's dumps and other tools give it. */
export function xenosDumpStage(fileName: string): XenosStage | undefined {
  const found = /\.(?:ucode\.bin\.(vert|frag)|(vs|ps)\.bin)$/i.exec(fileName);
  return found ? (/^v/i.test(found[1] ?? found[2]) ? "vertex" : "fragment") : undefined;
}

function hasControl(code: Uint8Array, matches: (op: ControlOp) => boolean): boolean {
  for (let index = countControls(code) - 1; index >= 0; index--) {
    if (matches(control.loadControl(code, index).get(ControlField.Opcode))) return true;
  }
  return false;
}

/** Why the bytes cannot be a program in big-endian words, if they cannot. */
function faultOf(code: Uint8Array): ShaderError | undefined {
  try {
    return hasControl(code, endsProgram) ? undefined : new ShaderError("malformed", "no exec ends the program");
  } catch (error) {
    if (error instanceof ShaderError) return error;
    throw error;
  }
}

function swapWords(bytes: Uint8Array): Uint8Array {
  return bytes.map((_, at) => bytes[at ^ 3]);
}

/** Bare code has no signature. But a compiler's execs name one slot after another, up to the last or the one before. */
export function isWholeProgram(bytes: Uint8Array): boolean {
  if (bytes.length % SLOT_BYTES !== 0 || bytes.length > MAX_SLOTS * SLOT_BYTES) return false;
  return isTiledByExecs(bytes) || isTiledByExecs(swapWords(bytes));
}

function isTiledByExecs(code: Uint8Array): boolean {
  if (faultOf(code)) return false;
  const count = countControls(code);
  let next = count / 2;
  for (let index = 0; index < count; index++) {
    if (!isExec(control.loadControl(code, index).get(ControlField.Opcode)) || !control.has(ControlField.Count))
      continue;
    if (control.get(ControlField.Address) !== next) return false;
    next += control.get(ControlField.Count);
  }
  return next > count / 2 && next >= code.length / SLOT_BYTES - 1;
}

/** Only a vertex shader allocates a position. */
export function stageOf(code: Uint8Array): XenosStage {
  const isPosition = (op: ControlOp): boolean =>
    op === ControlOp.Alloc && control.get(ControlField.AllocKind) === Alloc.Position;
  return hasControl(code, isPosition) ? "vertex" : "fragment";
}

/** The byte order is the one that makes a program. */
export function readBareCode(bytes: Uint8Array, given?: XenosStage): XenosShader {
  const fault = faultOf(bytes);
  const code = fault ? swapWords(bytes) : bytes;
  if (fault && faultOf(code)) throw fault;
  return { format: "code", stage: given ?? stageOf(code), code };
}

export function isShaderCache(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "XESH");
}

export function readShaderCache(bytes: Uint8Array, onDamage?: (error: ShaderError) => void): XenosShader[] {
  const file = new ByteReader(bytes, "shader cache");
  if (!hasSignature(bytes, "\x20\x20\x12\x19", 4)) {
    throw new ShaderError("unsupported", "the shader cache has an unknown version");
  }
  const shaders: XenosShader[] = [];
  const hex = (at: number): string => file.u32(at).toString(16).toUpperCase().padStart(8, "0");
  for (let at = 8; at < file.length; ) {
    if (onDamage && (at + 12 > file.length || at + 12 + 4 * (file.u32(at + 8) & 0x7fff_ffff) > file.length)) {
      onDamage(file.malformed("ends in a shader that is cut short"));
      break;
    }
    const described = file.u32(at + 8);
    const code = file.slice(at + 12, 4 * (described & 0x7fff_ffff));
    shaders.push({ format: "xsh", stage: described >>> 31 ? "fragment" : "vertex", name: hex(at + 4) + hex(at), code });
    at += 12 + code.length;
  }
  if (shaders.length === 0) throw file.malformed("holds no shader");
  return shaders;
}
