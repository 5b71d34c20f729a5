import type { Builder } from "../../build/builder.ts";
import { Mask, Op, Scope } from "../../opcodes.ts";
import { type Form, opensConstruct, opOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { invocationsOf, type ShaderInfo } from "../../program/shader.ts";
import { isBelow } from "../integers.ts";

/** How guest waves are laid on a host's invocations. */
export enum WavePlan {
  /** A subgroup is a wave. A narrower one is a partly filled wave, in graphics or if it holds the whole workgroup. */
  Native,
  /** A subgroup holds several waves. */
  Wider,
  /** A wave spans subgroups, and its lanes meet in workgroup memory. */
  Workgroup,
  /** With no subgroups, a quad of fragments is a partly filled wave, and its lanes meet in derivatives. */
  Quad,
  /** With no subgroups, any other invocation is alone in its wave. */
  Lone,
}

export function planWaves(info: Readonly<ShaderInfo>, profile: Profile): WavePlan {
  const { stage, waveSize, groupSize } = info;
  const lanes = profile.subgroupStages.includes(stage) ? profile.subgroupSize : 0;
  if (lanes >= waveSize) return lanes === waveSize ? WavePlan.Native : WavePlan.Wider;
  if (stage === "fragment") return lanes >= 4 ? WavePlan.Native : WavePlan.Quad;
  if (stage !== "compute") return lanes > 0 ? WavePlan.Native : WavePlan.Lone;
  const invocations = invocationsOf(info);
  if (invocations === 1) return WavePlan.Lone;
  // Some hosts start a new subgroup with each row.
  return invocations <= lanes && invocations === groupSize[0] ? WavePlan.Native : WavePlan.Workgroup;
}

export function isOneWave(info: Readonly<ShaderInfo>): boolean {
  return info.stage === "compute" && invocationsOf(info) <= info.waveSize;
}

/** Whether the lanes of a wave run this together: it reads other lanes, or waits for them. */
export function joinsLanes(form: Form): boolean {
  const op = opOf(form);
  if (op === Op.Barrier) return (form & Mask.Scope) === Scope.Wave;
  return op >= Op.Ballot && op <= Op.QuadShuffle && op !== Op.InverseBallot;
}

export function isGroupBarrier(form: Form): boolean {
  return opOf(form) === Op.Barrier && (form & Mask.Scope) !== Scope.Wave;
}

/** Whether a form joins lanes or may depend on which lane runs it. */
export function involvesLanes(form: Form): boolean {
  return joinsLanes(form) || opOf(form) === Op.InverseBallot || opOf(form) === Op.Input;
}

/** The end of the outermost construct that holds the last meeting. */
export function horizonOf(program: Program, last: Value): Value {
  let horizon = program.start;
  while (horizon <= last) {
    horizon = ((opensConstruct(program.op(horizon)) ? program.closingMarker(horizon) : horizon) + 1) as Value;
  }
  return horizon;
}

/** One lane's bit of a mask in two words. */
export function laneBit(b: Builder, low: Value, high: Value, lane: Value): Value {
  const word = b.select(isBelow(b, lane, b.int(32)), low, high);
  return b.notEqual(b.and(b.shr(word, lane), b.int(1)), b.zero);
}

/** The lowest lane in a mask that is not empty. */
export function firstLane(b: Builder, low: Value, high: Value): Value {
  const inLow = high === b.zero ? b.true : b.notEqual(low, b.zero);
  const word = b.select(inLow, low, high);
  return b.or(b.findMsb(b.and(word, b.ineg(word))), b.select(inLow, b.zero, b.int(32)));
}
