// Runs programs as they are and as they are lowered, on an interpreter that imitates the host of a profile.
import { type Bindings, dispatch, type RunOptions } from "@shaderlift/interpreter";
import {
  DESKTOP,
  type Form,
  formName,
  isFloat,
  isWide,
  lower,
  OPS,
  operandType,
  opOf,
  type Profile,
  type Program,
  Rewriter,
  sourceOf,
  typeOf,
  type Value,
  verify,
} from "@shaderlift/ir";
import { declaredDenormals } from "@shaderlift/ir/backend";
import { Denormals, Mask, Op, Space, Type } from "@shaderlift/ir/opcodes";
import { bytesOf, type Random } from "@shaderlift/testing";
import { expect } from "vitest";
import { invocation, kernel, storage } from "./kernel.ts";

export { invocation, kernel, storage };

export function profileWith(changes: Partial<Profile>): Profile {
  return { ...DESKTOP, name: "test", exactReciprocals: true, ...changes };
}

/** Gives every float op the denormal mode that the host has, whatever the op asks for. */
class AsOnHost extends Rewriter {
  constructor(
    source: Program,
    private readonly profile: Profile,
  ) {
    super(source, { optimize: false });
  }

  protected override visit(value: Value): Value {
    const { source, profile } = this;
    const form = source.form(value);
    const op = opOf(form);
    if (op < Op.FAdd || op > Op.Cos) return this.copy(value);
    const types = [typeOf(form), sourceOf(form)].filter(isFloat);
    const faulty =
      (types.includes(Type.F16) && !profile.float16) ||
      (types.includes(Type.F64) && !profile.float64) ||
      (op !== Op.FRound && (form & Mask.Rounding) !== 0) ||
      (op === Op.Fma && !profile.fusedMultiplyAdd);
    if (faulty) throw new Error(`${formName(form)} is left`);
    if (!OPS[op].modes.includes("denormals")) return this.copy(value);
    const type = Math.min(...types);
    const behavior = profile.denormals[type === Type.F16 ? "f16" : type === Type.F32 ? "f32" : "f64"];
    const declared = declaredDenormals(source, profile, type);
    const keeps = behavior === "keep" || declared === Denormals.Keep || (behavior === "unknown" && value % 2 === 0);
    const actual = ((form & ~Mask.Denormals) | (keeps ? Denormals.Keep : Denormals.Flush)) as Form;
    return this.b.pure(actual, this.operand(value, 0), this.operand(value, 1), this.operand(value, 2));
  }
}

export function lowerChecked(program: Program, profile: Profile): Program {
  const lowered = lower(program, profile, { afterPass: (_, result) => verify(result) });
  if (!profile.int64 && !profile.float64) {
    expect(lowered.uses.forms.filter((form) => isWide(typeOf(form)) || isWide(sourceOf(form))).map(formName)).toEqual(
      [],
    );
  }
  return new AsOnHost(lowered, profile).run();
}

/** The contents of buffers, by block name or else by kind. */
export type Blocks = Record<string, Uint8Array>;

/** Runs on copies of the blocks, and gives them. With a profile it lowers first, and refuses unspecified results. */
export function run(program: Program, given: Blocks, groups = 1, profile?: Profile, more: Bindings = {}): Blocks {
  const final = profile ? lowerChecked(program, profile) : program;
  const blocks = Object.fromEntries(Object.entries(given).map(([name, bytes]) => [name, bytes.slice()]));
  const buffers = final.uses.buffers.map(({ source }) =>
    source.kind === "data" ? bytesOf(source.words) : blocks[source.kind === "state" ? source.block : source.kind],
  );
  const options: RunOptions = profile ? { strict: true, subgroupSize: profile.subgroupSize } : {};
  dispatch(final, { ...more, buffers }, [groups, 1, 1], options);
  return blocks;
}

/** A kernel in which each invocation reads three 64-bit slots of `in`, applies a form and writes one slot of `out`. */
function elementwise(form: Form): Program {
  const b = kernel();
  const index = invocation(b);
  const operands = OPS[opOf(form)].operands.map((_, position) => {
    const at = b.iadd(b.imul(index, b.int(24)), b.int(8 * position));
    const low = b.load(Space.Buffer, at, storage(b, "in"));
    const type = operandType(form, position);
    if (type === Type.Bool) return b.notEqual(b.and(low, b.int(1)), b.zero);
    return isWide(type) ? b.pack(low, b.load(Space.Buffer, b.iadd(at, b.int(4)), storage(b, "in"))) : low;
  });
  const result = b.emit(form, ...operands);
  const type = typeOf(form);
  const words = isWide(type)
    ? [b.low(result), b.high(result)]
    : [type === Type.Bool ? b.select(result, b.int(1), b.zero) : result];
  words.forEach((word, at) => {
    b.store(Space.Buffer, b.iadd(b.shl(index, b.int(3)), b.int(4 * at)), word, storage(b, "out"));
  });
  return b.finish();
}

/** The results of a form for each row of three operands. */
export function apply(form: Form, rows: readonly bigint[][], profile?: Profile): bigint[] {
  const blocks = { in: new Uint8Array(BigUint64Array.from(rows.flat()).buffer), out: new Uint8Array(8 * rows.length) };
  return [...new BigUint64Array(run(elementwise(form), blocks, rows.length / 32, profile).out.buffer)];
}

/** Bits that tend to have long runs, which is where carries and ties are. */
export function edgyBits(random: Random, width: number): bigint {
  const noise = (BigInt(random()) << 32n) | BigInt(random());
  const bit = (): bigint => 1n << BigInt(random(width));
  const choices = [
    noise,
    noise,
    0n,
    -1n,
    bit(),
    bit() - 1n,
    -bit(),
    bit() | bit(),
    bit() - bit(),
    noise * bit(),
    noise / bit(),
  ];
  return BigInt.asUintN(width, choices[random(choices.length)]);
}
