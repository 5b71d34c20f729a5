// Finds the stretches of a program that can be run twice, the first time with wrong values.
import { TRAITS, Trait } from "../../build/traits.ts";
import { Mask, Op } from "../../opcodes.ts";
import { closesConstruct, opensConstruct } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";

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
 * only computes and loads. It begins and ends with something that is or holds a wanted instruction. Regions may nest.
 */
export function findRegions(program: Program, isWanted: (value: Value) => boolean): Map<Value, Value> {
  const ends = new Map<Value, Value>();
  const open = (opener: Value): Level => ({ opener, hasEffect: false, breaks: false, isWanted: false, start: NONE });
  const extend = (level: Level, start: Value, end: Value): void => {
    level.isWanted = true;
    level.start ||= start;
    ends.set(level.start, end);
  };
  const levels = [open(NONE)];
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    const level = levels[levels.length - 1];
    if (opensConstruct(op)) levels.push(open(value));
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
    } else if (isWanted(value)) extend(level, value, (value + 1) as Value);
  }
  return ends;
}

/** Besides what writes, this takes in whatever involves other lanes, and loads that may wait for them. */
function hasEffect(program: Program, value: Value): boolean {
  const op = program.op(value);
  if (op === Op.Load) return (program.form(value) & Mask.Coherence) !== 0;
  return op === Op.InverseBallot || (op !== Op.Phi && (TRAITS[op] & Trait.Impure) !== 0);
}
