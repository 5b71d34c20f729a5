import { formName, opOf, type Program, type RefusalSite, ShaderError, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import type { Bindings } from "../bindings.ts";
import { AddressSpace, viewOf } from "../ops/address-space.ts";
import type { Nesting } from "../ops/control.ts";
import { stepFor } from "../ops/steps.ts";
import { RegisterLayout } from "./registers.ts";
import type { Run } from "./run.ts";
import { strictStep } from "./strict.ts";
import type { Step } from "./wave.ts";

const SUBGROUP_OPS: readonly Op[] = [Op.Ballot, Op.Any, Op.Shuffle, Op.ReadFirst, Op.QuadShuffle];

/** The most that the registers and local memory of one group may take. */
const MAX_GROUP_BYTES = 2 ** 30;

/** One program with its bindings, ready to run in waves. */
export class Machine {
  /** Lanes in a wave. */
  readonly width: number;
  readonly layout: RegisterLayout;
  readonly buffers: readonly DataView[];
  readonly global: AddressSpace;
  readonly device: AddressSpace;
  /** Groups run one after another, so they can share this. */
  readonly shared: DataView;
  /** Bytes between one lane's local memory and the next one's. */
  readonly localStride: number;
  /** By instruction. The one at `program.end` ends the invocation. */
  readonly steps: Step[] = [];
  private waveBytes = 0;

  constructor(
    readonly program: Program,
    readonly bindings: Bindings,
    readonly run: Run,
  ) {
    const { info, uses } = program;
    this.width = waveWidth(program, run.options.subgroupSize);
    this.layout = new RegisterLayout(program, this.width);
    this.buffers = uses.buffers.map((_, index) => viewOf(bound(bindings.buffers?.[index], `buffer ${index}`)));
    this.global = new AddressSpace(bindings.memory ?? []);
    this.device = new AddressSpace(bindings.device ?? []);
    this.shared = new DataView(new ArrayBuffer(wholeWords(info.sharedBytes)));
    this.localStride = wholeWords(info.localBytes);
    const nesting: Nesting = { branches: [], loops: [] };
    for (let value = 0 as Value; value <= program.end; value++) {
      const step = stepFor(this, value, nesting);
      const checked = run.options.strict && value >= program.start && value < program.end;
      this.steps.push(checked ? strictStep(this, value, step) : step);
    }
  }

  /** Each wave calls this before it allocates. */
  reserveWave(): void {
    this.waveBytes += 4 * this.layout.size + this.localStride * this.width;
    if (this.waveBytes <= MAX_GROUP_BYTES) return;
    throw new ShaderError("limit", `a group's values and local memory take more than ${MAX_GROUP_BYTES} bytes`);
  }

  /** The guest instruction behind an IR instruction, or the nearest before it that has one. */
  siteOf(value: Value): RefusalSite {
    const { program } = this;
    for (let at = Math.min(value, program.end - 1) as Value; at >= program.start; at--) {
      if (program.guestAddress(at) >= 0) return { address: program.guestAddress(at) };
    }
    return {};
  }
}

export function bound<Resource>(resource: Resource | undefined, name: string): Resource {
  if (resource === undefined) throw new ShaderError("missing-state", `nothing is bound to ${name}`);
  return resource;
}

function wholeWords(bytes: number): number {
  return (bytes + 3) & ~3;
}

function waveWidth({ info, uses }: Program, subgroupSize = info.waveSize): number {
  const needed = subgroupSize === 0 ? uses.forms.find((form) => SUBGROUP_OPS.includes(opOf(form))) : undefined;
  if (needed !== undefined) {
    throw new ShaderError("missing-feature", `\`${formName(needed)}\` needs subgroups, and the imitated host has none`);
  }
  return Math.max(Math.min(subgroupSize, info.waveSize), info.stage === "fragment" ? 4 : 1);
}
