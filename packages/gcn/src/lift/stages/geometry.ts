// Geometry takes three shaders and two rings. The first stores each vertex's words to a ring, and they become outputs.
// The second loads them, stores its own to another ring and emits. The copy shader loads those and exports them, so it
// is translated alone and built in at each emit.
import { type GeometryState, NONE, OPS, type Program, type Value, type Variable } from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "../machine.ts";
import { lackState, refuse } from "../refuse.ts";
import { WAVE_SIZE } from "../wave/wave.ts";
import { affine } from "./affine.ts";
import { tessellationOf, wordSlot } from "./tessellation.ts";
import { Token, withoutToken } from "./tokens.ts";
import type { Traffic } from "./traffic.ts";

/** By `VGT_PRIMITIVE_TYPE`. */
const INPUTS: Readonly<Record<number, GeometryState["input"]>> = {
  1: "points",
  2: "lines",
  3: "lines",
  10: "lines-adjacency",
  11: "lines-adjacency",
  12: "triangles-adjacency",
  13: "triangles-adjacency",
  18: "lines",
};
const TRIANGLE_LIST = 4;
const PATCHES = 9;
const OUTPUTS = ["points", "line-strip", "triangle-strip"] as const;
/** The bytes between two words of a vertex in the first ring, and in the second for each vertex that may be emitted. */
const INPUT_PITCH = 4 * WAVE_SIZE;
const COPY_PITCH = 64;

const MAX_VERTICES = "VGT_GS_MAX_VERT_OUT";

/** The second ring, whose layout follows from how many vertices may be emitted. */
export class RingLayout {
  /** While it is not known, a copy shader only notes the least offset past the first word that it reads. */
  maxVertices: number | undefined = undefined;
  secondWord = Number.POSITIVE_INFINITY;

  /** Compilers leave no gap between the first two words, which are of the position. */
  guess(): void {
    const vertices = this.secondWord / COPY_PITCH;
    this.maxVertices = Number.isInteger(vertices) ? vertices : lackState(`${MAX_VERTICES} was not given`);
  }
}

function maxVertices({ settings }: Machine, guess = 0): number {
  return settings.register(MAX_VERTICES, guess) || lackState(`${MAX_VERTICES} was not given`);
}

function constantOffset(t: Machine, offset: Value): number {
  const { base, step } = affine(t, offset);
  return step === 0 ? base : refuse("which word of a vertex it names is known only at run time");
}

export class ExportTraffic implements Traffic {
  readonly readLds: Traffic["readLds"];

  /** As a domain shader, it has that stage's inputs too. */
  constructor(
    private readonly t: Machine,
    inputs: Traffic | undefined,
  ) {
    this.readLds = inputs?.readLds?.bind(inputs);
  }

  writeRing(offset: Value, scalarOffset: Value, words: readonly Value[]): boolean {
    const { b } = this.t;
    const rest = withoutToken(b, scalarOffset, Token.OutputRing);
    if (rest === scalarOffset) return false;
    const first = constantOffset(this.t, b.iadd(offset, rest)) >> 2;
    for (let index = 0; index < words.length; index++) b.output(wordSlot(b.info.outputs, first + index), words[index]);
    return true;
  }
}

/** Gives the SGPRs that follow the user's. */
export function enterGeometry(t: Machine, copy: Program | undefined): Value[] {
  const { b, settings, vectors } = t;
  t.traffic = new GeometryTraffic(t, copy ?? lackState("a geometry shader needs its copy shader"));
  const primitive = settings.register("VGT_PRIMITIVE_TYPE", TRIANGLE_LIST) & 63;
  const tessellated = primitive === PATCHES ? tessellationOf(t).output : undefined;
  const instancing = settings.register("VGT_GS_INSTANCE_CNT", 0);
  b.info.geometry = {
    input: tessellated === "points" || tessellated === "lines" ? tessellated : (INPUTS[primitive] ?? "triangles"),
    output: OUTPUTS[settings.register("VGT_GS_OUT_PRIM_TYPE", 2) & 63] ?? refuse("VGT_GS_OUT_PRIM_TYPE is reserved"),
    maxVertices: maxVertices(t),
    invocations: (instancing & 1 && (instancing >> 2) & 127) || 1,
  };
  [0, 1, 3, 4, 5, 6].forEach((register, vertex) => {
    vectors.set(register, b.iadd(b.input(Token.InputRing), b.int(vertex)));
  });
  vectors.set(2, b.input(Slot.PrimitiveId));
  vectors.set(7, b.input(Slot.InvocationId));
  return [b.input(Token.OutputRing), b.zero];
}

class GeometryTraffic implements Traffic {
  /** By the copy shader's input slot: the words of the vertex that will be emitted next. */
  private readonly pending = new Map<number, Variable>();

  constructor(
    private readonly t: Machine,
    private readonly copy: Program,
  ) {
    const { b } = t;
    for (const { query, answer, assumed } of copy.dependencies)
      b.resources.depend(query, assumed ? undefined : answer, answer);
    for (const slot of copy.uses.inputSlots) this.pending.set(slot, b.variable(b.zero));
    t.hidden.push(...this.pending.values());
  }

  readRing(offset: Value, scalarOffset: Value, count: number): Value[] | undefined {
    const { b } = this.t;
    const rest = withoutToken(b, offset, Token.InputRing);
    if (rest === offset) return undefined;
    if (count > 1) refuse("the words of a vertex do not lie together in the ring");
    const total = b.iadd(rest, scalarOffset);
    const { base, step } = affine(this.t, total);
    if (step >= INPUT_PITCH) refuse("which word of a vertex it names is known only at run time");
    const vertex = step === 0 ? b.int((base % INPUT_PITCH) >> 2) : b.bitField(total, 2, 6);
    return [b.input(wordSlot(b.info.inputs, Math.floor(base / INPUT_PITCH)), vertex)];
  }

  /** Each word has a run of the ring, with a place for each vertex. */
  writeRing(offset: Value, scalarOffset: Value, words: readonly Value[]): boolean {
    const { t } = this;
    const rest = withoutToken(t.b, scalarOffset, Token.OutputRing);
    if (rest === scalarOffset) return false;
    if (words.length > 1) refuse("the words of a vertex do not lie together in the ring");
    const word = Math.floor(affine(t, t.b.iadd(offset, rest)).base / (4 * maxVertices(t)));
    const variable = this.pending.get(Slot.Generic + word);
    if (variable !== undefined) t.b.write(variable, words[0]);
    return true;
  }

  emitVertex(): void {
    const { copy, pending } = this;
    const { b } = this.t;
    const values: Value[] = [NONE];
    for (let value = 1 as Value; value < copy.end; value++) {
      const op = copy.op(value);
      const immediate = copy.immediate(value);
      if (op === Op.Const) values.push(b.constant(copy.type(value), copy.word(value), copy.highWord(value)));
      else if (op === Op.Input && immediate >= Slot.Generic) values.push(b.read(pending.get(immediate) as Variable));
      else if (op !== Op.Output && !OPS[op].semantics) refuse("the copy shader does more than copy");
      else
        values.push(
          b.emit(copy.form(value), values[copy.a(value)], values[copy.b(value)], values[copy.c(value)], immediate),
        );
    }
    b.emitVertex();
  }
}

export class CopyTraffic implements Traffic {
  constructor(
    private readonly t: Machine,
    private readonly layout: RingLayout,
  ) {
    t.vectors.set(0, t.b.zero);
  }

  readRing(offset: Value, scalarOffset: Value, count: number): Value[] {
    const { t, layout } = this;
    if (count > 1) refuse("the words of a vertex do not lie together in the ring");
    const byte = constantOffset(t, t.b.iadd(offset, scalarOffset));
    if (layout.maxVertices === undefined) {
      if (byte > 0) layout.secondWord = Math.min(layout.secondWord, byte);
      return [t.b.zero];
    }
    const word = Math.floor(byte / (COPY_PITCH * maxVertices(t, layout.maxVertices)));
    return [t.b.input(wordSlot(t.b.info.inputs, word))];
  }
}
