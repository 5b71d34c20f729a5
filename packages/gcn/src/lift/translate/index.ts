import { ShaderError } from "@shaderlift/ir";
import { Encoding, Opcode } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { refuse } from "../refuse.ts";
import { translateBuffer } from "./buffer.ts";
import { translateControl } from "./control.ts";
import { translateDataShare } from "./data-share.ts";
import { translateExport } from "./export.ts";
import { translateFlat } from "./flat.ts";
import { translateImage } from "./image.ts";
import { translateInterpolation } from "./interpolate.ts";
import { translateLanes } from "./lanes.ts";
import { translateScalar } from "./scalar.ts";
import { translateScalarLoad } from "./scalar-load.ts";
import { translateVector } from "./vector.ts";

/** Translates the instruction at the cursor. Branches are the flow's business. */
export function translate(t: Machine): void {
  const { opcode, encoding } = t.i;
  if (opcode === Opcode.Nop || (t.skipsVectors && encoding >= Encoding.Vop2 && opcode !== Opcode.Invalid)) return;
  if (opcode >= Opcode.VAdd && opcode < Opcode.VInterpP1) translateVector(t);
  else if (opcode >= Opcode.DsRead) translateMemory(t);
  else if (opcode >= Opcode.VInterpP1) translateInterpolation(t);
  else if (opcode >= Opcode.VReadlane) translateLanes(t);
  else if (opcode >= Opcode.VMov) translateVector(t);
  else if (opcode >= Opcode.SLoad) translateScalarLoad(t);
  else if (opcode >= Opcode.SGetreg) translateControl(t);
  else if (opcode >= Opcode.SMov) translateScalar(t);
  else if (opcode === Opcode.Debug) refuse("it needs a debugger or a trap handler");
  else if (t.i.address >= t.job.shader.code.length) throw new ShaderError("malformed", "the code runs past its end");
  else throw new ShaderError("malformed", "it is not an instruction");
}

function translateMemory(t: Machine): void {
  switch (t.i.encoding) {
    case Encoding.Ds:
      translateDataShare(t);
      break;
    case Encoding.Flat:
      translateFlat(t);
      break;
    case Encoding.Mimg:
      translateImage(t);
      break;
    case Encoding.Exp:
      translateExport(t);
      break;
    default:
      translateBuffer(t);
      break;
  }
}
