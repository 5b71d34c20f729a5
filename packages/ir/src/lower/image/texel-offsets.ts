// Needs: nothing. Guarantees: the texel offsets of `Sample` and `Fetch` are constants that every host takes, and so are
// those of `Gather` if the profile asks. Any other offset moves the coordinates instead. A sample moves by texels of
// the level nearest to its own, so where a sampler blends two levels, the farther one is read at the same place.
import { Axis, Denormals, Detail, ImageOperand, Op, Rounding, Sign } from "../../opcodes.ts";
import { opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";

const MIN_OFFSET = -8;
const MAX_OFFSET = 7;
const ANY = Denormals.Any;

export const texelOffsets: Lowering = {
  name: "texel-offsets",
  concerns: (form, profile) => limitsOffsets(opOf(form), profile),
  run(program, profile) {
    for (let value = program.start; value < program.end; value++) {
      if (needsMoving(program, value, profile)) return new TexelOffsets(program, profile).run();
    }
    return program;
  },
};

function limitsOffsets(op: Op, profile: Profile): boolean {
  return op === Op.Sample || op === Op.Fetch || (op === Op.Gather && profile.constantGatherOffsets === true);
}

function needsMoving(program: Program, value: Value, profile: Profile): boolean {
  if (!limitsOffsets(program.op(value), profile)) return false;
  for (let position = ImageOperand.OffsetX; position <= ImageOperand.OffsetZ; position++) {
    const offset = program.listed(value, position);
    if (offset === NONE) continue;
    if (!program.isConstant(offset) || program.word(offset) < MIN_OFFSET || program.word(offset) > MAX_OFFSET) {
      return true;
    }
  }
  return false;
}

class TexelOffsets extends Rewriter {
  constructor(
    source: Program,
    private readonly profile: Profile,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    if (!needsMoving(source, value, this.profile)) return this.copy(value);
    const op = source.op(value);
    const image = source.immediate(value);
    const operands = this.imageOperands(value);
    const axes = [0, 1, 2].filter((axis) => operands[ImageOperand.X + axis] !== NONE);
    const level = op === Op.Sample ? this.nearestLevel(image, operands, axes) : b.zero;
    const size = op === Op.Fetch ? NONE : this.query(Op.ImageSize, image, operands, level);
    for (const axis of axes) {
      const offset = operands[ImageOperand.OffsetX + axis] || b.zero;
      const position = operands[ImageOperand.X + axis];
      operands[ImageOperand.X + axis] =
        op === Op.Fetch
          ? b.iadd(position, offset)
          : b.fadd(position, b.fdiv(b.intToFloat(offset, Sign.Signed), b.intToFloat(b.extract(size, axis)), ANY), ANY);
    }
    operands.fill(NONE, ImageOperand.OffsetX, ImageOperand.OffsetZ + 1);
    return b.emitList(source.form(value), operands, image);
  }

  private query(op: Op, image: number, from: readonly Value[], level: Value = NONE): Value {
    const operands = this.b.imageOperands();
    operands[ImageOperand.Element] = from[ImageOperand.Element];
    operands[ImageOperand.Lod] = level;
    if (op === Op.ImageLod) for (let at = ImageOperand.X; at <= ImageOperand.Z; at++) operands[at] = from[at];
    return this.b.image(op, image, operands);
  }

  private nearestLevel(image: number, operands: Value[], axes: readonly number[]): Value {
    const { b } = this;
    const bias = operands[ImageOperand.Bias];
    const minimum = operands[ImageOperand.MinLod];
    let level = operands[ImageOperand.Lod];
    if (operands[ImageOperand.GradientX] !== NONE) level = this.levelOfGradients(image, operands, axes);
    else if (level === NONE && b.info.stage === "fragment") {
      level = b.extract(this.query(Op.ImageLod, image, operands), bias === NONE ? 0 : 1);
      this.fixGradients(operands, axes);
    }
    level ||= b.zero;
    if (bias !== NONE) level = b.fadd(level, bias, ANY);
    if (minimum !== NONE) level = b.fmax(level, minimum, ANY);
    const last = b.isub(this.query(Op.ImageLevels, image, operands), b.int(1));
    return b.imin(b.floatToInt(b.fsub(level, b.float(0.5), ANY), Rounding.Up | ANY), last);
  }

  /** Offsets may differ across the quad, and must not count towards the level. */
  private fixGradients(operands: Value[], axes: readonly number[]): void {
    const { b } = this;
    const bias = operands[ImageOperand.Bias];
    const scale = bias === NONE ? b.float(1) : b.fmath(Op.Exp2, bias, ANY);
    for (const axis of axes) {
      const position = operands[ImageOperand.X + axis];
      operands[ImageOperand.GradientX + axis] = b.fmul(b.derivative(position, Axis.X, Detail.Coarse), scale, ANY);
      operands[ImageOperand.GradientY + axis] = b.fmul(b.derivative(position, Axis.Y, Detail.Coarse), scale, ANY);
    }
    operands[ImageOperand.Bias] = NONE;
  }

  private levelOfGradients(image: number, operands: readonly Value[], axes: readonly number[]): Value {
    const { b } = this;
    const size = this.query(Op.ImageSize, image, operands, b.zero);
    const squaredLength = (first: ImageOperand): Value =>
      axes.reduce<Value>((sum, axis) => {
        const texels = b.fmul(operands[first + axis] || b.zero, b.intToFloat(b.extract(size, axis)), ANY);
        return b.fadd(sum, b.fmul(texels, texels, ANY), ANY);
      }, b.zero);
    const longer = b.fmax(squaredLength(ImageOperand.GradientX), squaredLength(ImageOperand.GradientY), ANY);
    return b.fmul(b.fmath(Op.Log2, longer, ANY), b.float(0.5), ANY);
  }
}
