import { type Bindings, dispatch, type RunOptions } from "@shaderlift/interpreter";
import { lower, type Profile, reflect, ShaderError } from "@shaderlift/ir";
import { bindBuffers } from "../run/buffers.ts";
import type { Host, Outputs, Workload } from "../run/workload.ts";

export interface InterpreterOptions extends Omit<RunOptions, "subgroupSize"> {
  /** Lowers each program for this host first, and imitates its subgroups. Without it, programs run as lifted. */
  readonly profile?: Profile;
}

/** A host that needs no GPU. It also runs in a browser. */
export function interpreterHost(options: InterpreterOptions = {}): Host {
  return {
    name: "interpreter",
    run: async (workload) => interpret(workload, options),
    close() {},
  };
}

function interpret(workload: Workload, { profile, ...rest }: InterpreterOptions): Outputs {
  const options = { ...rest, subgroupSize: profile?.subgroupSize };
  const stages = workload.stages.map((stage) => {
    const program = profile ? lower(stage.program, profile) : stage.program;
    return { ...stage, program, reflection: reflect(program, []) };
  });
  const buffers = bindBuffers(stages, workload.memory);
  const bindings: Bindings = {
    buffers: buffers.ranges[0].map(({ allocation, offset, size }) => allocation.bytes.subarray(offset, offset + size)),
    memory: workload.memory.regions.map(({ address, bytes }) => ({ address, data: bytes })),
  };
  if (workload.kind !== "compute") throw new ShaderError("unsupported", "the interpreter cannot draw");
  dispatch(stages[0].program, bindings, workload.groups, options);
  buffers.commit();
  return {};
}
