// How the lanes of a wave see each other without subgroup instructions.
import type { Builder } from "../../build/builder.ts";
import { lowMask, possibleBits } from "../../build/known-bits.ts";
import type { Variable } from "../../build/variables.ts";
import { AtomicOp, Axis, Denormals, Detail, Op, Scope, Sign, Slot, Space, Type } from "../../opcodes.ts";
import { makeForm } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import { invocationsOf } from "../../program/shader.ts";
import { oneIf } from "../integers.ts";
import { reserveShared } from "../memory/access.ts";

/** Every invocation of the team (a workgroup or a quad) must run each of these together. */
export interface Exchange {
  /** The variables that its methods write. */
  readonly state: readonly Variable[];
  readonly lane: Value;
  /** The wave's low and high word. */
  ballot(condition: Value): readonly [Value, Value];
  shuffle(value: Value, lane: Value): Value;
  anyInTeam(condition: Value): Value;
  /** Waits for the wave's other lanes. */
  wait(): void;
}

const BALLOT_ROUNDS = 3;
/** Differences and sums of four numbers of so many bits are exact in an f32. */
const EXACT_BITS = 22;
const STORE = makeForm(Op.Store, Type.Void, Space.Shared);
const LOAD = makeForm(Op.Load, Type.I32, Space.Shared);

/**
 * Each op costs one barrier, because it takes the next of several areas in turn: by the time that one is used again,
 * everyone has passed a later barrier and so has read it. A ballot's area must also be cleared, which takes a third.
 */
export class WorkgroupExchange implements Exchange {
  readonly state: readonly Variable[];
  readonly lane: Value;
  /** The addresses of the areas for the next three ballots, and the offset of that for the next shuffle. */
  private readonly ballotAreas: readonly Variable[];
  private readonly shuffleArea: Variable;
  private readonly invocations: number;
  /** The invocations, counted as if the last wave were full. */
  private readonly lanes: number;
  private readonly index: Value;
  /** The index of the wave's first lane. */
  private readonly first: Value;
  /** For ballots: the invocation's bit, and the offset in an area of the word that holds it. */
  private bit = NONE;
  private word = NONE;
  private shuffles = -1;
  /** Of the latest shuffle: the value that it stored and where, what it read, and the area that it left for the next. */
  private stored = { value: NONE, area: NONE, read: NONE, next: NONE };

  constructor(
    private readonly b: Builder,
    private readonly waveSize: number,
    needsBallots: boolean,
  ) {
    this.invocations = invocationsOf(b.info);
    this.lanes = Math.ceil(this.invocations / waveSize) * waveSize;
    this.index = b.input(Slot.LocalIndex);
    this.lane = b.and(this.index, b.int(Math.min(waveSize, 1 << (32 - Math.clz32(this.invocations - 1))) - 1));
    this.first = this.lanes === waveSize ? b.zero : b.and(this.index, b.int(-waveSize));
    this.ballotAreas = needsBallots ? this.clearBallots() : [];
    this.shuffleArea = b.variable(b.zero);
    this.state = [...this.ballotAreas, this.shuffleArea];
  }

  private get ballotBytes(): number {
    return this.lanes >> 3;
  }

  private clearBallots(): Variable[] {
    const { b, index, invocations } = this;
    const words = (BALLOT_ROUNDS * this.ballotBytes) >> 2;
    const start = reserveShared(b, 4 * words);
    this.bit = b.shl(b.int(1), index);
    this.word = invocations > 32 ? b.shl(b.shr(index, b.int(5)), b.int(2)) : b.zero;
    for (let first = 0; first < words; first += invocations) {
      const own = b.shl(b.imin(index, b.int(words - first - 1)), b.int(2));
      b.emit(STORE, b.iadd(own, b.int(start + 4 * first)), b.zero);
    }
    this.wait();
    return [0, 1, 2].map((round) => b.variable(b.int(start + round * this.ballotBytes)));
  }

  wait(): void {
    this.b.barrier(Scope.Workgroup);
  }

  ballot(condition: Value): readonly [Value, Value] {
    const { b, invocations, waveSize } = this;
    if (condition === b.false) return [b.zero, b.zero];
    if (condition === b.true) return [this.present(0), this.present(32)];
    const area = this.post(condition, this.word);
    const address = b.iadd(area, waveSize === 32 ? this.word : b.shr(this.first, b.int(3)));
    const low = b.emit(LOAD, address);
    const high = Math.min(invocations, waveSize) > 32 ? b.emit(LOAD, b.iadd(address, b.int(4))) : b.zero;
    this.nextBallotArea();
    return [low, high];
  }

  /** Which of 32 lanes exist, from this one on. Only the last wave can lack some. */
  private present(lane: number): Value {
    const { b, waveSize } = this;
    const last = this.lanes - waveSize;
    const inLast = b.int(lowMask(Math.max(this.invocations - last - lane, 0)));
    return b.select(b.equal(this.first, b.int(last)), inLast, b.int(lane < waveSize ? -1 : 0));
  }

  anyInTeam(condition: Value): Value {
    const { b } = this;
    if (b.isConstant(condition)) return condition;
    const area = this.post(condition, b.zero);
    const any = b.notEqual(b.emit(LOAD, area), b.zero);
    this.nextBallotArea();
    return any;
  }

  shuffle(value: Value, lane: Value): Value {
    const { b } = this;
    if (b.isConstant(value)) return value;
    const { stored } = this;
    const isThere = stored.value === value && stored.next === b.read(this.shuffleArea) && b.isVisible(stored.read);
    const area = isThere ? stored.area : this.store(value);
    const from = b.or(this.first, b.and(lane, b.int(this.waveSize - 1)));
    const read = b.emit(LOAD, b.iadd(b.shl(from, b.int(2)), area));
    if (!isThere) this.stored = { value, area, read, next: b.read(this.shuffleArea) };
    return read;
  }

  /** Puts an invocation's word into the next area for shuffles, waits for everyone else's, and gives its address. */
  private store(value: Value): Value {
    const { b } = this;
    if (this.shuffles < 0) this.shuffles = reserveShared(b, 8 * this.lanes);
    const offset = b.read(this.shuffleArea);
    const area = b.iadd(offset, b.int(this.shuffles));
    b.emit(STORE, b.iadd(b.shl(this.index, b.int(2)), area), value);
    b.write(this.shuffleArea, b.xor(offset, b.int(4 * this.lanes)));
    this.wait();
    return area;
  }

  /** Sets an invocation's bit where the condition holds, and waits for everyone else's. */
  private post(condition: Value, word: Value): Value {
    const { b } = this;
    const area = b.read(this.ballotAreas[0]);
    b.beginIf(condition);
    b.emit(makeForm(Op.Atomic, Type.I32, Space.Shared | AtomicOp.Or), b.iadd(area, word), this.bit);
    b.endIf();
    this.wait();
    return area;
  }

  /** Also clears the area of the ballot before this one. */
  private nextBallotArea(): void {
    const { b, ballotAreas } = this;
    const used = b.read(ballotAreas[0]);
    const previous = b.read(ballotAreas[2]);
    b.emit(STORE, b.iadd(previous, this.word), b.zero);
    b.write(ballotAreas[0], b.read(ballotAreas[1]));
    b.write(ballotAreas[1], previous);
    b.write(ballotAreas[2], used);
  }
}

/** The difference of two small whole numbers is exact, so a fine derivative gives a neighbour's value, in parts if need be. */
export class QuadExchange implements Exchange {
  readonly state = [];
  readonly lane: Value;
  /** 0 in the lanes from which a derivative leads to their neighbours, and 1 in those neighbours. */
  private readonly column: Value;
  private readonly row: Value;

  constructor(private readonly b: Builder) {
    this.column = this.placeAlong(Axis.X, Slot.FragCoord);
    this.row = this.placeAlong(Axis.Y, Slot.FragCoord + 1);
    this.lane = b.or(this.column, b.shl(this.row, b.int(1)));
  }

  /** Whether quads start at even pixels depends on the host's origin, so the derivative has to tell. */
  private placeAlong(axis: Axis, coordinate: number): Value {
    const { b } = this;
    const odd = b.and(this.toWord(b.input(coordinate)), b.int(1));
    const startsOdd = b.shr(b.derivative(b.intToFloat(odd), axis, Detail.Fine), b.int(31));
    // As a choice it is plainly one bit, so what is computed from it can be shuffled in one part.
    return oneIf(b, b.notEqual(odd, startsOdd));
  }

  wait(): void {}

  ballot(condition: Value): readonly [Value, Value] {
    const { b } = this;
    if (b.isConstant(condition)) return [b.int(condition === b.true ? 0xf : 0), b.zero];
    const own = b.intToFloat(b.select(condition, b.shl(b.int(1), this.lane), b.zero));
    const all = this.plusNeighbour(this.plusNeighbour(own, Axis.X, this.column), Axis.Y, this.row);
    return [b.and(this.toWord(all), b.int(0xf)), b.zero];
  }

  private plusNeighbour(own: Value, axis: Axis, place: Value): Value {
    const { b } = this;
    const difference = b.xor(b.derivative(own, axis, Detail.Fine), b.shl(place, b.int(31)));
    return b.fadd(own, b.fadd(own, difference, Denormals.Any), Denormals.Any);
  }

  anyInTeam(condition: Value): Value {
    return this.b.notEqual(this.ballot(condition)[0], this.b.zero);
  }

  shuffle(value: Value, lane: Value): Value {
    const { b } = this;
    const x = b.intToFloat(b.isub(b.bitField(lane, 0, 1), this.column), Sign.Signed);
    const y = b.intToFloat(b.isub(b.bitField(lane, 1, 1), this.row), Sign.Signed);
    if (possibleBits(b, value) >>> EXACT_BITS === 0) return this.shufflePart(value, x, y);
    const high = this.shufflePart(b.bitField(value, 16, 16), x, y);
    return b.or(this.shufflePart(b.bitField(value, 0, 16), x, y), b.shl(high, b.int(16)));
  }

  /** The four values of a quad lie on a bilinear patch, which this follows for so many steps along each axis. */
  private shufflePart(part: Value, x: Value, y: Value): Value {
    const { b } = this;
    const step = (from: Value, steps: Value, slope: Value): Value =>
      b.fadd(from, b.fmul(steps, slope, Denormals.Any), Denormals.Any);
    const own = b.intToFloat(part);
    const alongX = b.derivative(own, Axis.X, Detail.Fine);
    const alongY = step(b.derivative(own, Axis.Y, Detail.Fine), x, b.derivative(alongX, Axis.Y, Detail.Fine));
    return this.toWord(step(step(own, x, alongX), y, alongY));
  }

  private toWord(number: Value): Value {
    return this.b.pure(makeForm(Op.FloatToInt, Type.I32, Sign.Unsigned, Type.F32), number);
  }
}
