// Hosts cannot read a vertex stage's outputs, so a draw with no other stage is rewritten to store them in a buffer.
import { NONE, type Program, Rewriter, ShaderError, type Value } from "@shaderlift/ir";
import { Op, Slot, Space } from "@shaderlift/ir/opcodes";
import { MAX_BYTES } from "../job/fields.ts";
import type { DrawWorkload, Outputs } from "./workload.ts";

const CAPTURED = "runner.captured";
const INDICES = "runner.indices";
const VECTOR_BYTES = 16;

export interface Capture {
  /** A draw of points with no indices and no target. */
  readonly workload: DrawWorkload;
  /** After the run: one vector a vertex in draw order, instance after instance. */
  readonly outputs: Outputs;
}

export function captureVertices(draw: DrawWorkload): Capture {
  const { vertexCount, instanceCount, indices } = draw;
  const [stage] = draw.stages;
  const slots = stage.program.uses.outputSlots.filter((slot) => slot < Slot.Position + 4 || slot >= Slot.Generic);
  const vectors = [...new Set([Slot.Position, ...slots.map((slot) => slot & ~3)])];
  const stride = vertexCount * instanceCount * VECTOR_BYTES;
  if (stride * vectors.length > MAX_BYTES) {
    throw new ShaderError("limit", `the vertex outputs take more than ${MAX_BYTES} bytes`);
  }
  const captured = new Uint8Array(stride * vectors.length);
  const blocks = new Map([[CAPTURED, captured]]);
  if (indices) blocks.set(INDICES, new Uint8Array(indices.slice().buffer));

  const program = new CapturePass(stage.program, draw, vectors).run();
  const state = { ...stage.state, block: (name: string) => blocks.get(name) ?? stage.state.block(name) };
  const attributes = new Map([...draw.attributes].map(([at, data]) => [at, indices ? inOrder(data, indices) : data]));
  const named = vectors.map((slot, at) => [
    slot === Slot.Position ? "position" : `varying${(slot - Slot.Generic) / 4}`,
    captured.subarray(at * stride, (at + 1) * stride),
  ]);
  return {
    workload: { ...draw, stages: [{ ...stage, program, state }], topology: "points", indices: undefined, attributes },
    outputs: Object.fromEntries(named),
  };
}

function inOrder(attribute: Uint8Array, indices: Uint32Array): Uint8Array {
  const ordered = new Uint8Array(indices.length * VECTOR_BYTES);
  indices.forEach((index, at) => {
    ordered.set(attribute.subarray(index * VECTOR_BYTES, (index + 1) * VECTOR_BYTES), at * VECTOR_BYTES);
  });
  return ordered;
}

class CapturePass extends Rewriter {
  private readonly captured: number;
  /** Where this vertex lies among the captured values of one output. */
  private readonly offset: Value;
  /** The index that the guest would have seen. */
  private readonly vertexIndex: Value;

  constructor(
    source: Program,
    private readonly draw: DrawWorkload,
    private readonly vectors: readonly number[],
  ) {
    super(source);
    const { b } = this;
    const buffer = (block: string): number =>
      b.resources.buffer({ binding: "storage", source: { kind: "state", block } });
    const ordinal = b.input(Slot.VertexIndex);
    const earlier = draw.instanceCount > 1 ? b.imul(b.input(Slot.InstanceIndex), b.int(draw.vertexCount)) : b.zero;
    this.captured = buffer(CAPTURED);
    this.offset = b.imul(b.iadd(earlier, ordinal), b.int(VECTOR_BYTES));
    this.vertexIndex = draw.indices ? b.load(Space.Buffer, b.imul(ordinal, b.int(4)), buffer(INDICES)) : ordinal;
  }

  protected override visit(value: Value): Value {
    const { b, source, draw } = this;
    const slot: Slot = source.immediate(value);
    if (source.op(value) === Op.Input && slot === Slot.VertexIndex) return this.vertexIndex;
    if (source.op(value) !== Op.Output || !this.vectors.includes(slot & ~3)) return this.copy(value);
    const start = this.vectors.indexOf(slot & ~3) * draw.vertexCount * draw.instanceCount * VECTOR_BYTES;
    b.store(Space.Buffer, b.iadd(this.offset, b.int(start + (slot & 3) * 4)), this.operand(value, 0), this.captured);
    // The output stays, since the shader may read it back.
    this.copy(value);
    return NONE;
  }
}
