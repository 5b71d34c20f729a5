// What the GPU's registers do to a shader's results, where hosts have no such state.
import {
  applyPipelineState,
  COMPARE_FUNCTIONS,
  type PipelineState,
  type Program,
  Rewriter,
  type Setting,
  type Value,
} from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";
import { type RegisterName, registerOffset } from "../state.ts";
import { FLUSH } from "./arithmetic.ts";
import type { Machine } from "./machine.ts";

/** In PA_CL_CLIP_CNTL. */
export enum ClipControl {
  Planes = 0x3f,
  Disable = 0x1_0000,
  CullOnly = 0x2_0000,
  KillsAny = 0x20_0000,
}

/** The bit of RB_COLORCONTROL that enables the test. The bits below it choose the function. */
const ALPHA_TEST = 8;

const COLOR_INFOS: readonly RegisterName[] = ["RB_COLOR_INFO", "RB_COLOR1_INFO", "RB_COLOR2_INFO", "RB_COLOR3_INFO"];

type Plane = readonly [Setting, Setting, Setting, Setting];

export function enabledPlanes(t: Machine): { planes: Plane[]; cull: boolean } {
  const control = t.constants.setting(
    "PA_CL_CLIP_CNTL",
    ClipControl.Planes | ClipControl.Disable | ClipControl.CullOnly,
  );
  const planes: Plane[] = [];
  const enabled = control & ClipControl.Disable ? 0 : control & ClipControl.Planes;
  for (let plane = 0; enabled >> plane; plane++) {
    const at = (axis: number): Setting => ({ block: "planes", offset: 16 * plane + 4 * axis });
    if (enabled & (1 << plane)) planes.push([at(0), at(1), at(2), at(3)]);
  }
  return { planes, cull: (control & ClipControl.CullOnly) !== 0 };
}

/** Finishes the program, with the clip planes, alpha test and colour exponents that the state asks for. */
export function finishProgram(t: Machine): Program {
  if (!t.isPixelShader) {
    const { planes, cull } = enabledPlanes(t);
    return withState(t.b.finish(), planes.length > 0 && { clipPlanes: planes, planesCull: cull });
  }
  const control = t.exportMask(0) ? t.constants.setting("RB_COLORCONTROL", 15) : 0;
  const exponents = COLOR_INFOS.map((name, target) =>
    t.exportMask(target) ? (t.constants.setting(name, 0x3f << 20) << 6) >> 26 : 0,
  );
  const reference = { block: "system", offset: registerOffset("RB_ALPHA_REF") };
  const alphaTest = { compare: COMPARE_FUNCTIONS[control & 7], reference };
  const tested = withState(t.b.finish(), (control & ALPHA_TEST) !== 0 && { alphaTest });
  return exponents.some((exponent) => exponent !== 0) ? new ColorExponents(tested, exponents).run() : tested;
}

function withState(program: Program, state: PipelineState | false): Program {
  return state ? applyPipelineState(program, state) : program;
}

/** Scales each colour by its target's power of two. That comes after the alpha test. */
class ColorExponents extends Rewriter {
  constructor(
    source: Program,
    private readonly exponents: readonly number[],
  ) {
    super(source);
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const slot = source.immediate(value);
    const exponent = source.op(value) === Op.Output ? this.exponents[(slot - Slot.Generic) >> 2] : 0;
    if (!exponent) return this.copy(value);
    b.output(slot, b.fmul(this.operand(value, 0), b.float(2 ** exponent), FLUSH));
    return b.zero;
  }
}
