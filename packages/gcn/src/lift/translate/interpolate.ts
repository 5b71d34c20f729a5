// Pixel shader inputs. Hosts interpolate by themselves, so the barycentrics are tokens that only tell how.
import { NONE, type Value, type Varying } from "@shaderlift/ir";
import { Op, Sampling, Slot } from "@shaderlift/ir/opcodes";
import { Field, Opcode } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { refuse } from "../refuse.ts";
import { Token, tokenOf } from "../stages/tokens.ts";

/** The fields of `SPI_PS_INPUT_CNTL_n`. */
enum Control {
  Parameter = 0x1f,
  UsesDefault = 0x20,
  DefaultShift = 8,
  Flat = 0x400,
}

const CONTROL_NAMES = Array.from({ length: 32 }, (_, attribute) => `SPI_PS_INPUT_CNTL_${attribute}`);
const FIRST_VERTEX = 2;
const MAX_DEPTH = 12;

export function translateInterpolation(t: Machine): void {
  const { b, i } = t;
  if (t.stage !== "fragment") refuse("only a pixel shader interpolates");
  // The second step gives the whole value.
  if (i.opcode === Opcode.VInterpP1) {
    t.setWord(i.dst, t.word(i.src0));
    return;
  }
  const attribute = i.field(Field.InterpAttribute);
  const channel = i.field(Field.InterpChannel);
  const control = t.settings.register(CONTROL_NAMES[attribute] ?? refuse("there are only 32 attributes"), attribute);
  const slot = Slot.Generic + 4 * (control & Control.Parameter) + channel;
  const isDelta = i.opcode === Opcode.VInterpMov && i.field(Field.InterpSource) !== FIRST_VERTEX;
  let value: Value;
  if (isDelta) {
    value =
      control & (Control.UsesDefault | Control.Flat) ? b.zero : refuse("hosts do not give a triangle's other vertices");
  } else if (control & Control.UsesDefault)
    value = b.float((control >> (Control.DefaultShift + (channel < 3 ? 1 : 0))) & 1);
  else if (control & Control.Flat || i.opcode === Opcode.VInterpMov) value = b.input(declare(t, slot, "flat"));
  else value = interpolate(t, slot, t.word(i.src0), MAX_DEPTH) || interpolateUnknown(t, slot);
  t.setWord(i.dst, value);
}

/** A register that holds barycentrics on some paths holds nothing of use on the others. */
function interpolate(t: Machine, slot: number, weight: Value, depth: number): Value {
  const { b } = t;
  const token = tokenOf(b, weight);
  if (token >= Token.Perspective && token < Token.PullModel) {
    const place = (token - Token.Perspective) % 3;
    declare(t, slot, token < Token.Linear ? "smooth" : "linear");
    if (place === 1) return b.input(slot);
    return place === 2
      ? b.interpolate(slot, Sampling.Centroid)
      : b.interpolate(slot, Sampling.Sample, b.input(Slot.SampleIndex));
  }
  const op = depth > 0 ? b.op(weight) : Op.Nop;
  if (op === Op.Copy) return interpolate(t, slot, b.a(weight), depth - 1);
  if (op === Op.Select) {
    const first = interpolate(t, slot, b.b(weight), depth - 1);
    const second = interpolate(t, slot, b.c(weight), depth - 1);
    return first && second ? b.select(b.a(weight), first, second) : first || second;
  }
  for (let edge = 0; op === Op.Phi && edge < b.listLength(weight); edge++) {
    const found = interpolate(t, slot, b.listed(weight, edge), edge < 2 ? depth - 1 : 0);
    if (found !== NONE) return found;
  }
  return NONE;
}

/** Where nobody said which registers hold barycentrics, they are taken to be the usual ones. */
function interpolateUnknown(t: Machine, slot: number): Value {
  if (t.settings.optional("SPI_PS_INPUT_ENA") !== undefined) refuse("its barycentrics are not the hardware's");
  return t.b.input(declare(t, slot, "smooth"));
}

function declare({ b }: Machine, slot: number, interpolation: Varying["interpolation"]): number {
  const declared = b.info.inputs[slot & ~3];
  if (!declared) b.info.inputs[slot & ~3] = { interpolation };
  else if (declared.interpolation !== interpolation) refuse("one parameter is interpolated in two ways");
  return slot;
}
