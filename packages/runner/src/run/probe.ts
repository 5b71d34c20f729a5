// No API tells whether a multiply-add is fused or what happens to denormals, so one small shader finds out.
import { Builder, type DenormalBehavior, NONE, type Profile, shaderInfo, type Value } from "@shaderlift/ir";
import { f32Bits, f32Value } from "@shaderlift/ir/numbers";
import { AtomicOp, Denormals, Scope, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { drawsFlush } from "./draw-probe.ts";
import { GuestMemory } from "./memory.ts";
import type { Outputs, Workload } from "./workload.ts";

/** Runs a workload with every program emitted for this profile. */
export type RunWith = (profile: Profile, workload: Workload) => Promise<Outputs>;

/** No probe finds these for sure: they depend on the code around an instruction, and one is a crash. */
export const LAVAPIPE_FAULTS = {
  foldsFloats: true,
  losesZeroSigns: true,
  flushesZeroTests: true,
  flushesSelects: true,
  leakyLoops: true,
};

/** Enough to fill the widest subgroup. */
const INVOCATIONS = 128;

/** 1 + e, 1 − e and −1, where e² is lost if the product is rounded. The low words of doubles come first. */
const FUSED_OPERANDS = {
  f16: [[0x3c01], [0x3bfe], [0xbc00]],
  f32: [[0x3f80_0001], [0x3f7f_fffe], [0xbf80_0000]],
  f64: [
    [1, 0x3ff0_0000],
    [0xffff_fffe, 0x3fef_ffff],
    [0, 0xbff0_0000],
  ],
};

const ONE = { f16: [0x3c00], f32: [0x3f80_0000], f64: [0, 0x3ff0_0000] };
const DENORMAL = { f16: [0x100], f32: [0x10_0000], f64: [0, 0x1_0000] };
const TYPES = { f16: Type.F16, f32: Type.F32, f64: Type.F64 };

type FloatName = keyof typeof TYPES;

/** Completes a profile with what a host really does: fusing, denormals, zeros, reciprocals and the width of a subgroup. */
export async function measureProfile(reported: Profile, run: RunWith): Promise<Profile> {
  const probe = new Probe();
  const present = { f16: reported.float16, f32: true, f64: reported.float64 };
  const floats = (["f16", "f32", "f64"] as const).filter((name) => present[name]);
  const fused = new Map(floats.map((name) => [name, probe.fused(name)]));
  const kept = floats.map((name) => probe.denormalsKept(name));
  const tinyProducts = probe.tinyProducts();
  const zeros = probe.zeroOrder();
  const folded = probe.folding();
  const signs = probe.zeroSigns();
  const rounded = reported.float16 ? probe.halfRoundTrip() : undefined;
  const leaks = probe.loopLeaks();
  const reciprocals = probe.reciprocals();
  const lanes = reported.subgroupSize > 0 && reported.subgroupSize <= 64 ? probe.lanes() : undefined;
  // Invocations may not survive this one, so it is last. WGSL cannot say it.
  const survivors = reported.staticUniformity ? undefined : probe.unevenFences();

  // With this profile nothing is emulated, so the host's own instructions run.
  const native = {
    fusedMultiplyAdd: true,
    exactReciprocals: true,
    foldsFloats: false,
    losesZeroSigns: false,
    flushesInGraphics: false,
    flushesZeroTests: false,
    flushesSelects: false,
    leakyLoops: false,
    foldsHalves: false,
    foldsDenormals: false,
    unorderedZeros: false,
    strayLanes: false,
    subgroupSize: 64,
  };
  const runNatively = (workload: Workload): Promise<Outputs> => run({ ...reported, ...native }, workload);
  const results = await probe.run(runNatively);

  const denormals = { ...reported.denormals };
  floats.forEach((name, at) => {
    if (denormals[name] !== "selectable") denormals[name] = behavior(kept[at].map((index) => results[index] !== 0));
  });
  const mayFlush = denormals.f32 !== "keep";
  const unfused = [...fused].filter(([, index]) => results[index] === 0).map(([name]) => name);
  // Computing halves in f32 costs less than emulating every multiply-add.
  const halvesAlone = unfused.length === 1 && unfused[0] === "f16";
  return {
    ...reported,
    float16: reported.float16 && !halvesAlone,
    subgroupSize: lanes === undefined ? reported.subgroupSize : Math.min(results[lanes], reported.subgroupSize),
    fusedMultiplyAdd: unfused.length === 0 || halvesAlone,
    exactReciprocals: reported.exactReciprocals || results[reciprocals] === 0,
    unorderedZeros: reported.unorderedZeros || results[zeros] === 0,
    foldsHalves: rounded !== undefined && results[rounded] !== ONE.f32[0],
    foldsDenormals: reported.foldsDenormals || denormals.f32 === "flush",
    foldsFloats: reported.foldsFloats || results[folded] === 0,
    losesZeroSigns: reported.losesZeroSigns || results[signs] === 0,
    flushesZeroTests: mayFlush && reported.flushesZeroTests === true,
    flushesSelects: mayFlush && reported.flushesSelects === true,
    leakyLoops: reported.leakyLoops || results[leaks] !== 0,
    blockingFences: survivors !== undefined && results[survivors] !== INVOCATIONS,
    denormals,
    flushesInGraphics: !mayFlush && (await drawsFlush(runNatively)),
    flushesProducts: denormals.f32 === "unknown" && results[tinyProducts] === 0,
  };
}

function behavior(kept: readonly boolean[]): DenormalBehavior {
  if (kept.every(Boolean)) return "keep";
  return kept.some(Boolean) ? "unknown" : "flush";
}

/** A shader whose operands come from a buffer, so that no compiler folds them. Each test gives its result's index. */
class Probe {
  private readonly b = new Builder(shaderInfo({ stage: "compute", waveSize: 64, groupSize: [INVOCATIONS, 1, 1] }));
  private readonly input = this.b.resources.buffer({ binding: "storage", source: { kind: "state", block: "input" } });
  private readonly output = this.b.resources.buffer({ binding: "storage", source: { kind: "state", block: "output" } });
  private readonly operands: number[] = [];
  private results = 0;

  /** Not zero if the product is not rounded. */
  fused(name: FloatName): number {
    const [x, y, z] = FUSED_OPERANDS[name].map((words) => this.operand(words));
    // The exact f16 result is a denormal, so scale it up by 2¹⁰.
    const scale = (value: Value): Value =>
      name === "f16" ? this.b.fmul(value, this.operand([0x6400]), Denormals.Any, Type.F16) : value;
    return this.result(this.b.fma(scale(x), y, scale(z), Denormals.Any, TYPES[name]), name);
  }

  /** Each is not zero if one kind of instruction keeps a denormal. */
  denormalsKept(name: FloatName): number[] {
    const { b } = this;
    const [tiny, other, one] = [DENORMAL[name], DENORMAL[name], ONE[name]].map((words) => this.operand(words));
    return [
      b.fadd(tiny, other, Denormals.Any, TYPES[name]),
      b.fmul(tiny, one, Denormals.Any, TYPES[name]),
      b.fma(tiny, one, other, Denormals.Any, TYPES[name]),
      b.fmin(tiny, one, Denormals.Any, TYPES[name]),
      b.fmax(b.fneg(tiny, TYPES[name]), other, Denormals.Any, TYPES[name]),
      b.fsaturate(tiny, Denormals.Any, TYPES[name]),
    ].map((value) => this.result(value, name));
  }

  /** Zero if a multiply and a multiply-add flush the number just below the smallest normal one. */
  tinyProducts(): number {
    const { b } = this;
    const [x, y, z] = [0x80_0000, ONE.f32[0] - 1, 0].map((word) => this.operand([word]));
    return this.result(b.or(b.fmul(x, y, Denormals.Any), b.fma(x, y, z, Denormals.Any)));
  }

  /** Not zero if the minimum of the two zeros is -0 and their maximum +0, in either order. */
  zeroOrder(): number {
    const { b } = this;
    const [minus, plus, otherMinus] = [1 << 31, 0, 1 << 31].map((word) => this.operand([word]));
    const least = b.and(b.fmin(minus, plus, Denormals.Any), b.fmin(plus, otherMinus, Denormals.Any));
    const greatest = b.or(b.fmax(minus, plus, Denormals.Any), b.fmax(plus, otherMinus, Denormals.Any));
    return this.result(b.and(least, b.not(greatest)));
  }

  /** One, if the f32 just above it is rounded on its way through an f16. */
  halfRoundTrip(): number {
    const { b } = this;
    const half = b.fconvert(Type.F16, Type.F32, this.operand([ONE.f32[0] + 1]), Denormals.Any);
    return this.result(b.fconvert(Type.F32, Type.F16, half, Denormals.Any));
  }

  /** Zero if the reciprocals of a spread of divisors, the hardest among them, are all correctly rounded. */
  reciprocals(): number {
    const { b } = this;
    const divisors = Array.from({ length: INVOCATIONS }, (_, at) => 0x3fff_ffff - ((at * 0x4f_1bbd) & 0x7f_ffff));
    const first = this.operands.length;
    this.operands.push(...divisors, ...divisors.map((bits) => f32Bits(1 / f32Value(bits))));
    const own = (start: number): Value =>
      b.load(Space.Buffer, b.shl(b.iadd(b.input(Slot.LocalIndex), b.int(start)), b.int(2)), this.input);
    return this.ever(b.notEqual(b.fdiv(b.float(1), own(first), Denormals.Any), own(first + INVOCATIONS)));
  }

  /** Not zero if -0 + 0 is +0, -1 × 0 is -0 and ∞ − ∞ is NaN, with the zeros as constants. */
  folding(): number {
    const { b } = this;
    const [minusZero, minusOne, infinity] = [-0, -1, Infinity].map((value) => this.operand([f32Bits(value)]));
    const sum = b.equal(b.fadd(minusZero, b.zero, Denormals.Any), b.zero);
    const product = b.notEqual(b.fmul(minusOne, b.zero, Denormals.Any), b.zero);
    const difference = b.notEqual(b.fsub(infinity, infinity, Denormals.Any), b.zero);
    return this.result(b.select(b.and(b.and(sum, product), difference), b.int(1), b.zero));
  }

  /** Not zero if max(-1, -0) is -0 with that as a constant, and -0 saturates to +0. */
  zeroSigns(): number {
    const { b } = this;
    const greater = b.fmax(this.operand([f32Bits(-1)]), b.float(-0), Denormals.Any);
    return this.result(b.and(greater, b.not(b.fsaturate(b.fneg(this.operand([0])), Denormals.Any))));
  }

  /** Not zero if, after lanes leave a loop at different turns, any has a wrong value from before its last turn. */
  loopLeaks(): number {
    const { b } = this;
    const turns = b.and(b.input(Slot.LocalIndex), b.int(3));
    const [left, odd, even] = [turns, this.operand([1]), b.zero].map((value) => b.variable(value));
    b.beginLoop([left, odd, even]);
    b.write(even, b.shl(b.read(odd), b.int(1)));
    b.write(odd, b.iadd(b.read(even), b.int(1)));
    b.write(left, b.isub(b.read(left), b.int(1)));
    b.breakIf(b.equal(b.read(left), b.int(-1)));
    b.endLoop();
    return this.ever(b.notEqual(b.read(even), b.isub(b.shl(b.int(4), turns), b.int(2))));
  }

  /** How many lanes answer a ballot. */
  lanes(): number {
    const { b } = this;
    const always = b.notEqual(b.input(Slot.LocalIndex), this.operand([-1]));
    return this.result(b.iadd(b.bitCount(b.ballot(always, 0)), b.bitCount(b.ballot(always, 1))));
  }

  /** How many invocations finish if the later ones meet more fences. */
  unevenFences(): number {
    const { b } = this;
    const left = b.variable(b.shr(b.input(Slot.LocalIndex), b.int(4)));
    b.beginLoop([left]);
    b.breakIf(b.equal(b.read(left), b.zero));
    b.fence(Scope.Workgroup);
    b.write(left, b.isub(b.read(left), b.int(1)));
    b.endLoop();
    b.atomic(Space.Buffer | AtomicOp.Add, Type.I32, b.int(4 * this.results), b.int(1), NONE, this.output);
    return this.results++;
  }

  async run(run: (workload: Workload) => Promise<Outputs>): Promise<Uint32Array> {
    const results = new Uint32Array(this.results);
    const input = Uint32Array.from(this.operands);
    const state = { block: (name: string) => new Uint8Array((name === "input" ? input : results).buffer) };
    const stage = { program: this.b.finish(), state, image: () => undefined };
    await run({ kind: "compute", stages: [stage], memory: new GuestMemory([]), groups: [1, 1, 1] });
    return results;
  }

  private operand(words: readonly number[]): Value {
    const { b } = this;
    const [low, high] = words.map((word) =>
      b.load(Space.Buffer, b.int(4 * (this.operands.push(word) - 1)), this.input),
    );
    return high === undefined ? low : b.pack(low, high);
  }

  /** A result that is not zero if the condition holds in any invocation. */
  private ever(condition: Value): number {
    this.b.beginIf(condition);
    const index = this.result(this.b.int(1));
    this.b.endIf();
    return index;
  }

  private result(value: Value, name?: FloatName): number {
    const { b } = this;
    b.store(Space.Buffer, b.int(4 * this.results), name === "f64" ? b.high(value) : value, this.output);
    return this.results++;
  }
}
