import { type Form, isWide, NONE, type Value } from "@shaderlift/ir";
import { Mask, Op, Scope } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine/machine.ts";
import { type Step, type Wave, WaveState } from "../machine/wave.ts";

/** The constructs that are open while steps are made, innermost last. */
export interface Nesting {
  /** Ifs and switches. `arm` is -1 before a switch's first case. */
  readonly branches: { readonly closer: Value; arm: number }[];
  readonly loops: Value[];
}

/** One way into the phis that follow a marker. */
class Edge {
  /** Where lanes go on. */
  readonly target: Value;
  /** For each word to copy: where to, where from, and the distance between lanes. */
  private readonly moves: number[] = [];
  /** Each phi and its operand. */
  private readonly pairs: Value[] = [];
  private readonly held: Int32Array;

  constructor({ program, layout }: Machine, marker: Value, edge: number) {
    this.target = program.endOfPhis(marker);
    for (let phi = (marker + 1) as Value; phi < this.target; phi++) {
      const operand = program.listed(phi, edge);
      if (operand === NONE) continue;
      const words = isWide(program.type(phi)) ? 2 : 1;
      for (let word = 0; word < words; word++) this.moves.push(layout.at[phi] + word, layout.at[operand] + word, words);
      this.pairs.push(phi, operand);
    }
    this.held = new Int32Array(this.moves.length);
  }

  /** Reads every operand before it writes a phi, since the phis of a loop may feed one another. */
  take(wave: Wave, lane: number): void {
    const { moves, held, pairs } = this;
    const { words, taint } = wave;
    for (let at = 0; at < moves.length; at += 3) held[at] = words[moves[at + 1] + lane * moves[at + 2]];
    for (let at = 0; at < moves.length; at += 3) words[moves[at] + lane * moves[at + 2]] = held[at];
    wave.park(lane, this.target);
    if (!taint) return;
    const { width } = wave.machine;
    for (let at = 0; at < pairs.length; at += 2) held[at] = taint[pairs[at + 1] * width + lane];
    for (let at = 0; at < pairs.length; at += 2) taint[pairs[at] * width + lane] = held[at];
  }
}

function edgeStep(edge: Edge): Step {
  return (wave) => {
    for (let index = 0; index < wave.count; index++) edge.take(wave, wave.lanes[index]);
    wave.resume();
  };
}

export function ifStep(machine: Machine, marker: Value, { branches }: Nesting): Step {
  const { program, layout } = machine;
  branches.push({ closer: program.closingMarker(marker), arm: 0 });
  const condition = layout.at[program.a(marker)];
  const next = program.nextMarker(marker);
  // No phis follow an `Else`, so the edge then only leads into its arm.
  const otherwise = new Edge(machine, next, 1);
  return (wave) => {
    for (let index = 0; index < wave.count; index++) {
      const lane = wave.lanes[index];
      if (wave.words[condition + lane]) wave.park(lane, wave.position);
      else otherwise.take(wave, lane);
    }
    wave.resume();
  };
}

export function switchStep({ program, layout }: Machine, marker: Value, { branches }: Nesting): Step {
  branches.push({ closer: program.closingMarker(marker), arm: -1 });
  const selector = layout.at[program.a(marker)];
  const arms = new Map<number, Value>();
  let lastArm = NONE;
  for (let at = program.nextMarker(marker); program.op(at) === Op.Case; at = program.nextMarker(at)) {
    lastArm = (at + 1) as Value;
    for (const literal of program.caseValues(at)) if (!arms.has(literal)) arms.set(literal, lastArm);
  }
  return (wave) => {
    for (let index = 0; index < wave.count; index++) {
      const lane = wave.lanes[index];
      wave.park(lane, arms.get(wave.words[selector + lane]) ?? lastArm);
    }
    wave.resume();
  };
}

/** Lanes reach a later marker of an if or a switch only from the end of the arm before it. */
export function endArmStep(machine: Machine, marker: Value, { branches }: Nesting): Step {
  const branch = branches[branches.length - 1];
  if (marker === branch.closer) branches.pop();
  return edgeStep(new Edge(machine, branch.closer, Math.max(branch.arm++, 0)));
}

export function loopStep(machine: Machine, marker: Value, { loops }: Nesting): Step {
  loops.push(marker);
  return edgeStep(new Edge(machine, marker, 0));
}

export function breakStep(machine: Machine, value: Value, { loops }: Nesting): Step {
  const { program } = machine;
  return edgeStep(new Edge(machine, program.nextMarker(loops[loops.length - 1]), program.immediate(value)));
}

export function endLoopStep(machine: Machine, marker: Value, { loops }: Nesting): Step {
  loops.pop();
  return edgeStep(new Edge(machine, machine.program.nextMarker(marker), 1));
}

export const returnStep: Step = (wave) => {
  for (let index = 0; index < wave.count; index++) wave.end(wave.lanes[index]);
  wave.resume();
};

/** A wave arrives when any of its lanes does, as on the guests. Its own lanes are always in step. */
export function barrierStep(form: Form): Step | undefined {
  if ((form & Mask.Scope) === Scope.Wave) return undefined;
  return (wave) => {
    wave.state = WaveState.AtBarrier;
  };
}
