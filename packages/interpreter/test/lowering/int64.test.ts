import { type Form, formName, isFloat, makeForm, opOf, sourceOf } from "@shaderlift/ir";
import { FloatFormat } from "@shaderlift/ir/numbers";
import { Compare, Op, Sign, Space, Type } from "@shaderlift/ir/opcodes";
import { asWords, type Random, seeded } from "@shaderlift/testing";
import { expect, it } from "vitest";
import { apply, edgyBits, kernel, profileWith, run, storage } from "./harness.ts";

const SIGNS = [Sign.Unsigned, Sign.Signed];
const FORMS = [
  ...[Op.And, Op.Or, Op.Xor, Op.Not, Op.IAdd, Op.ISub, Op.IMul, Op.Shl, Op.Select].map((op) => makeForm(op, Type.I64)),
  ...SIGNS.flatMap((sign) => [
    ...[Op.Shr, Op.IMin, Op.IMax].map((op) => makeForm(op, Type.I64, sign)),
    ...[Compare.Lt, Compare.Le, Compare.Eq, Compare.Ne, Compare.Gt, Compare.Ge].map((comparison) =>
      makeForm(Op.ICompare, Type.Bool, comparison | sign, Type.I64),
    ),
    ...[Type.F16, Type.F32, Type.F64].map((type) => makeForm(Op.IntToFloat, type, sign, Type.I64)),
    ...[Type.F32, Type.F64].map((type) => makeForm(Op.FloatToInt, Type.I64, sign, type)),
  ]),
];

function operandsFor(form: Form, random: Random): bigint[] {
  const row = [0, 1, 2].map(() => edgyBits(random, 64));
  if (opOf(form) === Op.Shl || opOf(form) === Op.Shr) row[1] = BigInt(random(64));
  if (opOf(form) === Op.ICompare && random(2)) row[1] = row[0] ^ edgyBits(random, 32);
  if (isFloat(sourceOf(form))) {
    const size = Number(edgyBits(random, 62)) / 2 ** random(3);
    const bits = new FloatFormat(sourceOf(form), 0).write(form & Sign.Signed && random(2) ? -size : size);
    row[0] = BigInt.asUintN(64, BigInt(bits));
  }
  return row;
}

it.each(FORMS.map((form) => [formName(form), form] as const))("%s works on pairs of words", (name, form) => {
  const random = seeded(form);
  const rows = Array.from({ length: 256 }, () => operandsFor(form, random));
  expect(apply(form, rows, profileWith({ int64: false, float64: name.includes("f64") }))).toEqual(apply(form, rows));
});

it("a loop carries a 64-bit value as two words", () => {
  const b = kernel({ groupSize: [1, 1, 1] });
  const power = b.variable(b.constant(Type.I64, 1));
  b.beginLoop([power]);
  b.breakIf(b.icompare(Compare.Gt, b.read(power), b.constant(Type.I64, 0, 1 << 28)));
  b.write(power, b.iadd(b.shl(b.read(power), b.int(1)), b.read(power)));
  b.endLoop();
  b.store(Space.Buffer, b.zero, b.low(b.read(power)), storage(b, "out"));
  b.store(Space.Buffer, b.int(4), b.high(b.read(power)), storage(b, "out"));
  const { out } = run(b.finish(), { out: new Uint8Array(8) }, 1, profileWith({ int64: false, float64: false }));
  expect(asWords(out)).toEqual([Number(3n ** 38n % 2n ** 32n), Number((3n ** 38n) >> 32n)]);
});
