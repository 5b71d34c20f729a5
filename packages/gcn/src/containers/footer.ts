// Code as it lies in memory: instructions, constants and tables, then a 28-byte footer.

import type { Stage } from "@shaderlift/ir";
import { type ByteReader, hasSignature } from "@shaderlift/ir/frontend";
import type { GcnShader, HardwareStage, InputUsage } from "../shader.ts";
import { runningAs } from "./stages.ts";

const SIGNATURE = "OrbShdr";
export const FOOTER_BYTES = 28;
/** `s_mov_b32 vcc_hi, literal`, whose literal says where the footer is. */
export const LOCATOR = "\xff\x03\xeb\xbe";

enum Footer {
  Stage = 8,
  CodeLength = 9,
  MaskDistance = 12,
  SlotCount = 13,
}

const STAGES: readonly (HardwareStage | undefined)[] = ["ps", "vs", "es", "ls", "cs", "gs", undefined, "hs", "vs"];
const DOMAIN_STAGE = 8;

const USAGE_KINDS: Readonly<Record<number, string | undefined>> = {
  0: "resource",
  1: "sampler",
  2: "constantBuffer",
  3: "vertexBuffer",
  4: "writableResource",
  7: "gdsCounterRange",
  8: "gdsMemoryRange",
  10: "shaderResourceTable",
  18: "fetchShader",
  19: "resourceTable",
  21: "samplerTable",
  22: "constantBufferTable",
  23: "vertexBufferTable",
  25: "writableResourceTable",
  26: "internalTable",
  27: "extendedUserData",
};

const u24 = (bytes: Uint8Array, at: number): number => bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);

const isFooter = (bytes: Uint8Array, at: number): boolean =>
  at + FOOTER_BYTES <= bytes.length && hasSignature(bytes, SIGNATURE, at) && u24(bytes, at + Footer.CodeLength) <= at;

/** The offset of the footer that a locator points at, or -1. Only the console's compiler starts with one. */
export function locatedFooter(bytes: Uint8Array): number {
  const located = (u24(bytes, 4) + 1) * 8;
  return hasSignature(bytes, LOCATOR) && isFooter(bytes, located) ? located : -1;
}

/** The footer's offset, or -1. */
export function findFooter(bytes: Uint8Array): number {
  const located = locatedFooter(bytes);
  if (located >= 0) return located;
  for (let at = 4; at + FOOTER_BYTES <= bytes.length; at += 4) {
    if (bytes[at] === SIGNATURE.charCodeAt(0) && isFooter(bytes, at)) return at;
  }
  return -1;
}

/** Gives what the source calls the resource of a kind in a slot. */
export type SlotNames = (kind: string, slot: number) => string | undefined;

export function readWithFooter(file: ByteReader, footer: number, wanted?: Stage, names?: SlotNames): GcnShader {
  if (!isFooter(file.bytes, footer)) throw file.malformed("has no OrbShdr footer after its code");
  const stageNumber = (file.u8(footer + Footer.Stage) >> 2) & 15;
  const hardwareStage = STAGES[stageNumber];
  if (!hardwareStage) throw file.malformed(`has the unknown stage ${stageNumber}`);
  const count = file.u8(footer + Footer.SlotCount);
  const slots = footer - 4 * (file.u8(footer + Footer.MaskDistance) + count);
  const inputUsage: InputUsage[] = [];
  for (let at = slots; at < slots + 4 * count; at += 4) {
    const kind = USAGE_KINDS[file.u8(at)] ?? String(file.u8(at));
    const slot = file.u8(at + 1);
    const flags = file.u8(at + 3);
    inputUsage.push({
      kind,
      slot,
      register: file.u8(at + 2),
      wide: (flags & 1) !== 0,
      texture: (flags & 2) !== 0,
      name: names?.(kind, slot),
    });
  }
  return {
    format: "footer",
    stage: runningAs(hardwareStage, stageNumber === DOMAIN_STAGE ? "tessEval" : wanted).stage,
    hardwareStage,
    code: file.slice(0, u24(file.bytes, footer + Footer.CodeLength)),
    image: file.slice(0, footer + FOOTER_BYTES),
    registers: {},
    inputUsage,
  };
}
