// Fragment inputs.
//
// The guest interpolates `value / w` and multiplies by `1 / (1 / w)` itself, while a host gives the finished value.
// So an input is the host's times `1 / w`, and the guest's multiplication cancels that.
import { type Builder, NONE, type Value } from "@shaderlift/ir";
import { Denormals, Op, Sampling, Sign, Slot, Type } from "@shaderlift/ir/opcodes";
import { Attribute, InputMode } from "../../header.ts";
import { Field, Interpolation, PixelQuery, SampleLocation } from "../../isa/index.ts";
import { type Machine, refuse } from "../machine.ts";
import { isDistance, NO_SLOT } from "../slots.ts";
import { atAttribute, isIndexable } from "./attribute.ts";
import { bit, half, isBitSet, ONE_F32 } from "./common.ts";

const INVERSE_W = Slot.FragCoord + 3;
/** Offsets from the pixel's centre have 12 bits of fraction. */
const OFFSET_UNIT = 2 ** -12;

function isInverseW(b: Builder, value: Value): boolean {
  return b.op(value) === Op.Input && b.immediate(value) === INVERSE_W;
}

function isW(b: Builder, value: Value): boolean {
  return b.op(value) === Op.FDiv && isInverseW(b, b.b(value)) && b.a(value) === b.int(ONE_F32);
}

/** If `x × y` is a perspective input with its division by w undone, that input. Else `NONE`. */
export function undoPerspective(t: Machine, x: Value, y: Value): Value {
  const { b } = t;
  if (t.stage !== "fragment") return NONE;
  const divided = isW(b, y) ? x : isW(b, x) ? y : NONE;
  return b.op(divided) === Op.FMul && isInverseW(b, b.b(divided)) ? b.a(divided) : NONE;
}

function requireFragment(t: Machine): void {
  if (t.stage !== "fragment") refuse("only a fragment shader has this instruction");
}

export function ipa(t: Machine): void {
  const { i } = t;
  requireFragment(t);
  if (i.has(Field.Indexed)) atAttribute(t, t.operandA(), isInterpolated, interpolate);
  else interpolate(t, i.get(Field.Offset) & ~3);
}

function isInterpolated(t: Machine, address: number): boolean {
  return isDistance(address)
    ? t.io.header.readsDistance(address)
    : isIndexable(address) && t.io.header.inputMode(address) !== InputMode.Unused;
}

function interpolate(t: Machine, address: number): void {
  const { b, i } = t;
  const operation: Interpolation = i.get(Field.Mode);
  let mode = address < 0 ? InputMode.Flat : t.io.header.inputMode(address);
  if (operation === Interpolation.Constant && (mode === InputMode.Unused || !t.job.shader.header))
    mode = InputMode.Flat;
  let value = address < 0 ? b.zero : builtin(t, address);
  const isBuiltin = value !== NONE;
  if (!isBuiltin) value = varying(t, address, mode);
  const multiplies =
    operation === Interpolation.Multiply || (operation === Interpolation.ShadeControl && mode !== InputMode.Flat);
  // The multiplier's predicate turns it off.
  const factor = multiplies ? b.select(t.pc(), t.operandB(), b.int(ONE_F32)) : NONE;
  const perspective = isBuiltin
    ? factor !== NONE && (address & ~4) === Attribute.PointCoord
    : mode === InputMode.Perspective || mode === InputMode.Unused;
  if (!(perspective && factor !== NONE && isW(b, factor))) {
    if (perspective) value = b.fmul(value, b.input(INVERSE_W), Denormals.Any);
    if (factor !== NONE) value = b.fmul(value, factor, Denormals.Any);
  }
  t.setResult(i.has(Field.Saturate) ? b.fsaturate(value, Denormals.Any) : value);
}

function offsetAlong(t: Machine, y: boolean): Value {
  const { b } = t;
  return b.fmul(b.intToFloat(half(b, t.operandC(), y, Sign.Signed), Sign.Signed), b.float(OFFSET_UNIT), Denormals.Any);
}

/** The inputs that the rasteriser makes, or `NONE`. */
function builtin(t: Machine, address: number): Value {
  const { b } = t;
  const location: SampleLocation = t.i.get(Field.Location);
  const component = (address >> 2) & 3;
  if (address === Attribute.FrontFacing) return b.select(b.input(Slot.FrontFacing), b.int(-1), b.zero);
  if ((address & ~4) === Attribute.PointCoord) return b.input(Slot.PointCoord + component);
  if (address >= Attribute.PrimitiveId && address <= Attribute.ViewportIndex) return b.input(t.io.slot(address, false));
  if (address < Attribute.Position || address > Attribute.PositionW) return NONE;
  const atCenter = b.input(Slot.FragCoord + component);
  // Away from the centre, 1 / w only serves to be cancelled.
  if (location === SampleLocation.Center || address === Attribute.PositionW) return atCenter;
  if (location === SampleLocation.Centroid || component > 1) refuse("a host gives this position only at the centre");
  return b.fadd(atCenter, offsetAlong(t, component === 1), Denormals.Any, Type.F32);
}

function varying(t: Machine, address: number, mode: InputMode): Value {
  const { b, io } = t;
  const slot = io.slot(address, false);
  if (slot === NO_SLOT || slot === Slot.PointSize || slot === Slot.ViewportMask)
    refuse("no host gives fragments this attribute");
  if (slot >= Slot.Generic) io.declareMode(slot, mode);
  const location: SampleLocation = t.i.get(Field.Location);
  if (location === SampleLocation.Center || mode === InputMode.Flat) return b.input(slot);
  if (location === SampleLocation.Centroid) return b.interpolate(slot, Sampling.Centroid);
  return b.interpolate(slot, Sampling.Offset, offsetAlong(t, false), offsetAlong(t, true));
}

export function pixld(t: Machine): void {
  const { b, i } = t;
  requireFragment(t);
  let flag = b.false;
  switch (i.get(Field.Mode) as PixelQuery) {
    case PixelQuery.SampleCount:
      t.setResult(b.int(b.resources.depend("sampleCount", t.job.state.sampleCount, 1)));
      break;
    case PixelQuery.CoverageMask:
      t.setResult(b.input(Slot.SampleMask));
      break;
    case PixelQuery.Covered:
      flag = isBitSet(b, b.shr(b.input(Slot.SampleMask), b.iadd(t.operandA(), b.int(i.get(Field.Offset)))), 1);
      t.setResult(bit(b, flag));
      break;
    case PixelQuery.SampleIndex:
      flag = b.bool(b.info.perSample ?? false);
      t.setResult(b.input(Slot.SampleIndex));
      break;
    default:
      refuse("a host does not tell where other samples or the centroid lie");
  }
  t.setPredicate(i.get(Field.Pd), flag);
}

export function kil(t: Machine): void {
  const { b, flags } = t;
  requireFragment(t);
  const condition = flags.test(t.i.get(Field.Condition));
  flags.settle();
  b.beginIf(condition);
  t.io.kill();
  b.endIf();
}
