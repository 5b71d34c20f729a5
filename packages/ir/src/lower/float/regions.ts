// Finds the stretches of a program that can be run twice, the first time with wrong values.
import { zeros } from "../../build/slab.ts";
import { TRAITS, Trait } from "../../build/traits.ts";
import { Mask, Op } from "../../opcodes.ts";
import { closesConstruct, opensConstruct } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { isFloatOp } from "./host-floats.ts";

/** How often to follow values round a region's loops, before taking it that floats steer them all. */
const MAX_ROUNDS = 4;

/** An open construct, or the program. */
interface Level {
  readonly opener: Value;
  /** Whether anything within it has an effect, breaks out of it, or is wanted. */
  hasEffect: boolean;
  breaks: boolean;
  isWanted: boolean;
  /** The start of the region that may still grow in its current arm, or `NONE`. */
  start: Value;
}

/**
 * Gives the end of each region by its start. A region is a run of instructions and whole constructs in one arm, which
 * only computes and loads. It begins and ends with something that is or holds a wanted float op. Regions may nest.
 */
export function findRegions(program: Program, isWanted: (value: Value) => boolean): Int32Array {
  const ends = zeros(program.end);
  const open = (opener: Value): Level => ({ opener, hasEffect: false, breaks: false, isWanted: false, start: NONE });
  const extend = (level: Level, start: Value, end: Value): void => {
    level.isWanted = true;
    level.start ||= start;
    ends[level.start] = end;
  };
  const levels = [open(NONE)];
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    const level = levels[levels.length - 1];
    if (op >= Op.And && op <= Op.Cos) {
      if (op >= Op.FAdd && isWanted(value)) extend(level, value, (value + 1) as Value);
    } else if (opensConstruct(op)) levels.push(open(value));
    else if (closesConstruct(op)) {
      levels.pop();
      const outer = levels[levels.length - 1];
      const escapes = level.breaks && op !== Op.EndLoop;
      outer.hasEffect ||= level.hasEffect;
      outer.breaks ||= escapes;
      if (level.hasEffect || escapes) outer.start = NONE;
      else if (level.isWanted) extend(outer, level.opener, program.endOfPhis(value));
    } else if (op === Op.Else || op === Op.Case || op === Op.Break) {
      level.breaks ||= op === Op.Break;
      level.start = NONE;
    } else if (hasEffect(program, value)) {
      level.hasEffect = true;
      level.start = NONE;
    }
  }
  return ends;
}

/** Besides what writes, this takes in whatever involves other lanes, and loads that may wait for them. */
function hasEffect(program: Program, value: Value): boolean {
  const op = program.op(value);
  if (op === Op.Load) return (program.form(value) & Mask.Coherence) !== 0;
  if (op === Op.Interpolate) return program.a(value) !== NONE;
  return op === Op.InverseBallot || (op !== Op.Phi && (TRAITS[op] & Trait.Impure) !== 0);
}

/** For each value, the last instruction that needs it. A loop needs what it repeats, or what comes from before it, to its end. */
export function lastUses(program: Program): Int32Array {
  const last = zeros(program.end);
  const loops: Value[] = [];
  let repeatsUntil = NONE;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (loops.length === 0 && op > Op.Return && op < Op.Sample) {
      // The commonest case. No loop that has ended needs anything later than this.
      last[program.a(value)] = last[program.b(value)] = last[program.c(value)] = value;
      continue;
    }
    if (op === Op.Loop) {
      loops.push(value);
      repeatsUntil = program.endOfPhis(value);
    } else if (op === Op.EndLoop) loops.pop();
    for (let position = program.operandCount(value) - 1; position >= 0; position--) {
      const operand = program.operand(value, position);
      if (operand < program.start) continue;
      let depth = value < repeatsUntil ? loops.length - 1 : loops.length;
      while (depth > 0 && loops[depth - 1] > operand) depth--;
      last[operand] = Math.max(last[operand], depth < loops.length ? program.closingMarker(loops[depth]) : value);
    }
  }
  return last;
}

/** Tells of a loop in a region whether the region's float ops can decide if it runs, or how often. */
export function steeredLoops(program: Program, start: Value, end: Value): (loop: Value) => boolean {
  // For a value, whether it depends on those ops; for a construct, whether what runs of it does.
  const steered = new Uint8Array(end - start);
  const isSteered = (value: Value): boolean => value >= start && steered[value - start] !== 0;
  let marked = 0;
  const mark = (value: Value): void => {
    marked += 1 - steered[value - start];
    steered[value - start] = 1;
  };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = marked;
    const open = [NONE];
    let ofPhis = NONE;
    for (let value = start; value < end; value++) {
      const op = program.op(value);
      const innermost = open[open.length - 1];
      if (opensConstruct(op)) {
        if (isSteered(innermost)) mark(value);
        ofPhis = value;
        open.push(value);
      } else if (closesConstruct(op)) ofPhis = open.pop() ?? NONE;
      else if (op === Op.Break && isSteered(innermost))
        mark(open.findLast((at) => program.op(at) === Op.Loop) ?? value);
      else if (isFloatOp(program.form(value)) || (op === Op.Phi && isSteered(ofPhis))) mark(value);
      for (let at = program.operandCount(value) - 1; at >= 0; at--)
        if (isSteered(program.operand(value, at))) mark(value);
    }
    if (marked === before) return isSteered;
  }
  return () => true;
}
