// Nintendo's shader archives. A BNSH holds variations of a program, and a BFSHA holds one BNSH for each shading model.
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import type { MaxwellShader } from "../shader.ts";
import { readNvn } from "./nvn.ts";

const SIGNATURE = "BNSH\0\0\0\0";
const ARCHIVE_ALIGNMENT = 8;
const STAGE_COUNT = 6;

enum Header {
  FirstBlock = 0x16,
  FileSize = 0x1c,
}

enum Block {
  VariationCount = 0x1c,
  Variations = 0x20,
}

enum Variation {
  Binary = 0x10,
  Size = 0x40,
}

/** A program has the offset of a record for each stage, or zero. */
const STAGES_AT = 8;

enum StageRecord {
  Control = 0x08,
  Code = 0x10,
  CodeSize = 0x18,
  ControlSize = 0x1c,
}

export function isBnsh(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE);
}

export function isBfsha(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "FSHA    ");
}

export function bnshBytes(file: ByteReader): number {
  return file.u32(Header.FileSize);
}

/** Shaders are named by their variation and stage, as in `12.fragment`. */
export function readBnsh(bytes: Uint8Array, prefix = ""): MaxwellShader[] {
  const file = new ByteReader(bytes, "BNSH file");
  const block = file.u16(Header.FirstBlock);
  if (!hasSignature(bytes, "grsc", block)) throw file.malformed("has no block of shaders");
  const variations = file.part(
    file.u64(block + Block.Variations),
    file.u32(block + Block.VariationCount) * Variation.Size,
  );
  const shaders: MaxwellShader[] = [];
  for (let at = 0; at < variations.length; at += Variation.Size) {
    const program = variations.u64(at + Variation.Binary);
    // A variation may have come as source text alone.
    for (let stage = 0; program !== 0 && stage < STAGE_COUNT; stage++) {
      const record = file.u64(program + STAGES_AT + 8 * stage);
      if (record === 0) continue;
      const code = file.slice(file.u64(record + StageRecord.Code), file.u32(record + StageRecord.CodeSize));
      const control = file.slice(file.u64(record + StageRecord.Control), file.u32(record + StageRecord.ControlSize));
      const shader = readNvn(code, control);
      shaders.push({ ...shader, format: "bnsh", name: `${prefix}${at / Variation.Size}.${shader.stage}` });
    }
  }
  return shaders;
}

/** The tables that lead to the archives differ by version, so they are found by signature. Names start with the model's number. */
export function readBfsha(bytes: Uint8Array): MaxwellShader[] {
  const file = new ByteReader(bytes, "BFSHA file");
  const models: MaxwellShader[][] = [];
  for (let at = 0; at < bytes.length; at += ARCHIVE_ALIGNMENT) {
    if (!hasSignature(bytes, SIGNATURE, at)) continue;
    const size = file.u32(at + Header.FileSize);
    models.push(readBnsh(file.slice(at, size), `${models.length}.`));
    at += size - (size % ARCHIVE_ALIGNMENT) - ARCHIVE_ALIGNMENT;
  }
  return models.flat();
}
