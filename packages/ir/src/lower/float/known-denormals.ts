// Needs: nothing. Guarantees: the host's compiler cannot fold the float ops that `Foldings` finds at risk. A compiler folds
// by rules of its own: one for a host that flushes f32 keeps those denormals, and NVIDIA's flushes halves and reads a
// choice of the integers 1 and 0 as 1.0. It finds more constants than the builder does, by unrolling loops and by
// algebra, so an operand that might be such a constant is mixed with a zero that it cannot see.
import type { Lowering } from "../lowering.ts";
import { Foldings, mindsFolding } from "./foldings.ts";
import { Remedies } from "./remedies.ts";

export const knownDenormals: Lowering = {
  name: "known-denormals",
  concerns: mindsFolding,
  run(program, profile) {
    const foldings = new Foldings(program, profile);
    return foldings.anyRisky ? new Remedies(program, (value) => foldings.remedyFor(value)).run() : program;
  },
};
