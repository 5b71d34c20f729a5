// Only NVIDIA's driver runs GLASM. Where there is none, tests read it back into IR as that driver understands it, and
// run that on the interpreter. The model shares no table with the emitter.
import { emitGlasm, GLASM_PROFILE, type GlasmOptions } from "@shaderlift/glasm";
import type { Profile, Program } from "@shaderlift/ir";
import { FIRST_OPENGL_INDICES, openGlIndicesAfter } from "@shaderlift/ir/backend";
import { readGlasm } from "./read.ts";

export { readGlasm };

/** For the interpreter that runs the model's programs: it has warps and device addresses, and lowers no float. */
export const MODEL_PROFILE: Profile = { ...GLASM_PROFILE, demote: true, loose: true };

interface Staged {
  readonly stages: readonly { readonly program: Program }[];
}

/** A host whose programs have been through GLASM and back. Give it an interpreter with `MODEL_PROFILE`. */
export function throughGlasm<Work extends Staged, Result, Host>(
  host: Host & { run(workload: Work): Result },
  profile = GLASM_PROFILE,
  { pointers }: GlasmOptions = {},
): Host {
  const run = async (workload: Work): Promise<Result> => {
    let firstIndices = FIRST_OPENGL_INDICES;
    const stages = workload.stages.map((stage) => {
      const emitted = emitGlasm(stage.program, profile, { firstIndices, pointers });
      firstIndices = openGlIndicesAfter(emitted.reflection, firstIndices);
      return { ...stage, program: readGlasm(emitted) };
    });
    return host.run({ ...workload, stages });
  };
  return { ...host, run };
}
