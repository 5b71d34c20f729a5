// Needs: nothing. Guarantees: the texel offsets of `Sample` and `Fetch` are constants that every host takes, and so are
// those of `Gather` if the profile asks. Any other offset moves the coordinates instead.
// Two levels that are blended need different moves. The sample moves to suit one. The other is then read alone at both
// places, and its share of the difference is added.
import { extentOfLevel, hasPlainOffsets } from "../../guest/level-rule.ts";
import { Axis, Compare, Denormals, Detail, ImageOperand, Op, Rounding, Sign, TexelElement } from "../../opcodes.ts";
import { opOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { axesOf } from "../../resources/images.ts";
import type { Lowering } from "../lowering.ts";

const { Element, X, Lod, Bias, MinLod, OffsetX, OffsetZ, GradientX, GradientY, Data } = ImageOperand;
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
  // With data, its offsets were folded after it was built, and no emitter knows the sampler's operands.
  return !hasPlainOffsets(program, value) || program.listed(value, Data) !== NONE;
}

/** The level of a blend that its sample's move does not suit. */
interface Correction {
  readonly share: Value;
  /** Its texel where it should be read, and where it was. */
  readonly wanted: Value;
  readonly unwanted: Value;
}

class TexelOffsets extends Rewriter {
  private readonly corrections = new Map<Value, Correction>();
  /** Of the first level of the current op's image. */
  private size = NONE;

  constructor(
    source: Program,
    private readonly profile: Profile,
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    const correction = op === Op.Extract ? this.corrections.get(source.a(value)) : undefined;
    if (correction) return this.corrected(this.copy(value), source.immediate(value), correction);
    if (!needsMoving(source, value, this.profile)) return this.copy(value);
    const operands = this.imageOperands(value);
    if (op !== Op.Fetch) this.size = this.query(Op.ImageSize, source.immediate(value), operands);
    return op === Op.Sample ? this.sample(value, operands) : this.moved(value, operands, b.zero);
  }

  private sample(value: Value, operands: Value[]): Value {
    const { b, source } = this;
    const image = source.immediate(value);
    const level = this.levelOf(image, operands);
    const [bias, , greatest, blends] = operands.slice(Data);
    const nearest = b.floatToInt(b.fsub(level, b.float(0.5), ANY), Rounding.Up | ANY);
    const isBlend = b.notEqual(blends || b.zero, b.zero);
    if (isBlend === b.false || source.uses.images[image].kind !== "float") return this.moved(value, operands, nearest);

    const lower = b.fround(level, Rounding.Down | ANY);
    const upper = b.fround(level, Rounding.Up | ANY);
    // The sampler's clamps apply to an explicit level too, and may keep the upper one from being read alone.
    const upperAlone = b.fcompare(Compare.Le, upper, greatest || upper, ANY);
    const alone = b.select(upperAlone, upper, lower);
    const other = b.select(upperAlone, lower, upper);
    const suited = b.select(isBlend, b.floatToInt(other), nearest);
    const explicit = [...operands].fill(NONE, GradientX);
    explicit[Bias] = explicit[MinLod] = NONE;
    explicit[Lod] = b.fsub(alone, bias || b.zero, ANY);
    this.corrections.set(value, {
      share: b.select(isBlend, b.fabs(b.fsub(level, other, ANY)), b.zero),
      wanted: this.moved(value, explicit, b.floatToInt(alone)),
      unwanted: this.moved(value, explicit, suited),
    });
    return this.moved(value, operands, suited);
  }

  private corrected(found: Value, element: number, { share, wanted, unwanted }: Correction): Value {
    const { b } = this;
    const isWhole = b.equal(share, b.zero);
    if (element === TexelElement.Resident) return b.and(found, b.or(isWhole, b.extract(wanted, element)));
    const difference = b.fsub(b.extract(wanted, element), b.extract(unwanted, element), ANY);
    return b.select(isWhole, found, b.fadd(found, b.fmul(share, difference, ANY), ANY));
  }

  /** Builds an op with its offsets added to its coordinates, as texels of `level`. */
  private moved(value: Value, given: readonly Value[], level: Value): Value {
    const { b, source } = this;
    const image = source.immediate(value);
    const operands = b.imageOperands();
    for (let position = 0; position < Data; position++) {
      if (position < OffsetX || position > OffsetZ) operands[position] = given[position];
    }
    for (let axis = 0, axes = axesOf(source.uses.images[image]); axis < axes; axis++) {
      const offset = given[OffsetX + axis] || b.zero;
      if (source.op(value) === Op.Fetch) operands[X + axis] = b.iadd(given[X + axis], offset);
      else {
        const step = b.fdiv(b.intToFloat(offset, Sign.Signed), this.extent(axis, level), ANY);
        operands[X + axis] = b.fadd(given[X + axis], step, ANY);
      }
    }
    return b.emitList(source.form(value), operands, image);
  }

  /** A level's texels along an axis, as a float. */
  private extent(axis: number, level: Value): Value {
    const { b } = this;
    return b.intToFloat(extentOfLevel(b, b.extract(this.size, axis), level));
  }

  private axes(image: number): number[] {
    return [0, 1, 2].slice(0, axesOf(this.source.uses.images[image]));
  }

  private query(op: Op, image: number, from: readonly Value[]): Value {
    const operands = this.b.imageOperands();
    operands[Element] = from[Element];
    if (op === Op.ImageLod) for (const axis of this.axes(image)) operands[X + axis] = from[X + axis];
    return this.b.image(op, image, operands);
  }

  /** The level of detail after every bias and clamp. An implicit one gets gradients in `operands`. */
  private levelOf(image: number, operands: Value[]): Value {
    const { b } = this;
    const [samplerBias, least, greatest] = operands.slice(Data);
    let bias = samplerBias;
    let level = operands[GradientX] === NONE ? operands[Lod] : this.levelOfGradients(image, operands);
    if (level === NONE) {
      // A query has the sampler's bias in it.
      bias = operands[Bias];
      level = b.extract(this.query(Op.ImageLod, image, operands), bias === NONE ? 0 : 1);
      this.fixGradients(image, operands);
    }
    if (bias !== NONE) level = b.fadd(level, bias, ANY);
    for (const minimum of [operands[MinLod], least, b.zero]) if (minimum !== NONE) level = b.fmax(level, minimum, ANY);
    if (greatest !== NONE) level = b.fmin(level, greatest, ANY);
    return b.fmin(level, b.intToFloat(b.isub(this.query(Op.ImageLevels, image, operands), b.int(1))), ANY);
  }

  /** Offsets may differ across the quad, and must not count towards the level. */
  private fixGradients(image: number, operands: Value[]): void {
    const { b } = this;
    const scale = operands[Bias] === NONE ? b.float(1) : b.fmath(Op.Exp2, operands[Bias], ANY);
    for (const axis of this.axes(image)) {
      operands[GradientX + axis] = b.fmul(b.derivative(operands[X + axis], Axis.X, Detail.Coarse), scale, ANY);
      operands[GradientY + axis] = b.fmul(b.derivative(operands[X + axis], Axis.Y, Detail.Coarse), scale, ANY);
    }
    operands[Bias] = NONE;
  }

  private levelOfGradients(image: number, operands: readonly Value[]): Value {
    const { b } = this;
    const squaredLength = (first: ImageOperand): Value =>
      this.axes(image).reduce<Value>((sum, axis) => {
        const texels = b.fmul(operands[first + axis], this.extent(axis, b.zero), ANY);
        return b.fadd(sum, b.fmul(texels, texels, ANY), ANY);
      }, b.zero);
    const longer = b.fmax(squaredLength(GradientX), squaredLength(GradientY), ANY);
    return b.fmul(b.fmath(Op.Log2, longer, ANY), b.float(0.5), ANY);
  }
}
