// The pair that NVN's compiler writes: a code section for the GPU, and a control section that describes it.

import { ShaderError, type Stage, wordAt } from "@shaderlift/ir";
import { ByteReader } from "@shaderlift/ir/frontend";
import { HEADER_BYTES, headerStage } from "../header.ts";
import { Field, GROUP_BYTES, Instruction, Mnemonic } from "../isa/index.ts";
import type { LaunchSettings, MaxwellShader } from "../shader.ts";
import { groupSettings, programAt, stageAt } from "./stages.ts";

const CODE_MAGIC = 0x1234_5678;
export const CONTROL_MAGIC = 0x9876_1234 | 0;
/** Where a code section has its header, and how it aligns its constants. */
export const HEADER_AT = 0x30;
const LITERALS_ALIGNMENT = 256;

export enum Control {
  OwnSize = 0x20,
  ProgramSize = 0x6f8,
  LiteralsSize = 0x6fc,
  LiteralsOffset = 0x700,
  SectionSize = 0x704,
  Start = 0x708,
  Stage = 0x714,
  EarlyFragmentTests = 0x718,
  GroupSettings = 0x748,
  PerSample = 0x74a,
  End = 0x75c,
}

/** Whether the bytes start as the code section of an NVN shader does. */
export function isNvnCode(bytes: Uint8Array): boolean {
  return wordAt(bytes, 0) === CODE_MAGIC;
}

export function isNvnControl(bytes: Uint8Array): boolean {
  return wordAt(bytes, 0) === CONTROL_MAGIC;
}

export function readNvn(codeBytes: Uint8Array, controlBytes: Uint8Array | undefined): MaxwellShader {
  const section = new ByteReader(codeBytes, "NVN code section");
  if (!controlBytes) return readAlone(section);
  if (!isNvnControl(controlBytes)) throw new ShaderError("malformed", "the control section is not one of NVN's");
  const control = new ByteReader(controlBytes, "NVN control section");
  const stage = stageAt(control, Control.Stage);
  const entry = control.u32(Control.Start);
  // Some compilers leave room for a header before compute code too.
  const start = stage === "compute" && entry === HEADER_AT ? entry + HEADER_BYTES : entry;
  const { code, header } = programAt(
    section,
    stage,
    start,
    Math.min(entry + control.u32(Control.ProgramSize), section.length),
  );
  const literalsSize = control.u32(Control.LiteralsSize);
  const literals =
    literalsSize > 0 ? { 1: section.slice(control.u32(Control.LiteralsOffset), literalsSize) } : undefined;
  return { format: "nvn", stage, code, header, driver: "nvn", literals, ...launchSettings(control, stage) };
}

function launchSettings(control: ByteReader, stage: Stage): LaunchSettings | undefined {
  if (stage === "compute") return groupSettings(control, Control.GroupSettings);
  if (stage !== "fragment") return undefined;
  return {
    earlyFragmentTests: control.u8(Control.EarlyFragmentTests) !== 0,
    perSample: control.u8(Control.PerSample) !== 0,
  };
}

/** With no control section, the layout tells the rest: constants follow the branch to itself that closes the code. */
function readAlone(section: ByteReader): MaxwellShader {
  const stage = headerStage(section.slice(HEADER_AT)) ?? "compute";
  let start = HEADER_AT;
  if (stage === "compute") {
    start += HEADER_BYTES;
    while (section.u64(start) === 0) start += GROUP_BYTES;
  }
  let last = section.length - (section.length % 8) - 8;
  while (last > start && !isClosingBranch(section, last)) last -= 8;
  if (last <= start) throw section.malformed("is truncated: its code has no end");
  const end = Math.min(GROUP_BYTES * Math.ceil((last + 8) / GROUP_BYTES), section.length);
  const literalsAt = LITERALS_ALIGNMENT * Math.ceil(end / LITERALS_ALIGNMENT);
  const literals = literalsAt < section.length ? { 1: section.slice(literalsAt) } : undefined;
  return { format: "nvn", stage, ...programAt(section, stage, start, end), driver: "nvn", literals };
}

const instruction = new Instruction();

export function isClosingBranch(section: ByteReader, at: number): boolean {
  if (instruction.decode(section.u32(at), section.u32(at + 4)) !== Mnemonic.BRA) return false;
  // A target that is the first of its group may be given as the scheduling word.
  const offset = instruction.get(Field.Offset);
  return !instruction.has(Field.ConstantTarget) && (offset === -8 || (offset === -16 && at % GROUP_BYTES === 8));
}
