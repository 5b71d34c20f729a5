// Direct3D 9's container: a descriptive part, then the part that goes to the GPU. All of it is big-endian.
import { ByteReader } from "@shaderlift/ir/frontend";
import type { Literals, NamedConstant, XenosFormat, XenosShader } from "../shader.ts";

/** The lowest bit is set for a vertex shader. */
const MAGIC = 0x102a_1100;
export const HEADER_BYTES = 36;

enum Header {
  DescriptiveBytes = 4,
  GpuBytes = 8,
  ConstantTable = 16,
  LiteralTable = 20,
  Record = 24,
}

enum ShaderRecord {
  CodeOffset = 0,
  CodeBytes = 4,
  ProgramControl = 8,
  ContextMisc = 12,
  InterpolatorInfo = 20,
  WordsBeforeElements = 24,
  ElementCount = 28,
  PixelInterpolators = 32,
  VertexLists = 36,
}

const PARAM_GEN = 1 << 18;
const FIRST_LOOP_REGISTER = 0x2320;
const LOOP_CONSTANTS = 32;
const MAX_NAME_BYTES = 1024;
const MAX_NAMES = 1024;

const USAGES =
  "POSITION BLENDWEIGHT BLENDINDICES NORMAL PSIZE TEXCOORD TANGENT BINORMAL TESSFACTOR POSITIONT COLOR FOG DEPTH SAMPLE".split(
    " ",
  );
const REGISTER_SETS: readonly (NamedConstant["set"] | undefined)[] = ["bool", "loop", "float", "sampler"];

export function hasContainerMagic(bytes: Uint8Array, at = 0): boolean {
  return (((bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3]) & ~1) === MAGIC;
}

/** The size that the container at an offset claims. */
export function containerBytes(file: ByteReader, at: number): number {
  return file.u32(at + Header.DescriptiveBytes) + file.u32(at + Header.GpuBytes);
}

export function readContainer(bytes: Uint8Array, format: XenosFormat): XenosShader {
  const file = new ByteReader(bytes, "shader container", true);
  const isVertex = (file.u32(0) & 1) !== 0;
  const gpu = file.part(file.u32(Header.DescriptiveBytes), file.u32(Header.GpuBytes));
  const record = file.part(file.u32(Header.Record));
  const constantTable = file.u32(Header.ConstantTable);
  const literalTable = file.u32(Header.LiteralTable);
  const firstElement = isVertex ? ShaderRecord.VertexLists + 4 * record.u32(ShaderRecord.WordsBeforeElements) : 0;
  const elements = words(record, firstElement, isVertex ? record.u32(ShaderRecord.ElementCount) : 0);
  const interpolators = words(
    record,
    isVertex ? firstElement + 4 * elements.length : ShaderRecord.PixelInterpolators,
    (record.u32(ShaderRecord.InterpolatorInfo) >> 5) & 31,
  );
  const hasParamGen = !isVertex && record.u32(ShaderRecord.ProgramControl) & PARAM_GEN;
  return {
    format,
    stage: isVertex ? "vertex" : "fragment",
    code: gpu.slice(record.u32(ShaderRecord.CodeOffset), record.u32(ShaderRecord.CodeBytes)),
    constants: constantTable ? readConstants(file.part(constantTable + 4)) : undefined,
    ...(literalTable ? readLiterals(file.part(literalTable), gpu) : undefined),
    elements: new Map(elements.map((word) => [word & 0xfff, semantic(word >> 12, word >> 16)])),
    interpolators: new Map(interpolators.map((word) => [(word >> 8) & 15, semantic(word >> 4, word)])),
    paramGen: hasParamGen ? (record.u32(ShaderRecord.ContextMisc) >> 8) & 0xff : undefined,
  };
}

function words(reader: ByteReader, offset: number, count: number): number[] {
  const part = reader.part(offset, 4 * count);
  const read: number[] = [];
  for (let index = 0; index < count; index++) read.push(part.u32(4 * index));
  return read;
}

function semantic(usage: number, index: number): string {
  return `${USAGES[usage & 15] ?? `USAGE${usage & 15}_`}${index & 15}`;
}

/** D3DX's constant table. */
function readConstants(table: ByteReader): NamedConstant[] {
  const count = table.u32(12);
  if (count > MAX_NAMES) throw table.malformed(`names more than ${MAX_NAMES} constants`);
  const constants: NamedConstant[] = [];
  for (let index = 0, at = table.u32(16); index < count; index++, at += 20) {
    const set = REGISTER_SETS[table.u16(at + 4)];
    if (!set) throw table.malformed("has a constant in an unknown register set");
    const start = table.u32(at);
    const name = table.text(start, Math.min(table.length - start, MAX_NAME_BYTES));
    constants.push({ name, set, first: table.u16(at + 6), count: table.u16(at + 8) });
  }
  return constants;
}

/** Float constants, then loop constants. A zero word ends each list. */
function readLiterals(table: ByteReader, gpu: ByteReader): Pick<XenosShader, "literals" | "loopLiterals"> {
  const literals: Literals[] = [];
  const loopLiterals = new Map<number, number>();
  let at = 20;
  for (let total = 0; table.u32(at) !== 0; at += 8) {
    // Those of a pixel shader count from 256.
    const first = table.u16(at) & 0xff;
    const count = table.u16(at + 2);
    total += count;
    if (count === 0 || 4 * first + count > 1024 || total > 1024) throw table.malformed("has literals past c255");
    literals.push({ first, words: words(gpu, table.u32(at + 4), count) });
  }
  for (at += 4; table.u32(at) !== 0; at += 4 + 4 * table.u16(at + 2)) {
    const first = (table.u16(at) - FIRST_LOOP_REGISTER) / 4;
    const values = words(table, at + 4, table.u16(at + 2));
    if (!Number.isInteger(first) || first < 0 || first + values.length > LOOP_CONSTANTS) {
      throw table.malformed("has a literal that is neither a float nor a loop constant");
    }
    for (const [index, value] of values.entries()) loopLiterals.set(first + index, value);
  }
  return { literals, loopLiterals };
}
