// deko3d's shader files: a control section with a table of programs, then their code and constants.

import type { Stage } from "@shaderlift/ir";
import { ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import type { MaxwellShader } from "../shader.ts";
import { groupSettings, programAt, stageAt, tessellationMode } from "./stages.ts";

enum Header {
  ControlSize = 8,
  CodeSize = 12,
  Programs = 16,
  ProgramCount = 20,
}

enum Entry {
  Stage = 0,
  Start = 4,
  LiteralsOffset = 12,
  LiteralsSize = 16,
  /** By stage: the start of a vertex program's first half, the tessellation mode or the group size. */
  Settings = 24,
  EarlyFragmentTests = 25,
  PerSample = 27,
  PrologueRegisters = 28,
  Size = 64,
}

export function isDksh(bytes: Uint8Array): boolean {
  return hasSignature(bytes, "DKSH");
}

export function dkshBytes(file: ByteReader): number {
  return file.u32(Header.ControlSize) + file.u32(Header.CodeSize);
}

export function readDksh(bytes: Uint8Array): MaxwellShader[] {
  const file = new ByteReader(bytes, "DKSH file");
  const section = file.part(file.u32(Header.ControlSize), file.u32(Header.CodeSize));
  const entries = file.part(file.u32(Header.Programs), file.u32(Header.ProgramCount) * Entry.Size);
  const shaders: MaxwellShader[] = [];
  const ends = entries.length > Entry.Size ? programEnds(entries) : undefined;
  for (let at = 0; at < entries.length; at += Entry.Size) {
    const entry = entries.part(at, Entry.Size);
    const stage = stageAt(entry, Entry.Stage);
    const shader = readProgram(section, entry, stage, entry.u32(Entry.Start), ends);
    const dual = stage === "vertex" && entry.u32(Entry.PrologueRegisters) > 0;
    shaders.push(
      dual ? { ...shader, prologue: readProgram(section, entry, stage, entry.u32(Entry.Settings), ends) } : shader,
    );
  }
  return shaders;
}

/** By where a program starts: where the next one does. */
function programEnds(entries: ByteReader): Map<number, number | undefined> {
  const starts = new Set<number>();
  for (let at = 0; at < entries.length; at += Entry.Size) starts.add(entries.u32(at + Entry.Start));
  const ascending = [...starts].sort((a, b) => a - b);
  return new Map(ascending.map((start, index) => [start, ascending[index + 1]]));
}

function readProgram(
  section: ByteReader,
  entry: ByteReader,
  stage: Stage,
  start: number,
  ends: Map<number, number | undefined> | undefined,
): MaxwellShader {
  const literalsOffset = entry.u32(Entry.LiteralsOffset);
  const literalsSize = entry.u32(Entry.LiteralsSize);
  const end = literalsSize > 0 && literalsOffset > start ? literalsOffset : (ends?.get(start) ?? section.length);
  const { code, header } = programAt(section, stage, start, end);
  const literals = literalsSize > 0 ? { 1: section.slice(literalsOffset, literalsSize) } : undefined;
  const group = stage === "compute" ? groupSettings(entry, Entry.Settings) : undefined;
  return {
    format: "dksh",
    stage,
    code,
    header,
    driver: "deko3d",
    literals,
    groupSize: group?.groupSize,
    sharedBytes: group?.sharedBytes,
    localBytes: group?.localBytes,
    tessellation: stage === "tessEval" ? tessellationMode(entry, entry.u32(Entry.Settings)) : undefined,
    earlyFragmentTests: stage === "fragment" ? entry.u8(Entry.EarlyFragmentTests) !== 0 : undefined,
    perSample: stage === "fragment" ? entry.u8(Entry.PerSample) !== 0 : undefined,
  };
}
