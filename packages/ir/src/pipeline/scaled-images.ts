// Lets a shader read an image that the host keeps at a higher resolution. Sampling needs nothing, since its coordinates
// are fractions. Texel coordinates and sizes stay the guest's.
import { Denormals, ImageOperand, Op, Rounding, Sign, Slot } from "../opcodes.ts";
import { Rewriter } from "../passes/rewriter.ts";
import { NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { type PipelineState, readSetting, type Setting } from "./state.ts";

export class ScaledImages extends Rewriter {
  constructor(
    source: Program,
    /** By image. */
    private readonly scales: readonly (Setting | undefined)[],
    private readonly state: PipelineState,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    const readsSize = op === Op.Extract && source.op(source.a(value)) === Op.ImageSize && source.immediate(value) < 2;
    const setting =
      readsSize || op === Op.Fetch ? this.scales[source.immediate(readsSize ? source.a(value) : value)] : undefined;
    if (setting === undefined) return this.copy(value);
    const scale = readSetting(b, setting);
    if (!readsSize) return this.fetch(value, scale);
    // The image may have a little more than the guest's size times the scale. The half absorbs rounding.
    const size = b.fdiv(b.fadd(b.intToFloat(this.copy(value)), b.float(0.5), Denormals.Any), scale, Denormals.Any);
    return b.imax(b.floatToInt(size), b.int(1));
  }

  private fetch(value: Value, scale: Value): Value {
    const { b, source } = this;
    const operands = this.imageOperands(value);
    for (const axis of [0, 1]) {
      const offset = operands[ImageOperand.OffsetX + axis];
      const texel = b.iadd(operands[ImageOperand.X + axis], offset === NONE ? b.zero : offset);
      const place = b.fadd(b.intToFloat(texel, Sign.Signed), this.withinTexel(axis), Denormals.Any);
      const scaled = b.fmul(place, scale, Denormals.Any);
      operands[ImageOperand.X + axis] = b.floatToInt(scaled, Rounding.Down | Denormals.Any | Sign.Signed);
      operands[ImageOperand.OffsetX + axis] = NONE;
    }
    return b.emitList(source.form(value), operands, source.immediate(value));
  }

  /** A fragment of a scaled target reads the part of a guest texel that matches its part of the guest's pixel. */
  private withinTexel(axis: number): Value {
    const { b } = this;
    if (this.source.info.stage !== "fragment" || this.state.targetScale === undefined) return b.float(0.5);
    const place = b.input(Slot.FragCoord + axis);
    return b.fsub(place, b.fround(place, Rounding.Down | Denormals.Any), Denormals.Any);
  }
}
