// Needs: nothing. Guarantees: a compound op is left only for an emitter that writes its body itself.
// No host has an instruction for these, but guests use them so often that their parts would be most of a program.
import type { Builder } from "../build/builder.ts";
import { hasZeroFactor } from "../guest/zero-product.ts";
import { Compare, Denormals, Op, Rounding } from "../opcodes.ts";
import { GAMMA_PIECES } from "../ops/float-semantics.ts";
import { type Form, isCompound, modeOf, opOf } from "../ops/form.ts";
import { Rewriter } from "../passes/rewriter.ts";
import type { Profile } from "../profile.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { floats } from "./float/floats.ts";
import { HostFloats, isFloatOp } from "./float/host-floats.ts";
import { speculates } from "./float/speculation.ts";
import type { Lowering } from "./lowering.ts";

export const compounds: Lowering = {
  name: "compounds",
  concerns: (form, profile) =>
    !profile.sourceCode && ((isCompound(form) && !profile.writesCompounds) || floats.concerns(form, profile)),
  run: (program, profile) =>
    program.uses.forms.some(isCompound) && !canKeep(program, profile) ? new Compounds(program).run() : program,
};

/** A body can flush by hand. Any other emulation of floats needs to see the parts. */
function canKeep(program: Program, profile: Profile): boolean {
  const host = new HostFloats(profile);
  if (!profile.writesCompounds || profile.denormals.f32 === "selectable" || speculates(program, host)) return false;
  return program.uses.forms.every(
    (form) =>
      !isCompound(form) || !isFloatOp(form) || host.isExact(form) || modeOf(form) === (Denormals.Flush as number),
  );
}

/** Builds a compound op from its parts. */
export function expandCompound(b: Builder, form: Form, x: Value, y: Value, z: Value): Value {
  const mode = modeOf(form);
  if (opOf(form) === Op.SwapBytes) return swapBytes(b, x, y);
  if (opOf(form) === Op.Degamma) return degamma(b, x, mode);
  if (opOf(form) === Op.Fract) return b.fsub(x, b.fround(x, Rounding.Down | mode), mode);
  const product = b.select(hasZeroFactor(b, x, y, mode), b.zero, b.fmul(x, y, mode));
  return opOf(form) === Op.Mul0 ? product : b.fadd(product, z, mode);
}

/** A step whose shifts are by zero gives its word back. */
function swapBytes(b: Builder, word: Value, distance: Value): Value {
  const inHalves = b.and(distance, b.int(8));
  const halves = b.and(distance, b.int(16));
  // NVIDIA's Vulkan driver would recognise the plainer way, and can get it wrong.
  const changes = b.and(b.xor(word, b.shr(word, inHalves)), b.int(0x00ff_00ff));
  const swapped = b.xor(word, b.or(changes, b.shl(changes, inHalves)));
  return b.or(b.shl(swapped, halves), b.shr(swapped, halves));
}

function degamma(b: Builder, value: Value, mode: number): Value {
  const code = b.fsaturate(value, mode);
  let slope = b.float(1);
  let intercept = b.zero;
  for (const [start, pieceSlope, pieceIntercept] of GAMMA_PIECES) {
    const reached = b.fcompare(Compare.Ge, code, b.float(start / 255), mode);
    slope = b.select(reached, b.float(pieceSlope), slope);
    intercept = b.select(reached, b.float(pieceIntercept), intercept);
  }
  const steps = b.fadd(b.fmul(b.fmul(code, b.float(255), mode), slope, mode), intercept, mode);
  const lowBits = b.fround(b.fmul(b.fmul(steps, slope, mode), b.float(1 / 1024), mode), Rounding.Down | mode);
  return b.fmul(b.fadd(steps, lowBits, mode), b.float(1 / 1023), mode);
}

class Compounds extends Rewriter {
  protected override visit(value: Value): Value {
    const { source } = this;
    const form = source.form(value);
    if (!isCompound(form)) return this.copy(value);
    return expandCompound(
      this.b,
      form,
      this.map(source.a(value)),
      this.map(source.b(value)),
      this.map(source.c(value)),
    );
  }
}
