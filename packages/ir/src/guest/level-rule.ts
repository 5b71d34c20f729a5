// A texel offset counts the texels of each level that is read. Where a host cannot be given the offset, the shader has
// to know those levels, and so what its sampler does to the level of detail.
import type { Builder } from "../build/builder.ts";
import { ShaderError } from "../errors.ts";
import { ImageOperand } from "../opcodes.ts";
import type { Instructions } from "../program/instructions.ts";
import { NONE, type Value } from "../program/layout.ts";

const MIN_OFFSET = -8;
const MAX_OFFSET = 7;
/** No texture has a level past this one. */
const LAST_LEVEL = 15;

/** How a sampler chooses levels. By default it has no bias and no clamps. */
export interface LevelRule {
  readonly mipFilter: "nearest" | "linear";
  readonly lodBias?: number;
  readonly minLod?: number;
  readonly maxLod?: number;
}

/** The texels along an axis of a level, given those of the first. With `NONE`, the level is the first. */
export function extentOfLevel(b: Builder, first: Value, level: Value): Value {
  return level === NONE || level === b.zero ? first : b.imax(b.shr(first, level), b.int(1));
}

/** Whether every host takes this operand as a texel offset. */
function isPlainOffset(code: Instructions, offset: Value): boolean {
  return (
    offset === NONE || (code.isConstant(offset) && code.word(offset) >= MIN_OFFSET && code.word(offset) <= MAX_OFFSET)
  );
}

/** Whether every host takes the texel offsets of an image op. */
export function hasPlainOffsets(code: Instructions, access: Value): boolean {
  for (let position = ImageOperand.OffsetX; position <= ImageOperand.OffsetZ; position++) {
    if (!isPlainOffset(code, code.listed(access, position))) return false;
  }
  return true;
}

/** Whether a sample with these operands needs `setLevelRules`. */
export function needsLevelRules(b: Builder, operands: readonly Value[]): boolean {
  for (let position = ImageOperand.OffsetX; position <= ImageOperand.OffsetZ; position++) {
    if (!isPlainOffset(b, operands[position])) return true;
  }
  return false;
}

/** Gives a sample the rule of its sampler. There is one for each element of its image. */
export function setLevelRules(b: Builder, operands: Value[], rules: readonly LevelRule[]): void {
  for (const [element, rule] of rules.entries()) {
    const chosen = element === 0 ? b.true : b.equal(operands[ImageOperand.Element], b.int(element));
    for (const [index, number] of numbersOf(rule).entries()) {
      const position = ImageOperand.Data + index;
      operands[position] = b.select(chosen, b.float(number), operands[position] || b.zero);
    }
  }
}

function numbersOf({ mipFilter, lodBias = 0, minLod = 0, maxLod = LAST_LEVEL }: LevelRule): number[] {
  const blends = mipFilter === "linear";
  // Level 0 does not count, since alone it is read with the filter for magnifying.
  if (blends && !Number.isInteger(maxLod) && maxLod < LAST_LEVEL && Math.floor(maxLod) < Math.max(minLod, 1)) {
    throw new ShaderError(
      "missing-feature",
      "hosts cannot offset a blend of two levels if the sampler's clamps let neither be read alone",
    );
  }
  return [lodBias, minLod, maxLod, blends ? 1 : 0];
}
