// What a driver computes from the emitted SPIR-V, against the op table's own definition of each op.

import {
  type Form,
  formName,
  isFloat,
  isWide,
  makeForm,
  OPS,
  operandType,
  opOf,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { evaluatorOf } from "@shaderlift/ir/backend";
import { type Bits, f16Value, f32Bits, f32Value, f64Bits, f64Value } from "@shaderlift/ir/numbers";
import { Compare, Denormals, Op, Rounding, Sign, Slot, Space, Type } from "@shaderlift/ir/opcodes";
import { base64, range } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { onDrivers } from "./hosts.ts";
import { build, jobOf, storage } from "./support.ts";

const NUMBERS = [0, -0, 1, -1, 0.5, -1.5, 2.5, 0.1, 3.3, 1000.5, -70000, Infinity, -Infinity, Number.NaN];
/** No result of these is denormal, so hosts that flush agree. */
const SAMPLES: Readonly<Record<number, readonly Bits[]>> = {
  [Type.Bool]: [0, 1],
  [Type.I32]: [0, 1, -1, 2, 7, 31, 0x8000, 0x12345678, 0x7fffffff, -0x80000000, -77777],
  [Type.I64]: [0n, 1n, 0xffffffffn, 1n << 32n, 0x123456789abcdef0n, 1n << 63n, (1n << 64n) - 1n],
  [Type.F16]: [0, 0x8000, 0x3c00, 0xbc00, 0x3800, 0xbe00, 0x4100, 0x2e66, 0x7bff, 0x7c00, 0xfc00, 0x7e00],
  [Type.F32]: NUMBERS.map(f32Bits),
  [Type.F64]: NUMBERS.map(f64Bits),
};

function modesOf(op: Op): number[] {
  const { modes } = OPS[op];
  const comparisons = range(op === Op.FCompare ? 14 : 6).map((at) => (at + 1) * Compare.Lt);
  const bases = modes.includes("compare")
    ? comparisons
    : op === Op.FRound
      ? range(4).map((at) => at * Rounding.Down)
      : [0];
  const signs = modes.includes("sign") ? [Sign.Unsigned, Sign.Signed] : [0];
  return bases.flatMap((base) => signs.map((sign) => base | sign | (modes.includes("denormals") ? Denormals.Any : 0)));
}

/** Lowering has tests of its own for `Fma`, and `UDiv` takes constants alone. */
const FORMS = range(Op.IntToFloat + 1)
  .filter((op: Op) => (op >= Op.And || op === Op.Select) && op !== Op.UDiv && op !== Op.Fma)
  .flatMap((op: Op) =>
    OPS[op].types.flatMap((type) =>
      (OPS[op].sources ?? [type])
        .filter((source) => op !== Op.FConvert || source !== type)
        .flatMap((source) => modesOf(op).map((mode) => makeForm(op, type, mode, source))),
    ),
  );

/** Operands that keep the op's preconditions. */
function samplesOf(form: Form, position: number): readonly Bits[] {
  const op = opOf(form);
  const type = operandType(form, position);
  if ((op === Op.Shl || op === Op.Shr) && position === 1) return [0, 1, 31, typeOf(form) === Type.I64 ? 63 : 16];
  if (op === Op.BitExtract && position > 0) return [0, 1, 9, 16];
  if (op !== Op.FloatToInt) return SAMPLES[type];
  return [0, 0.9, 2.5, 2e9, form & Sign.Signed ? -7.5 : 4e9].map((x) => (type === Type.F64 ? f64Bits(x) : f32Bits(x)));
}

function casesOf(form: Form): Bits[][] {
  return OPS[opOf(form)].operands.reduce<Bits[][]>(
    (cases, _, position) => cases.flatMap((given) => samplesOf(form, position).map((next) => [...given, next])),
    [[]],
  );
}

const wide = (bits: Bits): bigint => (typeof bits === "bigint" ? bits : BigInt(bits >>> 0));

/** Any NaN is as good as another. */
function shown(bits: bigint, type: Type): string {
  const word = Number(BigInt.asIntN(32, bits));
  const value = type === Type.F64 ? f64Value(bits) : type === Type.F16 ? f16Value(word) : f32Value(word);
  return isFloat(type) && Number.isNaN(value) ? "NaN" : bits.toString(16);
}

onDrivers((run) => {
  test.each(FORMS.map((form) => [formName(form), form] as const))("%s", async (_, form) => {
    const cases = casesOf(form);
    const type = typeOf(form);
    // Each case is a record of four 64-bit fields: the operands, and last the result.
    const records = BigUint64Array.from(cases.flatMap((given) => range(4).map((at) => wide(given[at] ?? 0))));
    const program = build("compute", (b) => {
      const buffer = storage(b, 0, records.byteLength);
      const word = (at: number): Value => b.iadd(b.shl(b.input(Slot.GroupId), b.int(5)), b.int(4 * at));
      const [x, y, z] = cases[0].map((_, at) => {
        const low = b.load(Space.Buffer, word(2 * at), buffer);
        if (operandType(form, at) === Type.Bool) return b.notEqual(low, b.zero);
        return isWide(operandType(form, at)) ? b.pack(low, b.load(Space.Buffer, word(2 * at + 1), buffer)) : low;
      });
      const result = b.emit(form, x, y, z);
      const low = type === Type.Bool ? b.select(result, b.int(1), b.zero) : isWide(type) ? b.low(result) : result;
      b.store(Space.Buffer, word(6), low, buffer);
      if (isWide(type)) b.store(Space.Buffer, word(7), b.high(result), buffer);
    });
    const memory = [{ address: "0x0", data: base64(records) }];
    const result = await run(jobOf([program], { dispatch: { groups: [cases.length, 1, 1] }, memory }));
    const found = new BigUint64Array(Uint8Array.from(result.memory.regions[0].bytes).buffer);
    const line = (given: Bits[], bits: bigint): string =>
      `${given.map((x) => wide(x).toString(16)).join(" ")}: ${shown(bits, type)}`;
    const wrong = cases.flatMap((given, at) => {
      const expected = line(given, wide(evaluatorOf(form)?.(given[0], given[1] ?? 0, given[2] ?? 0) ?? -1));
      return line(given, found[4 * at + 3]) === expected ? [] : [`${expected}, not ${shown(found[4 * at + 3], type)}`];
    });
    expect(wrong).toEqual([]);
  });
});
