// A compound op is written in place. A call would be shorter, but a driver takes far longer to inline it than we do.

import { type Form, opOf, type Profile, type Program, typeOf, type Value } from "@shaderlift/ir";
import { compoundBody, flushesByHand, perProfile } from "@shaderlift/ir/backend";
import { Op, Type } from "@shaderlift/ir/opcodes";
import { Glsl, Spv } from "../spec/opcodes.ts";
import { Memoized } from "../writer/memo.ts";
import type { Writer } from "../writer/writer.ts";

/** The body of each compound op: its inputs, its parts, and one output. */
const bodiesFor = perProfile(() => new Map<Form, Program | null>());

/** A plain zero product or fraction has none: those are much of a shader, and products share their tests. */
function bodyOf(form: Form, profile: Profile): Program | null {
  const bodies = bodiesFor(profile);
  let body = bodies.get(form);
  if (body === undefined) {
    const isCommon = opOf(form) === Op.Mul0 || opOf(form) === Op.Mad0 || opOf(form) === Op.Fract;
    body = isCommon && !flushesByHand(form, profile) ? null : compoundBody(form, profile);
    bodies.set(form, body);
  }
  return body;
}

interface Translator {
  instruction(value: Value, form: Form): void;
}

export function compound(w: Writer, translator: Translator, value: Value, form: Form): number {
  const { program } = w;
  const type = typeOf(form);
  const first = w.read(program.a(value), type);
  if (opOf(form) === Op.SwapBytes && program.isConstant(program.b(value))) {
    return swapBytes(w, first, program.word(program.b(value)) & 24);
  }
  const body = bodyOf(form, w.profile);
  const second = program.b(value) && w.read(program.b(value), type);
  const third = program.c(value) && w.read(program.c(value), type);
  if (!body) return second ? zeroProduct(w, first, second, third) : fraction(w, first);
  w.enter(body);
  let part = body.start;
  for (; body.op(part) === Op.Input; part++) {
    w.define(part, type, part === body.start ? first : part === body.start + 1 ? second : third);
  }
  for (; part < body.end - 1; part++) translator.instruction(part, body.form(part));
  const result = w.read(body.a(part), type);
  w.leave(program);
  return result;
}

/** Operands are ids. `addend` is 0 if there is none. */
function zeroProduct(w: Writer, x: number, y: number, addend: number): number {
  const zero = w.constant(Type.F32, 0);
  const either = w.op(Spv.LogicalOr, Type.Bool, isZero(w, x, zero), isZero(w, y, zero));
  const product = w.op(Spv.Select, Type.F32, either, zero, w.keepExact(w.op(Spv.FMul, Type.F32, x, y)));
  return addend ? w.keepExact(w.op(Spv.FAdd, Type.F32, product, addend)) : product;
}

function isZero(w: Writer, id: number, zero: number): number {
  const { memo } = w;
  return memo.get(Memoized.IsZero, id, 0) || memo.set(Memoized.IsZero, id, 0, w.op(Spv.FOrdEqual, Type.Bool, id, zero));
}

/** A host's own `Fract` may stop short of 1. */
function fraction(w: Writer, x: number): number {
  return w.keepExact(w.op(Spv.FSub, Type.F32, x, w.glsl(Glsl.Floor, Type.F32, x)));
}

/** Where the distance is known, it is shortest to put each byte in its place. */
function swapBytes(w: Writer, word: number, distance: number): number {
  let result = shiftedDown(w, word, distance);
  for (let place = 8; place < 32; place += 8) {
    const byte = shiftedDown(w, word, place ^ distance);
    result = w.op(Spv.BitFieldInsert, Type.I32, result, byte, w.int(place), w.int(8));
  }
  return result;
}

function shiftedDown(w: Writer, word: number, bits: number): number {
  return bits === 0 ? word : w.op(Spv.ShiftRightLogical, Type.I32, word, w.int(bits));
}
