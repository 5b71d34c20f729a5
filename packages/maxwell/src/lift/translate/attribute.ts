// Inputs and outputs of the stages before the rasteriser.
import { NONE, type Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import { Attribute } from "../../header.ts";
import { Field, OutputAction, RZ, StageBufferRegion } from "../../isa/index.ts";
import { type Machine, refuse } from "../machine.ts";
import { isDistance, isGeneric, NO_SLOT, patchSlot } from "../slots.ts";
import { OutputUse } from "../stage.ts";
import { laneIndex } from "./common.ts";

const STREAM_COUNT = 4;

/**
 * Builds `access` for an attribute address. A computed address chooses among those that `exists` accepts, and any
 * other gets `access(t, -1)`.
 */
export function atAttribute(
  t: Machine,
  address: Value,
  exists: (t: Machine, address: number) => boolean,
  access: (t: Machine, address: number) => void,
): void {
  const { b } = t;
  if (b.isConstant(address)) {
    access(t, b.word(address) & ~3);
    return;
  }
  const displaced = b.op(address) === Op.IAdd && b.isConstant(b.b(address));
  const index = displaced ? b.a(address) : address;
  const base = displaced ? b.word(b.b(address)) : 0;
  const possible = possibleBits(b, index);
  b.beginSwitch(index);
  for (let candidate = 0; candidate < Attribute.MappedEnd; candidate += 4) {
    if ((candidate - base) & ~possible || !exists(t, candidate)) continue;
    b.beginCase([candidate - base]);
    access(t, candidate);
  }
  b.beginCase([]);
  access(t, -1);
  b.endSwitch();
}

/** The attributes that a program can keep in arrays. */
export function isIndexable(address: number): boolean {
  return (
    isGeneric(address) || isDistance(address) || (address >= Attribute.TexCoord && address < Attribute.ViewportMask)
  );
}

function isDeclared({ i, io }: Machine, address: number, output: boolean): boolean {
  if (!i.has(Field.Patch))
    return isIndexable(address) && (output ? io.header.writes(address) : io.header.reads(address));
  return patchSlot(address) !== NO_SLOT && address < io.patchBytes();
}

const isLoadable = (t: Machine, address: number): boolean => isDeclared(t, address, t.i.has(Field.Output));
const isStorable = (t: Machine, address: number): boolean => isDeclared(t, address, true);

/** The address of an instruction that adds no register. */
function fixedAddress({ i }: Machine): number {
  return i.get(Field.Offset) & 0x3ff;
}

function addressOf(t: Machine): Value {
  const { b, i } = t;
  return i.ra === RZ ? b.int(fixedAddress(t)) : b.iadd(t.operandA(), b.int(i.get(Field.Offset)));
}

function requireVertices(t: Machine): void {
  if (t.stage === "compute" || t.stage === "fragment") refuse(`a ${t.stage} shader has no vertex attributes`);
}

export function ald(t: Machine): void {
  requireVertices(t);
  if (t.stage === "tessControl" && t.i.has(Field.Output)) t.io.useOutputs(OutputUse.Read);
  if (t.i.ra === RZ) {
    loadWords(t, fixedAddress(t) & ~3);
    return;
  }
  const address = addressOf(t);
  // Built here, the vertex serves every case of a computed address.
  if (!t.b.isConstant(address) && !t.i.has(Field.Output) && !t.i.has(Field.Patch)) t.io.inputVertex(t.operandC());
  atAttribute(t, address, isLoadable, loadWords);
}

function loadWords(t: Machine, address: number): void {
  const { b, i } = t;
  const vertex = t.operandC();
  for (let index = 0; index <= i.get(Field.Size); index++) {
    t.setRegister(i.rd + index, address < 0 ? b.zero : loadWord(t, address + 4 * index, vertex));
  }
}

function loadWord(t: Machine, address: number, vertex: Value): Value {
  const { b, i, io, stage } = t;
  const output = i.has(Field.Output) && stage !== "tessEval";
  if (i.has(Field.Patch)) {
    const slot = patchSlot(address);
    if (stage !== "tessEval" && !(stage === "tessControl" && output)) refuse("this stage has no such patch attributes");
    return slot === NO_SLOT ? b.zero : output ? b.readOutput(slot) : b.input(slot);
  }
  if (stage === "tessEval" && (address & ~4) === Attribute.TessCoord)
    return b.input(Slot.TessCoord + ((address >> 2) & 1));
  if (stage === "vertex" && address === Attribute.VertexId) return b.input(Slot.VertexIndex);
  if (stage === "vertex" && address === Attribute.InstanceId)
    return b.isub(b.input(Slot.InstanceIndex), b.input(Slot.BaseInstance));
  if (stage !== "vertex" && address === Attribute.PrimitiveId && !output) return b.input(Slot.PrimitiveId);
  const slot = io.slot(address, output);
  if (output && slot !== NO_SLOT) return b.readOutput(slot, stage === "tessControl" ? outputVertex(t, vertex) : NONE);
  const perVertex =
    slot >= Slot.Generic ||
    (stage !== "vertex" && slot !== NO_SLOT && address >= Attribute.PointSize && address < Attribute.ViewportMask);
  if (!perVertex) refuse("no host gives this stage this attribute");
  if (stage === "vertex") io.declareKind(slot, false);
  return b.input(slot, io.inputVertex(vertex));
}

/** Output vertices are named by the lanes that write them. */
function outputVertex(t: Machine, lane: Value): Value {
  const { b } = t;
  const own = b.input(Slot.InvocationId);
  const index = lane === laneIndex(b) ? own : b.isub(lane, b.isub(laneIndex(b), own));
  return index === own ? own : b.imin(index, b.int((b.info.patchVertices ?? 1) - 1));
}

export function ast(t: Machine): void {
  requireVertices(t);
  if (t.stage === "tessControl") t.io.useOutputs(OutputUse.Write);
  else if (t.i.has(Field.Patch)) refuse("only tessellation control writes patch attributes");
  if (t.i.ra === RZ) storeWords(t, fixedAddress(t) & ~3);
  else atAttribute(t, addressOf(t), isStorable, storeWords);
}

function storeWords(t: Machine, address: number): void {
  const { b, i } = t;
  if (address < 0) return;
  for (let index = 0; index <= i.get(Field.Size); index++) {
    const value = t.register(i.rb + index);
    const at = address + 4 * index;
    if (!i.has(Field.Patch)) t.io.write(at, value);
    else if (patchSlot(at) !== NO_SLOT) b.output(patchSlot(at), value);
  }
}

/** Gives the physical address of an attribute. Here that is its own address. */
export function al2p(t: Machine): void {
  t.setResult(addressOf(t));
  t.setPredicate(t.i.get(Field.Pd), t.b.false);
}

/** Looks up where a vertex is kept. Here vertices are named by their numbers. */
export function isberd(t: Machine): void {
  const { i } = t;
  if (i.get(Field.Mode) !== StageBufferRegion.Map || i.has(Field.Output) || i.has(Field.Skew)) {
    refuse("a host has no buffer between stages that a shader can read as bytes");
  }
  t.setResult(t.operandA());
}

export function out(t: Machine): void {
  const { b } = t;
  if (t.stage !== "geometry") refuse("only a geometry shader emits vertices");
  const stream = b.and(t.operandB(), b.int(STREAM_COUNT - 1));
  if (b.isConstant(stream)) emit(t, b.word(stream));
  else {
    b.beginSwitch(stream);
    for (let index = STREAM_COUNT - 1; index >= 0; index--) {
      b.beginCase(index > 0 ? [index] : []);
      emit(t, index);
    }
    b.endSwitch();
  }
  // The result names the next vertex to AST, and a host has only one.
  t.setResult(b.zero);
}

function emit({ b, i }: Machine, stream: number): void {
  if (i.get(Field.Mode) & OutputAction.Emit) b.emitVertex(stream);
  if (i.get(Field.Mode) & OutputAction.Cut) b.endPrimitive(stream);
}
