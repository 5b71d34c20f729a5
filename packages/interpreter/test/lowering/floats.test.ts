import {
  type Builder,
  DESKTOP,
  type Form,
  formName,
  isFloat,
  lower,
  makeForm,
  OPS,
  opOf,
  type Profile,
  type Program,
  Rewriter,
  sourceOf,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { declaredDenormals, evaluatorOf } from "@shaderlift/ir/backend";
import { FloatFormat, f32Bits } from "@shaderlift/ir/numbers";
import { Compare, Denormals, Op, Rounding, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, bytesOf, count, type Random, seeded } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";
import { apply, edgyBits, invocation, kernel, profileWith, run, storage } from "./harness.ts";

const ROWS = Number(process.env.LOWERING_ROWS ?? 256);
const FLOATS = [Type.F16, Type.F32, Type.F64];
const ROUNDINGS = [Rounding.Nearest, Rounding.Down, Rounding.Up, Rounding.Zero];
const DENORMALS = [Denormals.Keep, Denormals.Flush];
const ROUNDED = ROUNDINGS.flatMap((rounding) => DENORMALS.map((denormals) => rounding | denormals));
const WIDTHS: Record<number, readonly number[]> = { [Type.F16]: [5, 10], [Type.F32]: [8, 23], [Type.F64]: [11, 52] };

const all = (behavior: Profile["denormals"]["f32"]): Profile["denormals"] => ({
  f16: behavior,
  f32: behavior,
  f64: behavior,
});

const HOSTS: Record<string, Profile> = {
  "lets the module choose": profileWith({}),
  "keeps and does not fuse": profileWith({ denormals: all("keep"), fusedMultiplyAdd: false }),
  flushes: profileWith({ denormals: all("flush") }),
  "has only f32, and promises nothing": profileWith({
    denormals: all("unknown"),
    fusedMultiplyAdd: false,
    float16: false,
    float64: false,
    int64: false,
  }),
  "has no f16": profileWith({ denormals: all("unknown"), float16: false }),
};

function formsOf(type: Type): Form[] {
  const each = (ops: Op[], modes: number[]): Form[] =>
    ops.flatMap((op) => modes.map((mode) => makeForm(op, type, mode)));
  const approximate =
    type === Type.F16
      ? []
      : [Op.FDiv, Op.Sqrt, Op.Rsq, ...(type === Type.F32 ? [Op.Exp2, Op.Log2, Op.Sin, Op.Cos] : [])];
  return [
    ...each([Op.FAdd, Op.FSub, Op.FMul, Op.Fma, Op.FRound], ROUNDED),
    ...each([Op.FMin, Op.FMax, Op.FSaturate, ...approximate], DENORMALS),
    ...each([Op.FNeg, Op.FAbs], [0]),
    ...[Compare.Lt, Compare.Eq, Compare.GeU, Compare.NeU, Compare.Ordered, Compare.Unordered].flatMap((comparison) =>
      DENORMALS.map((denormals) => makeForm(Op.FCompare, Type.Bool, comparison | denormals, type)),
    ),
    ...FLOATS.filter((from) => from !== type).flatMap((from) =>
      (from < type ? DENORMALS : ROUNDED).map((mode) => makeForm(Op.FConvert, type, mode, from)),
    ),
    ...[Type.I32, Type.I64].flatMap((from) =>
      ROUNDINGS.flatMap((rounding) =>
        [Sign.Unsigned, Sign.Signed].map((sign) => makeForm(Op.IntToFloat, type, rounding | sign, from)),
      ),
    ),
  ];
}

/** Exponents gather where results are denormal, overflow, or do either in a narrower type. */
function edgyFloat(random: Random, type: Type): bigint {
  const [exponentBits, fractionBits] = WIDTHS[type];
  const top = 2 ** exponentBits - 1;
  const bias = top >> 1;
  const centres = [
    0,
    0,
    fractionBits,
    bias >> 1,
    bias,
    bias,
    bias - 14,
    bias - 24,
    bias + 15,
    bias - 126,
    bias - 149,
    bias + 7,
    bias + 127,
    top,
    random(top),
  ];
  const field = Math.min(Math.max(centres[random(centres.length)] + random(5) - 2, 0), top);
  return (BigInt((random(2) << exponentBits) | field) << BigInt(fractionBits)) | edgyBits(random, fractionBits);
}

/** Operands whose product, or first one, rounds to the smallest normal number of the result's type, or nearly. */
function besideSmallestNormal(form: Form, random: Random): bigint[] {
  const [exponentBits, fractionBits] = WIDTHS[sourceOf(form)].map(BigInt);
  const bias = (bits: bigint): bigint => (1n << (bits - 1n)) - 1n;
  const sign = BigInt(random(2)) << (exponentBits + fractionBits);
  if (opOf(form) === Op.FConvert && typeOf(form) < sourceOf(form)) {
    const [narrowExponent, narrowFraction] = WIDTHS[typeOf(form)].map(BigInt);
    const below = (BigInt(random(6)) << (fractionBits - narrowFraction - 2n)) + BigInt(random(3) - 1);
    return [sign | (((bias(exponentBits) - bias(narrowExponent) + 1n) << fractionBits) - below), 0n, 0n];
  }
  const step = BigInt(random(2 ** (Number(fractionBits / 2n) + 1)));
  return [sign | (1n << fractionBits) | step, (bias(exponentBits) << fractionBits) - 2n * step - BigInt(random(2)), 0n];
}

function operandsFor(form: Form, random: Random): bigint[] {
  const type = sourceOf(form);
  if (!isFloat(type)) return [edgyBits(random, type === Type.I64 ? 64 : 32), 0n, 0n];
  const row = [0, 1, 2].map(() => edgyFloat(random, type));
  const sign = 1n << BigInt(WIDTHS[type][0] + WIDTHS[type][1]);
  const bits = (value: bigint): bigint | number => (type === Type.F64 ? value : Number(value) | 0);
  const product =
    BigInt.asUintN(
      64,
      BigInt((evaluatorOf(makeForm(Op.FMul, type)) ?? expect.unreachable())(bits(row[0]), bits(row[1]), 0)),
    ) %
    (2n * sign);
  if (random(8) === 0) return besideSmallestNormal(form, random);
  // Operands that nearly cancel.
  if (random(4) === 0) row[2] = product ^ sign ^ BigInt(random(3));
  else if (random(6) === 0) row[1] = row[0] ^ (sign * BigInt(random(2))) ^ BigInt(random(3));
  return row;
}

function agree(form: Form, wanted: bigint, found: bigint): boolean {
  if (wanted === found) return true;
  const type = typeOf(form);
  if (!isFloat(type)) return false;
  const read = (bits: bigint): number => new FloatFormat(type, 0).read(type === Type.F64 ? bits : Number(bits) | 0);
  if (Number.isNaN(read(wanted))) return Number.isNaN(read(found));
  return OPS[opOf(form)].approximate === true && (wanted - found) ** 2n <= 1n;
}

describe.each(Object.entries(HOSTS))("floats on a host that %s", (_, profile) => {
  it.each(FLOATS.filter((type) => type !== Type.F64 || profile.float64))("are exact for type %i", (type) => {
    const random = seeded(type);
    const wrong: string[] = [];
    for (const form of formsOf(type)) {
      if (sourceOf(form) === Type.F64 && !profile.float64) continue;
      const rows = Array.from({ length: ROWS }, () => operandsFor(form, random));
      const wanted = apply(form, rows);
      const found = apply(form, rows, profile);
      const at = rows.findIndex((_, index) => !agree(form, wanted[index], found[index]));
      const hex = (values: bigint[]): string => values.map((value) => value.toString(16)).join(" ");
      if (at >= 0) wrong.push(`${formName(form)} ${hex(rows[at])}: ${hex([found[at]])}, not ${hex([wanted[at]])}`);
    }
    expect(wrong).toEqual([]);
  });
});

function chain(modes: number[]) {
  const b = kernel();
  let value = b.load(Space.Buffer, b.zero, storage(b, "in"));
  for (const mode of modes) value = b.fmul(value, b.float(3), mode);
  b.store(Space.Buffer, b.zero, value, storage(b, "out"));
  return b.finish();
}

const INEXACT = profileWith({ exactReciprocals: false });

/** Makes every division and root one or two ulp too large or too small. */
class OffBy extends Rewriter {
  constructor(
    source: Program,
    private readonly ulps: number,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const op = this.source.op(value);
    return op === Op.FDiv || op === Op.Sqrt ? this.b.iadd(this.copy(value), this.b.int(this.ulps)) : this.copy(value);
  }
}

describe("a square root", () => {
  function roots(step: number): Program {
    const b = kernel();
    const own = b.shl(invocation(b), b.int(2));
    const root = b.fmath(Op.Sqrt, b.load(Space.Buffer, own, storage(b, "in")), Denormals.Flush);
    b.store(Space.Buffer, own, b.iadd(root, b.int(step)), storage(b, "out"));
    return b.finish();
  }

  it.each([-2, 2])("whose neighbour is tried comes within one ulp from %i", (ulps) => {
    const random = seeded(1);
    const squares = Array.from({ length: 64 }, () => 1 + random(2 ** 24));
    const onHost = new OffBy(lower(roots(1), INEXACT), ulps).run();
    const { out } = run(onHost, { in: bytesOf(squares.map(f32Bits)), out: new Uint8Array(256) }, 2);
    const errors = asWords(out).map((above, at) => Math.abs(above - 1 - f32Bits(Math.sqrt(squares[at]))));
    expect(Math.max(...errors)).toBeLessThanOrEqual(1);
  });

  it("that is only stored is left alone", () => {
    const program = roots(0);
    expect(lower(program, INEXACT)).toBe(program);
  });
});

describe("a reciprocal", () => {
  function reciprocals(use: (b: Builder, x: Value, reciprocal: Value) => Value): Program {
    const b = kernel();
    const own = b.shl(invocation(b), b.int(2));
    const x = b.intToFloat(b.load(Space.Buffer, own, storage(b, "in")));
    const reciprocal = b.fdiv(b.float(1), x);
    b.store(Space.Buffer, own, use(b, x, reciprocal), storage(b, "in"));
    b.store(Space.Buffer, own, reciprocal, storage(b, "out"));
    return b.finish();
  }

  it.each<[string, Parameters<typeof reciprocals>[0]]>([
    ["a Newton step", (b, x, reciprocal) => b.fma(b.fneg(x), reciprocal, b.float(1))],
    ["integer division", (b, _, reciprocal) => b.floatToInt(b.fmul(reciprocal, b.int(0x4f7f_fffe)))],
  ])("that %s builds on is made exact", (_, use) => {
    const random = seeded(1);
    const divisors = [1, 3, 0xff_ffff, 0x80_0001, ...Array.from({ length: 60 }, () => 1 + random(2 ** 24))];
    for (const ulps of [-2, -1, 1, 2]) {
      const onHost = new OffBy(lower(reciprocals(use), INEXACT), ulps).run();
      const { out } = run(onHost, { in: bytesOf(divisors), out: new Uint8Array(256) }, 2);
      expect(asWords(out)).toEqual(divisors.map((divisor) => f32Bits(1 / divisor)));
    }
  });

  it("that only scales something is left alone", () => {
    const program = reciprocals((b, x, reciprocal) => b.fma(x, reciprocal, b.float(3)));
    expect(lower(program, INEXACT)).toBe(program);
  });
});

describe("the module's denormal mode", () => {
  it.each([Denormals.Keep, Denormals.Flush, Denormals.Any])("costs nothing when all ops ask for %i", (mode) => {
    const program = chain([mode, mode, Denormals.Any]);
    expect(lower(program, DESKTOP)).toBe(program);
    expect(declaredDenormals(program, DESKTOP, Type.F32)).toBe(mode);
  });

  it("is the one that leaves less to emulate", () => {
    const declared = (modes: number[]) => declaredDenormals(lower(chain(modes), DESKTOP), DESKTOP, Type.F32);
    expect(declared([Denormals.Keep, Denormals.Flush, Denormals.Flush])).toBe(Denormals.Keep);
    expect(declared([Denormals.Keep, ...Array(9).fill(Denormals.Flush)])).toBe(Denormals.Flush);
  });

  it("flushes a value once, and no constant", () => {
    const lowered = lower(chain(Array(5).fill(Denormals.Flush)), profileWith({ denormals: all("keep") }));
    const selects = count(lowered, Op.Select);
    expect(selects).toBe(1 + 5);
  });

  it("is left alone in the loose mode", () => {
    const program = chain([Denormals.Keep, Denormals.Flush]);
    expect(lower(program, profileWith({ denormals: all("unknown"), loose: true }))).toBe(program);
  });
});
