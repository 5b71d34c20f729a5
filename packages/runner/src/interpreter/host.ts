import { type Bindings, dispatch, draw, type RunOptions } from "@shaderlift/interpreter";
import { lower, type Profile, type Program, reflect } from "@shaderlift/ir";
import { bytesOf } from "../run/allocation.ts";
import { bindBuffers } from "../run/buffers.ts";
import { bindImages } from "../run/images.ts";
import type { Host, Outputs, Workload } from "../run/workload.ts";

/** Where the imitated host keeps guest pages. The pool straddles a 4 GiB boundary, as a real one may. */
const POOL_ADDRESS = 0x7f00_ffff_e000n;

/** For `interpreterHost`. */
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
  const { stages, commit } = bindWorkload(workload, profile);
  let outputs: Outputs = {};
  if (workload.kind === "compute") dispatch(stages[0].program, stages[0].bindings, workload.groups, options);
  else ({ outputs } = draw({ ...workload, stages }, options));
  commit();
  return outputs;
}

interface BoundWorkload {
  readonly stages: readonly { readonly program: Program; readonly bindings: Bindings }[];
  /** Copies what the run wrote back to the guest. */
  readonly commit: () => void;
}

export function bindWorkload(workload: Workload, profile?: Profile): BoundWorkload {
  const stages = workload.stages.map((stage) => {
    const program = profile ? lower(stage.program, profile) : stage.program;
    return { ...stage, program, reflection: reflect(program, []) };
  });
  const groups = workload.kind === "compute" ? workload.groups : undefined;
  const buffers = bindBuffers(stages, workload.memory, { alignment: 1, groups });
  const { placed, pages } = buffers;
  if (profile?.deviceAddresses) pages?.locate(POOL_ADDRESS);
  // A pointer into a bound buffer must reach the same bytes as the binding does, and may write them.
  for (const { allocation } of placed) allocation.written = true;
  const memory = [
    ...placed.map((span) => ({ address: span.address, data: bytesOf(span) })),
    ...workload.memory.regions.map(({ address, bytes }) => ({ address, data: bytes })),
  ];
  const device = pages && [{ address: POOL_ADDRESS, data: pages.pool.bytes }];
  const bound = stages.map((stage, index) => ({
    program: stage.program,
    bindings: {
      buffers: buffers.ranges[index].map(bytesOf),
      images: bindImages(stage.reflection, stage),
      memory,
      device,
    },
  }));
  return { stages: bound, commit: () => buffers.commit() };
}
