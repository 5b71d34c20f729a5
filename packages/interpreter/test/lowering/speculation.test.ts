import { type Builder, lower, type Program, type Value } from "@shaderlift/ir";
import { Compare, Denormals, Op, Space } from "@shaderlift/ir/opcodes";
import { asWords, bytesOf, type Random, seeded } from "@shaderlift/testing";
import { expect, it } from "vitest";
import { invocation, kernel, profileWith, run, storage } from "./harness.ts";

const FLUSHING = profileWith({ denormals: { f16: "keep", f32: "flush", f64: "keep" } });
const PROGRAMS = Number(process.env.SPECULATION_PROGRAMS ?? 150);
const INPUTS = 4;
const LANES = 64;

/** Magnitudes that gather at the limits of the analysis. Fractions are alike, so that differences cancel. */
function smallFloat(random: Random, exponent = [0, 0, -20, -40, -63, -76, -100, -126, -127][random(9)]): number {
  const field = Math.max(127 + exponent + random(3) - 1, 0);
  const fraction = [0, 1, 2, 0x7f_ffff, random(2 ** 23)][random(5)];
  return random(12) === 0 ? 0 : (random(2) << 31) | (field << 23) | fraction;
}

function randomOp(b: Builder, random: Random, values: readonly Value[]): Value {
  const pick = (): Value =>
    random(6) === 0 ? b.int(smallFloat(random)) : values[values.length - 1 - random(Math.min(values.length, 6))];
  const ops = [
    () => b.fadd(pick(), pick()),
    () => b.fsub(pick(), pick()),
    () => b.fmul(pick(), pick()),
    () => b.fmul(pick(), pick(), Denormals.Flush),
    () => b.fma(pick(), pick(), pick()),
    () => b.fma(b.fneg(pick()), pick(), pick()),
    () => b.fmin(b.fabs(pick()), pick()),
    () => b.fsaturate(pick()),
    () => b.fmath(Op.Sqrt, b.fabs(pick()), Denormals.Flush),
    () => b.select(b.fcompare(Compare.Lt, pick(), pick()), pick(), pick()),
  ];
  return ops[random(ops.length)]();
}

function randomProgram(random: Random): Program {
  const b = kernel();
  const own = b.shl(invocation(b), b.int(4));
  const values = b.loadWords(Space.Buffer, own, INPUTS, storage(b, "in"));
  const extend = (list: Value[]): Value => {
    for (let count = 1 + random(5); count > 0; count--) list.push(randomOp(b, random, list));
    return list[list.length - 1];
  };
  const result = b.variable(extend(values));
  b.beginIf(b.equal(b.and(own, b.int(16)), b.zero));
  // Without the store, the branch lies within one region.
  if (random(2)) b.store(Space.Buffer, own, extend([...values]), storage(b, "out"));
  b.beginElse();
  b.write(result, extend([...values]));
  b.endIf();
  const turns = b.variable(b.zero);
  b.beginLoop([result, turns]);
  b.write(result, extend([...values, b.read(result)]));
  b.write(turns, b.iadd(b.read(turns), b.int(1)));
  b.breakIf(b.equal(b.read(turns), b.int(2)));
  if (random(3) === 0) b.store(Space.Buffer, own, extend([...values, b.read(result)]), storage(b, "out"));
  b.endLoop();
  values.push(b.read(result));
  b.storeWords(
    Space.Buffer,
    b.iadd(own, b.int(4)),
    [extend(values), b.read(result), extend(values)],
    storage(b, "out"),
  );
  return b.finish();
}

it("runs of ops that keep denormals are exact on a host that flushes", () => {
  for (let seed = 0; seed < PROGRAMS; seed++) {
    const random = seeded(seed);
    const program = randomProgram(random);
    // Most lanes have inputs of one size, so that they pass or fail the checks together.
    const words = Array.from({ length: LANES }, () => {
      const exponent = [0, -20, -39, -39, -63, -126, undefined][random(7)];
      return Array.from({ length: INPUTS }, () => smallFloat(random, exponent));
    });
    const blocks = { in: bytesOf(words.flat()), out: new Uint8Array(16 * LANES) };
    expect(asWords(run(program, blocks, 2, FLUSHING).out), `seed ${seed}`).toEqual(
      asWords(run(program, blocks, 2).out),
    );
  }
});

it("a dot product checks each input once, and takes one branch", () => {
  const b = kernel();
  const inputs = b.loadWords(Space.Buffer, b.zero, 16, storage(b, "in"));
  let sum = b.zero;
  for (let at = 0; at < 8; at++) sum = b.fma(inputs[at], inputs[at + 8], sum);
  b.store(Space.Buffer, b.zero, sum, storage(b, "out"));
  const lowered = lower(b.finish(), FLUSHING);
  const ops: Op[] = [];
  for (let value = lowered.start; value < lowered.end; value++) {
    ops.push(lowered.op(value));
    if (lowered.op(value) === Op.If) value = lowered.closingMarker(value);
  }
  expect([Op.IMin, Op.Fma, Op.If].map((op) => ops.filter((other) => other === op).length)).toEqual([15, 8, 1]);
});

it("a loop ends that would not if its steps were flushed", () => {
  const b = kernel({ groupSize: [1, 1, 1] });
  const step = b.load(Space.Buffer, b.zero, storage(b, "io"));
  const sum = b.variable(b.zero);
  b.beginLoop([sum]);
  b.write(sum, b.fadd(b.read(sum), step));
  b.breakIf(b.fcompare(Compare.Gt, b.read(sum), b.int(0x80_0000)));
  b.endLoop();
  b.store(Space.Buffer, b.zero, b.read(sum), storage(b, "io"));
  expect(asWords(run(b.finish(), { io: bytesOf([0x30_0000]) }, 1, FLUSHING).io)).toEqual([0x90_0000]);
});
