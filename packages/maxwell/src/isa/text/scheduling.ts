// Code comes in groups of four words: a scheduling word, then three instructions with 21 bits of it each, their
// control. A control holds the stall count (bits 0-3), yield (4), the barriers to set when the result is written (5-7)
// and when the sources are read (8-10), the barriers to wait for (11-16), and operand reuse (17-20).

import { Field, GROUP_BYTES, type Instruction, Mnemonic, VideoSelect } from "../index.ts";
import { ATTRIBUTE } from "../table/attribute.ts";
import { CONVERSION } from "../table/conversion.ts";
import { HALF } from "../table/half.ts";
import { MEMORY } from "../table/memory.ts";
import { SURFACE } from "../table/surface.ts";
import { TEXTURE } from "../table/texture.ts";
import { Word } from "./word.ts";

export const GROUP_INSTRUCTIONS = 3;
const CONTROL_BITS = 21;
const CONTROL_MASK = (1 << CONTROL_BITS) - 1;

const STALL_AND_YIELD = 0x1f;
/** No stall: the next instruction issues in the same cycle. */
const DUAL_ISSUE = 0x10;
const REUSE = 0xf << 17;
const FULL_STALL_AND_WAIT = 0xf | (0x3f << 11);
const NO_BARRIERS = (7 << 5) | (7 << 8);
const SET_BARRIERS = (0 << 5) | (1 << 8);

/** The address of the nth instruction. */
export function addressOf(index: number): number {
  return Math.floor(index / GROUP_INSTRUCTIONS) * GROUP_BYTES + ((index % GROUP_INSTRUCTIONS) + 1) * 8;
}

/** Where a branch to the nth instruction points. For the first of a group, that is the scheduling word. */
export function targetOf(index: number): number {
  return addressOf(index) - (index % GROUP_INSTRUCTIONS === 0 ? 8 : 0);
}

/** The last control also carries the word's unused top bit, so that any word survives a listing. */
export function splitControls({ low, high }: Word): number[] {
  const second = (low >>> CONTROL_BITS) | (high << (32 - CONTROL_BITS));
  return [low & CONTROL_MASK, second & CONTROL_MASK, high >>> (2 * CONTROL_BITS - 32)];
}

export function joinControls([first, second, third]: readonly number[]): Word {
  const high = (second >>> (32 - CONTROL_BITS)) | (third << (2 * CONTROL_BITS - 32));
  return new Word(first | (second << CONTROL_BITS), high);
}

export function isDualIssued(control: number): boolean {
  return (control & STALL_AND_YIELD) === DUAL_ISSUE;
}

export function dualIssued(control: number): number {
  return (control & ~STALL_AND_YIELD) | DUAL_ISSUE;
}

const sharedArithmetic = new Map<Mnemonic, boolean>();

/** Arithmetic that runs on a shared unit, which has no operand cache. */
function isSharedArithmetic(mnemonic: Mnemonic): boolean {
  let shared = sharedArithmetic.get(mnemonic);
  if (shared === undefined) {
    shared = /^(DMNMX|DSET|[FI]2[FI]|FLO|IMAD|IMUL|MUFU|OUT|POPC)/.test(Mnemonic[mnemonic]);
    sharedArithmetic.set(mnemonic, shared);
  }
  return shared;
}

/** The control without reuse bits that mean nothing to this instruction. */
export function effectiveControl(mnemonic: Mnemonic, control: number): number {
  return isSharedArithmetic(mnemonic) ? control & ~REUSE : control;
}

let variableLatency: Set<Mnemonic> | undefined;

function hasVariableLatency(instruction: Instruction): boolean {
  const { mnemonic } = instruction;
  if (mnemonic === Mnemonic.VMAD) {
    return instruction.get(Field.SelectA) === VideoSelect.Word || instruction.get(Field.SelectB) === VideoSelect.Word;
  }
  variableLatency ??= new Set([
    ...[ATTRIBUTE, CONVERSION, HALF, MEMORY, SURFACE, TEXTURE].flat(2).map((encoding) => encoding.mnemonic),
    Mnemonic.DADD,
    Mnemonic.DFMA,
    Mnemonic.DMUL,
    Mnemonic.S2R,
    Mnemonic.SHFL,
    Mnemonic.B2R,
    Mnemonic.R2B,
    Mnemonic.BAR,
    Mnemonic.GETCRSPTR,
    Mnemonic.SETCRSPTR,
    Mnemonic.GETLMEMBASE,
    Mnemonic.SETLMEMBASE,
  ]);
  return variableLatency.has(mnemonic) || isSharedArithmetic(mnemonic);
}

/** A control that needs no knowledge of dependencies: each instruction finishes before the next starts. */
export function serialControl(instruction: Instruction): number {
  return FULL_STALL_AND_WAIT | (hasVariableLatency(instruction) ? SET_BARRIERS : NO_BARRIERS);
}
