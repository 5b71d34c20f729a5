// Proves that a lane may leave a vote out. A branch on "any lane in this mask" drags along the lanes that are not in it.
// Such a lane is followed down every path that the others could force on it. If it has no effect on memory or on a vote
// before it arrives where it would have gone alone, the detour changed only some registers, which are then in doubt.
import { type Builder, Facts, NONE, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { BranchIf, Data, Encoding, type Instruction, Logic, Opcode, Operand, Trait, widthOf } from "../../isa/index.ts";
import { type Code, Mark, obeysExec } from "../code.ts";
import type { Machine } from "../machine.ts";
import { applyLogic } from "./mask-logic.ts";
import { NeedlessWork } from "./needless.ts";
import { holdsHalf, type Spill } from "./parked.ts";
import { Scalar } from "./scalars.ts";
import { VECTOR_COUNT } from "./vectors.ts";

/** A lane's bit of each pair and of the mask behind SCC, a bit for each word written and pair read, and each spill's. */
type State = number[];
const SCC = Scalar.Scc - Scalar.Masks;
const EXEC = Scalar.Exec - Scalar.Masks;
const WRITTEN = SCC + 1;
const READ = WRITTEN + 4;
/** The flags that the lane may have set for the others, who were translated as if it were not among them. */
const SWAYED = READ + 2;
const SPILLS = SWAYED + 1;
const UNKNOWN = NONE;
const UNCHANGED = -1 as Value;
const AT_THE_VOTE: State = [...Array<number>(SCC).fill(UNCHANGED), UNKNOWN, 0, 0, 0, 0, 0, 0, 0];

enum Swayed {
  Scc = 1,
  Vcc = 2,
}

const MAX_TRAIL = 8;
const MAX_CASES = 3;
/** How many instructions all proofs may visit, for each in the shader. */
const EFFORT = 256;
const END = -1;

/** Variables, by their `Scalar` number, that a detour may have changed. */
export interface Doubts {
  /** On leaving the vote. */
  readonly now: number[];
  /** At the end of a later block: its address, then a variable. */
  readonly later: number[];
}

export class IdleProof {
  private readonly facts: Facts;
  private effort: number;
  /** The lane bit whose value would have to be known to get further. */
  private undecided: Value = NONE;
  private work = new NeedlessWork();

  private readonly b: Builder;
  private readonly code: Code;
  private readonly spills: readonly Spill[];
  private readonly atTheVote: State;

  constructor(private readonly t: Machine) {
    this.b = t.b;
    this.code = t.code;
    this.spills = t.parked?.spills ?? [];
    this.atTheVote = t.parked ? AT_THE_VOTE.concat(this.spills.map(() => UNCHANGED)) : AT_THE_VOTE;
    this.facts = new Facts(t.b);
    this.effort = EFFORT * t.code.instructionCount;
  }

  /** For a lane in which `absent` is false. It moves the code's cursor. */
  prove(absent: Value, ifAny: number, ifNone: number): Doubts | undefined {
    const doubts: Doubts = { now: [Scalar.Scc], later: [] };
    this.facts.size = 0;
    this.facts.add(absent, false);
    return absent === this.b.true || this.proveCases(ifAny, ifNone, doubts, MAX_CASES) ? doubts : undefined;
  }

  private proveCases(ifAny: number, ifNone: number, doubts: Doubts, depth: number): boolean {
    const { facts } = this;
    const { length: now } = doubts.now;
    const { length: later } = doubts.later;
    this.undecided = NONE;
    if (this.explore(ifAny, this.trail(ifNone), doubts)) return true;
    const { undecided } = this;
    const { size } = facts;
    if (depth === 0 || undecided === NONE) return false;
    doubts.now.length = now;
    doubts.later.length = later;
    return [true, false].every((holds) => {
      facts.size = size;
      facts.add(undecided, holds);
      return this.proveCases(ifAny, ifNone, doubts, depth - 1);
    });
  }

  /** The blocks that the lane enters when alone, up to the first in which it has work or a choice. */
  private trail(start: number): Map<number, State> {
    const { b, code } = this;
    const trail = new Map<number, State>();
    const state = this.atTheVote.slice();
    for (let address = start; trail.size < MAX_TRAIL && !trail.has(address); ) {
      trail.set(address, state.slice());
      if (address === END || !this.run(address, state, false)) break;
      const any = this.voteOf(state);
      if (any !== b.true && any !== b.false) {
        this.undecided ||= any;
        break;
      }
      address = successor(code.cursor, any === b.true);
    }
    return trail;
  }

  private explore(start: number, trail: ReadonlyMap<number, State>, doubts: Doubts): boolean {
    const { b, code } = this;
    const states = new Map([[start, this.atTheVote]]);
    const waiting = [start];
    this.work = new NeedlessWork();
    const arrive = (address: number, state: State): void => {
      const known = states.get(address);
      const joined = known ? this.join(known, state) : state;
      if (joined === known) return;
      states.set(address, joined);
      if (waiting.includes(address)) return;
      // The lowest address goes first, which is nearly the order in which blocks run.
      let at = waiting.length;
      for (; at > 0 && waiting[at - 1] < address; at--) waiting[at] = waiting[at - 1];
      waiting[at] = address;
    };
    for (let address = waiting.pop(); address !== undefined; address = waiting.pop()) {
      if (trail.has(address)) continue;
      const state = (states.get(address) as State).slice();
      if (address === END || !this.run(address, state, true)) return false;
      const any = this.voteOf(state);
      const { cursor } = code;
      if (state[SWAYED] & flagTested(cursor)) return false;
      arrive(successor(cursor, true), state);
      if (any !== b.true) arrive(successor(cursor, false), state);
    }
    if (!this.work.isHarmless) return false;
    const { scalars, vectors } = this.t;
    for (const register of this.work.changed) {
      if (register < VECTOR_COUNT) doubts.now.push(vectors.variables + register - scalars.variables);
    }
    let before = END;
    for (const [address, alone] of trail) {
      const dragged = states.get(address);
      if (dragged && address !== END) this.compare(alone, dragged, before, doubts);
      before = address;
    }
    return true;
  }

  private join(known: State, other: State): State {
    let joined = known;
    for (let at = 0; at < known.length; at++) {
      if (known[at] === other[at]) continue;
      const isSet = at >= WRITTEN && at < SPILLS;
      const agree = at < WRITTEN && this.bit(known, at) === this.bit(other, at);
      const value = isSet ? known[at] | other[at] : agree ? known[at] : UNKNOWN;
      if (value === known[at]) continue;
      if (joined === known) joined = known.slice();
      joined[at] = value;
    }
    return joined;
  }

  /** `before` is the block that leads the lone lane to where the two meet. */
  private compare(alone: State, dragged: State, before: number, { now, later }: Doubts): void {
    for (let pair = 0; pair < SCC; pair++) {
      if (alone[pair] === UNCHANGED && dragged[pair] === UNCHANGED) continue;
      const bit = this.bit(alone, pair);
      const usedOnTheWay = alone[pair] !== UNCHANGED || (alone[READ + (pair >> 5)] & (1 << pair)) !== 0;
      const doubted = usedOnTheWay ? later : now;
      const doubt = (variable: number): number =>
        usedOnTheWay ? doubted.push(before, variable) : doubted.push(variable);
      if (bit === UNKNOWN || bit !== this.bit(dragged, pair)) doubt(Scalar.Masks + pair);
      for (let word = 2 * pair; word < 2 * pair + 2 && pair !== EXEC; word++) {
        if (isWritten(alone, word) || isWritten(dragged, word)) doubt(word);
      }
    }
    const { variables } = this.t.scalars;
    for (const { index, word, bit, vector } of this.spills) {
      if (dragged[SPILLS + index] !== UNCHANGED) now.push(word - variables, bit - variables, vector - variables);
    }
  }

  private bit(state: State, pair: number): Value {
    const value = state[pair] === UNCHANGED ? this.t.scalars.read(Scalar.Masks + pair) : (state[pair] as Value);
    return value === UNKNOWN || this.b.isConstant(value) ? value : this.facts.decide(value);
  }

  /** The lane's bit of the mask that the instruction at the cursor branches on. It is true if there is no choice. */
  private voteOf(state: State): Value {
    const { opcode, definition } = this.code.cursor;
    const { variant } = definition;
    if (opcode !== Opcode.SBranch || variant === BranchIf.Always || variant === BranchIf.Debugged) return this.b.true;
    return this.bit(state, variant <= BranchIf.Scc1 ? SCC : variant <= BranchIf.Vccnz ? Operand.Vcc >> 1 : EXEC);
  }

  /** Runs a block, if the lane is idle all through it. The cursor stays on its last instruction. */
  private run(start: number, state: State, isDragged: boolean): boolean {
    const { b, code } = this;
    const i = code.cursor;
    let exec = this.bit(state, EXEC);
    for (let address = start; --this.effort > 0; address = i.next) {
      const opcode = i.decode(address);
      const spill = this.t.parked?.usedBy(i);
      if (spill) {
        if (!isDragged || !this.moveSpill(i, spill, state)) return false;
      } else if (readsScc(i) && state[SWAYED] & Swayed.Scc) return false;
      else if (obeysExec(i)) {
        if (exec !== b.true && exec !== b.false) {
          this.undecided ||= exec;
          return false;
        }
        if (exec === b.true ? !isDragged || !this.runActive(i, state) : !this.runIdle(i, state)) return false;
        if (i.has(Trait.WritesExec)) exec = this.bit(state, EXEC);
      } else if (opcode === Opcode.SMovreld || opcode === Opcode.SSetreg || opcode === Opcode.SSetvskip) return false;
      else if (opcode > Opcode.SBranch && opcode < Opcode.SLoad && opcode !== Opcode.SGetpc) return false;
      else if (i.encoding <= Encoding.Smrd && i.encoding !== Encoding.Sopp) {
        this.scalar(i, state);
        exec = this.bit(state, EXEC);
      }
      if (code.has(address, Mark.Jump) || code.has(i.next, Mark.Target)) return opcode !== Opcode.Invalid;
    }
    return false;
  }

  private runIdle(i: Instruction, state: State): boolean {
    const { b } = this;
    const compares = i.opcode === Opcode.VCmp || i.opcode === Opcode.VCmpClass;
    this.work.skip();
    if (i.has(Trait.CarryOut)) set(state, i.sdst, 2, b.false);
    if (compares) set(state, i.dst, 2, b.false);
    return compares || !(i.has(Trait.ScalarResult) || i.opcode === Opcode.VWritelane);
  }

  private runActive(i: Instruction, state: State): boolean {
    const { b } = this;
    const picks = i.opcode === Opcode.VCndmask ? this.operand(i.src2, state) : UNKNOWN;
    if (!this.work.run(i, picks === b.true || (picks === b.false ? false : undefined))) return false;
    if (!i.has(Trait.CarryOut | Trait.ScalarResult)) return true;
    const mask = i.has(Trait.CarryOut) ? i.sdst : i.dst;
    set(state, mask, 2, UNKNOWN);
    if (mask === Operand.Vcc) state[SWAYED] |= Swayed.Vcc;
    if (i.has(Trait.WritesExec)) state[EXEC] = UNKNOWN;
    return true;
  }

  /** Spills ignore EXEC. */
  private moveSpill({ opcode, dst, src0 }: Instruction, spill: Spill, state: State): boolean {
    const { b, t } = this;
    const at = SPILLS + spill.index;
    if (opcode === Opcode.VWritelane) {
      state[at] = holdsHalf(src0, spill) ? this.operand(src0 & ~1, state) : UNKNOWN;
      return true;
    }
    if (dst >= Operand.Tba) return false;
    const spilled = state[at] === UNCHANGED ? b.read(spill.bit) : (state[at] as Value);
    const other = this.operand(dst & ~1, state);
    set(state, dst, 1, UNKNOWN);
    if (t.parked && spilled !== UNKNOWN && holdsHalf(dst, spill)) {
      state[dst >> 1] = t.parked.merged(spill, spilled, other || t.wave.unknownBit());
    }
    return true;
  }

  private scalar(i: Instruction, state: State): void {
    const { b } = this;
    const { opcode, definition } = i;
    let bit = UNKNOWN;
    if (widthOf(definition.dst) === 64 && definition.src0 === Data.B64) {
      const x = this.operand(i.src0, state);
      const exec = this.bit(state, EXEC);
      if (opcode === Opcode.SMov) bit = x;
      else if (opcode === Opcode.SNot) bit = this.logic(Logic.Xor, x, b.true);
      else if (opcode === Opcode.SLogic) bit = this.logic(definition.variant, x, this.operand(i.src1, state));
      else if (opcode === Opcode.SSaveexec) {
        set(state, i.dst, 2, exec);
        state[EXEC] = state[SCC] = this.logic(definition.variant, x, exec);
        return;
      }
    }
    set(state, i.dst, i.dstCount, bit);
    if (opcode !== Opcode.SMov && i.encoding !== Encoding.Smrd) state[SCC] = bit;
    if (opcode === Opcode.SLogic || opcode === Opcode.SCmp) {
      const flags =
        Swayed.Scc | (opcode === Opcode.SLogic && i.dst === Operand.Vcc && i.dstCount === 2 ? Swayed.Vcc : 0);
      const sways = opcode === Opcode.SLogic && bit !== b.false && narrowsExec(i);
      state[SWAYED] = sways ? state[SWAYED] | flags : state[SWAYED] & ~flags;
    }
    if (opcode === Opcode.SMov && this.restores(i)) state[WRITTEN + (i.dst >> 5)] &= ~(1 << i.dst);
  }

  /** Whether a move puts back the literal that its register held at the vote, as compilers do when short of them. */
  private restores({ dst, src0, literal, definition }: Instruction): boolean {
    const { b, t } = this;
    if (src0 !== Operand.Literal || widthOf(definition.dst) !== 32 || dst >= Operand.Tba) return false;
    const held = t.scalars.read(dst);
    if (b.isConstant(held)) return b.word(held) === literal;
    let first = held;
    while (isOpenLoopPhi(b, first)) first = b.listed(first, 0);
    if (b.isConstant(first) && b.word(first) === literal) t.job.guesses.restored.set(dst, literal);
    return false;
  }

  private operand(operand: Operand, state: State): Value {
    if (operand <= Operand.ExecHi) {
      const pair = operand >> 1;
      state[READ + (pair >> 5)] |= 1 << pair;
      return operand & 1 ? UNKNOWN : this.bit(state, pair);
    }
    return operand === Operand.Zero || operand === Operand.MinusOne ? this.b.bool(operand !== Operand.Zero) : UNKNOWN;
  }

  private logic(logic: Logic, x: Value, y: Value): Value {
    const { b } = this;
    if (x !== UNKNOWN && y !== UNKNOWN) return applyLogic(b, logic, x, y);
    if (x === y) return UNKNOWN;
    const ifClear = applyLogic(b, logic, x || b.false, y || b.false);
    return ifClear === applyLogic(b, logic, x || b.true, y || b.true) ? ifClear : UNKNOWN;
  }
}

function set(state: State, first: number, count: number, bit: Value): void {
  for (let word = first; word < first + count && word < Scalar.Words; word++) {
    state[word >> 1] = first & 1 ? UNKNOWN : bit;
    state[WRITTEN + (word >> 5)] |= 1 << word;
  }
}

function narrowsExec({ src0, src1, definition: { variant } }: Instruction): boolean {
  if (variant === Logic.And) return src0 === Operand.Exec || src1 === Operand.Exec;
  return variant === Logic.AndNot && src0 === Operand.Exec;
}

function readsScc({ opcode, src0, src1, src2 }: Instruction): boolean {
  if (opcode === Opcode.SCmov || opcode === Opcode.SCselect || opcode === Opcode.SAddc || opcode === Opcode.SSubb)
    return true;
  return src0 === Operand.Scc || src1 === Operand.Scc || src2 === Operand.Scc;
}

function flagTested({ opcode, definition: { variant } }: Instruction): number {
  if (opcode !== Opcode.SBranch || variant === BranchIf.Always || variant > BranchIf.Vccnz) return 0;
  return variant <= BranchIf.Scc1 ? Swayed.Scc : Swayed.Vcc;
}

export function isOpenLoopPhi(b: Builder, value: Value): boolean {
  return b.op(value) === Op.Phi && b.listed(value, 1) === NONE && b.isLoopPhi(value);
}

function isWritten(state: State, word: number): boolean {
  return (state[WRITTEN + (word >> 5)] & (1 << word)) !== 0;
}

/** Whether a conditional branch is taken when its flag is set or its mask has a lane. */
export function branchesIfAny(variant: BranchIf): boolean {
  return variant === BranchIf.Scc1 || variant === BranchIf.Vccnz || variant === BranchIf.Execnz;
}

function successor(i: Instruction, any: boolean): number {
  const { variant } = i.definition;
  if (i.opcode === Opcode.SEndpgm) return END;
  if (i.opcode !== Opcode.SBranch || variant === BranchIf.Debugged) return i.next;
  return variant === BranchIf.Always || branchesIfAny(variant) === any ? i.target : i.next;
}
