// Scalars that are spilled to the lanes of a VGPR which nothing else writes. Each gets variables of its own, since a
// narrow host lacks the lane. Like a pair of SGPRs, it has two views: its word, and this lane's bit of that.
import type { Value, Variable } from "@shaderlift/ir";
import { type Instruction, inlineInteger, Logic, Opcode, Operand } from "../../isa/index.ts";
import { Mark } from "../code.ts";
import type { Machine } from "../machine.ts";
import { isBelow } from "../translate/bits.ts";
import { applyLogic } from "./mask-logic.ts";
import { VECTOR_COUNT } from "./vectors.ts";
import { WAVE_SIZE } from "./wave.ts";

export interface Spill {
  readonly index: number;
  readonly word: Variable;
  /** It holds only in the lanes of `half`: 0 for the low word of a mask, and 1 for the high. */
  readonly bit: Variable;
  readonly half: number;
  /** The VGPR that it lies in. */
  readonly vector: Variable;
}

const isConstantLane = (lane: Operand): boolean => lane >= Operand.Zero && lane < Operand.Zero + WAVE_SIZE;
const placeOf = (register: Operand, lane: Operand): number =>
  isConstantLane(lane) ? register * WAVE_SIZE + inlineInteger(lane) : -1;

/** Whether a register is the word of a pair that a spill's bit belongs to. */
export const holdsHalf = (register: Operand, { half }: Spill): boolean =>
  (register & 1) === half && register < Operand.Tba;

export class Parked {
  readonly spills: Spill[] = [];
  private readonly byPlace = new Map<number, Spill>();

  constructor(private readonly t: Machine) {
    const { b, code, i } = t;
    const halves = new Map<number, number>();
    const shared = new Uint8Array(Operand.V0 + VECTOR_COUNT);
    for (let address = 0; address < code.length; address += 4) {
      if (!code.has(address, Mark.Seen)) continue;
      const opcode = i.decode(address);
      const count = opcode === Opcode.VMovreld || opcode === Opcode.VMovrelsd ? t.settings.vectorCount : i.dstCount;
      if (opcode === Opcode.VWritelane && isConstantLane(i.src1)) halves.set(placeOf(i.dst, i.src1), i.src0 & 1);
      else for (let index = 0; index < count; index++) shared[i.dst + index] = 1;
    }
    for (const [place, half] of halves) {
      const register = Math.floor(place / WAVE_SIZE);
      if (shared[register] || t.word(register) !== b.zero) continue;
      const vector = (t.vectors.variables + register - Operand.V0) as Variable;
      const spill = { index: this.spills.length, word: b.variable(b.zero), bit: b.variable(b.false), half, vector };
      this.spills.push(spill);
      this.byPlace.set(place, spill);
    }
  }

  /** The spill that an instruction writes or reads, if any. */
  usedBy({ opcode, dst, src0, src1 }: Instruction): Spill | undefined {
    if (opcode !== Opcode.VWritelane && opcode !== Opcode.VReadlane) return undefined;
    return this.byPlace.get(placeOf(opcode === Opcode.VWritelane ? dst : src0, src1));
  }

  write(spill: Spill, source: Operand): void {
    const { t } = this;
    const { b } = t;
    const word = t.word(source);
    b.write(spill.word, word);
    if (t.wave.alone) b.write(spill.bit, holdsHalf(source, spill) ? t.mask(source & ~1) : b.inverseBallot(word, word));
  }

  read(spill: Spill, register: Operand): void {
    const { t } = this;
    const { b } = t;
    const word = b.read(spill.word);
    if (!t.wave.alone || !holdsHalf(register, spill)) t.setWord(register, word);
    else t.scalars.setHalf(register, word, this.merged(spill, b.read(spill.bit), t.mask(register & ~1)));
  }

  /** A pair's lane bit, once one of its words has been read back. */
  merged({ half }: Spill, spilled: Value, other: Value): Value {
    const { b, wave } = this.t;
    const isLow = isBelow(b, wave.lane(), b.int(WAVE_SIZE / 2));
    const inLow = applyLogic(b, Logic.And, half ? other : spilled, isLow);
    return applyLogic(b, Logic.Or, inLow, applyLogic(b, Logic.AndNot, half ? spilled : other, isLow));
  }
}
