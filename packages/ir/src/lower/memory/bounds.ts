// Needs: every bound buffer holds at least one word, and every image one texel.
// Guarantees: no buffer or image access is out of bounds. Reads may run needlessly, so they are sent to the start and
// their result is replaced by zero; writes are skipped.
import { extentOfLevel } from "../../guest/level-rule.ts";
import { ImageOperand, Op, Space, Type } from "../../opcodes.ts";
import { type Form, opOf } from "../../ops/form.ts";
import { asksResidency } from "../../ops/queries.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { texelAxesOf } from "../../resources/images.ts";
import { type BufferResource, UNIFORM_BYTES } from "../../resources/types.ts";
import { GuardingRewriter } from "../guarded.ts";
import { isBelow } from "../integers.ts";
import type { Lowering } from "../lowering.ts";
import { accesses } from "./access.ts";

const CUBE_FACES = 6;

export const bounds: Lowering = {
  name: "bounds",
  concerns: (form, profile) =>
    !profile.robustAccess && (checksTexel(form, profile) || (isBufferAccess(form) && !profile.sourceCode)),
  run(program, profile) {
    const { buffers, forms } = program.uses;
    const checksBuffers = !profile.sourceCode && buffers.some((_, index) => mayLeaveBuffer(program, index));
    const checks = checksBuffers || forms.some((form) => checksTexel(form, profile));
    return checks ? new Bounds(program, profile, checksBuffers).run() : program;
  },
};

/** Whether any access to a buffer may be out of bounds. */
export function mayLeaveBuffer({ uses }: Program, index: number): boolean {
  return uses.bufferUsage[index].extent > certainBytes(uses.buffers[index]);
}

function isBufferAccess(form: Form): boolean {
  return opOf(form) === Op.LoadConstant || accesses(form, Space.Buffer);
}

/** An emitter of source code checks the others itself. */
function checksTexel(form: Form, { sourceCode }: Profile): boolean {
  const op = opOf(form);
  if (op < Op.Fetch || op > Op.ImageAtomic) return false;
  return !sourceCode || asksResidency(form);
}

/** The bytes that can be accessed without asking for the buffer's size. */
function certainBytes({ binding, source, maxBytes }: BufferResource): number {
  if (binding === "uniform") return maxBytes ?? UNIFORM_BYTES;
  if (source.kind === "data") return 4 * source.words.length;
  // The other kinds are the lowerings' own, which stay in bounds.
  return source.kind === "state" || source.kind === "memory" ? 0 : Number.POSITIVE_INFINITY;
}

class Bounds extends GuardingRewriter {
  /** For each texel read of the source, whether it was in bounds. */
  private readonly texels = new Map<Value, Value>();

  constructor(
    source: Program,
    private readonly profile: Profile,
    private readonly checksBuffers: boolean,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const form = source.form(value);
    if (this.checksBuffers && isBufferAccess(form)) return this.bufferAccess(value);
    if (checksTexel(form, this.profile)) return this.texelAccess(value);
    const copied = this.copy(value);
    if (opOf(form) !== Op.Extract || source.type(value) === Type.Bool) return copied;
    return b.select(this.texels.get(source.a(value)) ?? b.true, copied, b.zero);
  }

  private bufferAccess(value: Value): Value {
    const { b, source } = this;
    const index = source.buffer(value);
    const buffer = source.uses.buffers[index];
    const certain = certainBytes(buffer);
    if (!mayLeaveBuffer(source, index)) return this.copy(value);
    const size = certain > 0 ? b.int(certain) : b.bufferSize(index);
    const address = b.iadd(this.operand(value, 0), b.int(source.displacement(value)));
    const inside = isBelow(b, address, source.type(value) === Type.I64 ? b.and(size, b.int(~7)) : size);
    if (source.op(value) === Op.Store || source.op(value) === Op.Atomic) return this.onlyIf(inside, value);
    const word = b.emit(source.form(value), b.select(inside, address, b.zero), NONE, NONE, index);
    return b.select(inside, word, b.zero);
  }

  private texelAccess(value: Value): Value {
    const { b, source } = this;
    const operands = this.imageOperands(value);
    const inside = this.isInside(source.immediate(value), operands);
    if (source.type(value) !== Type.Tuple) return this.onlyIf(inside, value);
    for (let position = ImageOperand.X; position <= ImageOperand.Sample; position++) {
      if (operands[position] !== NONE) operands[position] = b.select(inside, operands[position], b.zero);
    }
    this.texels.set(value, inside);
    return b.emitList(source.form(value), operands, source.immediate(value));
  }

  /** Also moves any offsets into the coordinates. */
  private isInside(index: number, operands: Value[]): Value {
    const { b } = this;
    const image = this.source.uses.images[index];
    const query = b.imageOperands();
    query[ImageOperand.Element] = operands[ImageOperand.Element];
    const lod = operands[ImageOperand.Lod];
    const sample = operands[ImageOperand.Sample];
    let inside = sample === NONE ? b.true : isBelow(b, sample, b.image(Op.ImageSamples, index, query));
    if (lod !== NONE && lod !== b.zero) inside = b.and(inside, isBelow(b, lod, b.image(Op.ImageLevels, index, query)));
    const size = b.image(Op.ImageSize, index, query);
    const axes = texelAxesOf(image);
    for (let axis = 0; axis < axes; axis++) {
      const offset = operands[ImageOperand.OffsetX + axis];
      if (offset !== NONE) operands[ImageOperand.X + axis] = b.iadd(operands[ImageOperand.X + axis], offset);
      operands[ImageOperand.OffsetX + axis] = NONE;
      inside = b.and(inside, isBelow(b, operands[ImageOperand.X + axis], extentOfLevel(b, b.extract(size, axis), lod)));
    }
    const layer = operands[ImageOperand.Layer] || b.zero;
    const layers = image.arrayed ? b.extract(size, axes) : b.int(1);
    if (image.dimension !== "cube") return b.and(inside, isBelow(b, layer, layers));
    const face = b.iadd(b.imul(layer, b.int(CUBE_FACES)), operands[ImageOperand.Z] || b.zero);
    return b.and(inside, isBelow(b, face, b.imul(layers, b.int(CUBE_FACES))));
  }
}
