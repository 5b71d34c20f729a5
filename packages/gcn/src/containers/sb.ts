// The console's shader binary: a header, the stage's registers and tables, code with a footer, and reflection.

import type { Stage } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import type { GcnShader, HardwareStage, VertexInput } from "../shader.ts";
import { FOOTER_BYTES, readWithFooter, type SlotNames } from "./footer.ts";
import { PROGRAM_REGISTERS } from "./stages.ts";

export enum Sb {
  BlockBytes = 0x10,
  Block = 0x24,
  StageHeaderDwords = 0x2d,
  StageHeader = 0x34,
  SlotCount = 0x37,
  Resource1 = 0x44,
  Resource2 = 0x48,
  StageRegisters = 0x4c,
  VertexInputCount = 0x58,
  VertexExportCount = 0x59,
  VertexSlots = 0x5c,
  PixelInputCount = 0x6c,
  PixelSlots = 0x70,
}

/** The registers that follow the two resource registers. */
const STAGE_REGISTERS: Readonly<Record<HardwareStage, readonly string[]>> = {
  vs: ["SPI_VS_OUT_CONFIG", "SPI_SHADER_POS_FORMAT", "PA_CL_VS_OUT_CNTL"],
  ps: [
    "SPI_SHADER_Z_FORMAT",
    "SPI_SHADER_COL_FORMAT",
    "SPI_PS_INPUT_ENA",
    "SPI_PS_INPUT_ADDR",
    "SPI_PS_IN_CONTROL",
    "SPI_BARYC_CNTL",
    "DB_SHADER_CONTROL",
    "CB_SHADER_MASK",
  ],
  cs: ["COMPUTE_NUM_THREAD_X", "COMPUTE_NUM_THREAD_Y", "COMPUTE_NUM_THREAD_Z"],
  gs: ["VGT_STRMOUT_CONFIG", "VGT_GS_OUT_PRIM_TYPE", "VGT_GS_INSTANCE_CNT"],
  hs: ["VGT_TF_PARAM", "VGT_HOS_MAX_TESS_LEVEL", "VGT_HOS_MIN_TESS_LEVEL"],
  es: [],
  ls: [],
};

export const isSb = (bytes: Uint8Array): boolean => hasSignature(bytes, "Shdr", Sb.Block);

export function readSb(bytes: Uint8Array, stage?: Stage): GcnShader {
  const file = new ByteReader(bytes, ".sb file");
  if (!isSb(bytes)) throw file.malformed("has no Shdr block");
  const image = file.part(Sb.StageHeader + 4 * file.u8(Sb.StageHeaderDwords), file.u32(Sb.StageHeader) & 0x7f_ffff);
  const shader = readWithFooter(image, image.length - FOOTER_BYTES, stage, slotNames(file));
  const { hardwareStage } = shader;
  const registers: Record<string, number> = {};
  registers[PROGRAM_REGISTERS[hardwareStage][0]] = file.u32(Sb.Resource1);
  registers[PROGRAM_REGISTERS[hardwareStage][1]] = file.u32(Sb.Resource2);
  STAGE_REGISTERS[hardwareStage].forEach((name, index) => {
    registers[name] = file.u32(Sb.StageRegisters + 4 * index);
  });
  const { code, inputUsage } = shader;
  const { vertexInputs, semantics } = readInterface(file, hardwareStage);
  return {
    format: "sb",
    stage: shader.stage,
    hardwareStage,
    code,
    image: shader.image,
    registers,
    inputUsage,
    vertexInputs,
    semantics,
  };
}

function readInterface(file: ByteReader, stage: HardwareStage): Pick<GcnShader, "vertexInputs" | "semantics"> {
  const slotBytes = 4 * file.u8(Sb.SlotCount);
  const semantics: number[] = [];
  if (stage === "ps") {
    for (let index = 0; index < file.u8(Sb.PixelInputCount); index++)
      semantics.push(file.u8(Sb.PixelSlots + slotBytes + 2 * index));
    return { semantics };
  }
  if (stage !== "vs") return {};
  const vertexInputs: VertexInput[] = [];
  let at = Sb.VertexSlots + slotBytes;
  for (let left = file.u8(Sb.VertexInputCount); left > 0; left--, at += 4) {
    vertexInputs.push({ semantic: file.u8(at), register: file.u8(at + 1), components: file.u8(at + 2) });
  }
  for (let left = file.u8(Sb.VertexExportCount); left > 0; left--, at += 2)
    semantics[file.u8(at + 1) & 31] = file.u8(at);
  return { vertexInputs, semantics };
}

/** Reflection starts with a list of the buffers and textures. */
enum Reflected {
  FirstBuffer = 0x1c,
  BufferBytes = 24,
  Type = 8,
  Name = 20,
  ConstantBufferType = 0x16,
  MostBuffers = 256,
  LongestName = 1024,
}

/** How far a file reaches. Its reflection has no stated size, so it is taken as far as the names that are read from it. */
export function sbBytes(file: ByteReader): number {
  const start = Sb.Block + file.u32(Sb.BlockBytes);
  const first = start + Reflected.FirstBuffer;
  const count = first <= file.length ? file.u32(start) : 0;
  const tableEnd = first + count * Reflected.BufferBytes;
  if (count > Reflected.MostBuffers || tableEnd > file.length) return start;
  let end = start;
  for (let at = first; at < tableEnd; at += Reflected.BufferBytes) {
    const name = at + Reflected.Name + file.u32(at + Reflected.Name);
    const length = file.bytes.subarray(name, name + Reflected.LongestName).indexOf(0);
    const isName = length > 0 && file.slice(name, length).every((byte) => byte >= 0x20 && byte < 0x7f);
    if (!isName || name < tableEnd) return start;
    end = Math.max(end, name + length + 1);
  }
  return end;
}

/** Names are optional: a file may be stripped of its reflection. */
function slotNames(file: ByteReader): SlotNames | undefined {
  const start = Sb.Block + file.u32(Sb.BlockBytes);
  if (start + Reflected.FirstBuffer > file.length) return undefined;
  const first = start + Reflected.FirstBuffer;
  const end = Math.min(first + Math.min(file.u32(start), Reflected.MostBuffers) * Reflected.BufferBytes, file.length);
  return (kind, slot) => {
    if (kind !== "constantBuffer" && kind !== "resource") return undefined;
    for (let at = first; at + Reflected.BufferBytes <= end; at += Reflected.BufferBytes) {
      const constant = file.u8(at + Reflected.Type) === Reflected.ConstantBufferType;
      if (file.u32(at) !== slot || constant !== (kind === "constantBuffer")) continue;
      const name = at + Reflected.Name + file.u32(at + Reflected.Name);
      return name < file.length ? file.text(name, Math.min(file.length - name, Reflected.LongestName)) : undefined;
    }
    return undefined;
  };
}

export const isGles = (bytes: Uint8Array): boolean => hasSignature(bytes, "\x71\xbc\x91\xe8");

/** The console's OpenGL ES puts the GLSL source before the binary. */
export function readGles(bytes: Uint8Array, stage?: Stage): GcnShader {
  const file = new ByteReader(bytes, "OpenGL ES shader binary");
  const size = 16 + file.u32(12);
  return { ...readSb(file.slice(size + 4, file.u32(size)), stage), format: "gles" };
}
