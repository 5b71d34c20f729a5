// After lowering, a wave is a warp of 32 lanes, or the filled part of a wider one.
import { type Form, opOf, ShaderError, type Stage } from "@shaderlift/ir";
import { Mask, Op, Scope } from "@shaderlift/ir/opcodes";
import { threadState } from "../stage/slots.ts";
import { Template } from "../text/template.ts";

type WaveOp =
  | Op.Barrier
  | Op.Fence
  | Op.Ballot
  | Op.InverseBallot
  | Op.Any
  | Op.Shuffle
  | Op.ReadFirst
  | Op.QuadShuffle
  | Op.Derivative;

/** A shuffle gives whether its lane was in range in `.x`, and the value in `.y`. */
const SHUFFLED = 1;

export function waveTemplate(form: Form, stage: Stage): Template | string {
  const scope: Scope = form & Mask.Scope;
  const op = opOf(form) as WaveOp;
  switch (op) {
    case Op.Barrier:
      // Only compute has workgroups to wait for. The invocations of a patch share a warp.
      if (stage !== "compute") return "MEMBAR";
      if (scope === Scope.Wave) return "MEMBAR.CTA";
      return scope === Scope.Device ? "MEMBAR;BAR" : "BAR";
    case Op.Fence:
      return stage === "compute" && scope !== Scope.Device ? "MEMBAR.CTA" : "MEMBAR";
    case Op.Ballot:
      return "TGBALLOT.U $d,$u0";
    case Op.InverseBallot:
      return `AND.U T.x,$u0,${threadState(stage)}.threadeqmask;SNE.U $d,T.x,0`;
    case Op.Any:
      return "TGANY.U $d,$u0";
    case Op.Shuffle:
      return new Template("SHFIDX.U $D.xy,$u0,$u1,31", SHUFFLED);
    case Op.ReadFirst:
      return new Template("TGBALLOT.U T.x,1;BTFL.U T.x,T.x;SHFIDX.U $D.xy,$u0,T.x,31", SHUFFLED);
    case Op.QuadShuffle:
      // The mask cuts the warp into segments of four lanes.
      return new Template("SHFIDX.U $D.xy,$u0,$u1,0x1c03", SHUFFLED);
    case Op.Derivative:
      if (stage !== "fragment") {
        throw new ShaderError("missing-feature", "GLASM has derivatives in the fragment stage alone");
      }
      return `${form & Mask.Axis ? "DDY" : "DDX"}.${form & Mask.Detail ? "FINE" : "COARSE"} $d,$f0`;
  }
}
