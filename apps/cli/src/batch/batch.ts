// Many shaders in one command: survey the inputs, plan the outputs, compile each distinct shader, write the manifest.
import { readFileSync } from "node:fs";
import type { Profile } from "@shaderlift/ir";
import cli from "../../package.json" with { type: "json" };
import type { CompileOptions } from "../commands/compile.ts";
import { compareText, findInputs, type Input, isLarge, isStream } from "../inputs.ts";
import { onInterrupt, sweepDrafts } from "../outputs.ts";
import { parcelOf, sha256 } from "../portable.ts";
import { attempt, ExitStatus, fail, say } from "../report.ts";
import { type Compiled, describeRefusal, printResults, type Refusal, type Subject } from "../results.ts";
import { NOUN } from "../shaders.ts";
import { Manifest, manifestBytes, type Variant, variantOf } from "./manifest.ts";
import { keepHeapSmall } from "./memory.ts";
import { type Group, Plan } from "./plan.ts";
import { Progress } from "./progress.ts";
import { sayPassedOver, summarise } from "./summary.ts";
import type { Order, Outcome, Product, Settings, Survey } from "./tasks.ts";
import { WORKER_ENTRY, Workers } from "./workers.ts";

/** So few inputs are likely caches. Read on the main thread, their shaders stay views of the files' bytes. */
const FEW_INPUTS = 16;

export async function compileBatch(
  paths: readonly string[],
  options: CompileOptions,
  profile?: Profile,
): Promise<void> {
  const { to, isa, stage, entry, control, reflection } = options;
  // The entry names the chunks that it loads by their contents, so its hash tells builds of one version apart.
  const salt = sha256(JSON.stringify([sha256(readFileSync(WORKER_ENTRY)), cli.version, to, profile]));
  const batch = new Batch(options, { to, isa, stage, entry, control, reflection, profile, salt });
  try {
    await batch.run(paths);
  } finally {
    await batch.workers.close();
  }
}

class Batch {
  readonly workers: Workers;
  private readonly manifest: Manifest;
  private readonly compiled: Compiled[] = [];
  private readonly variants: Variant[] = [];
  private readonly refusals: Refusal[] = [];
  /** Why the batch ended early, and the status to exit with. */
  private cutShort: { readonly why: string; readonly status: ExitStatus } | undefined;

  constructor(
    private readonly options: CompileOptions,
    private readonly settings: Settings,
  ) {
    this.workers = new Workers(settings, options.workers);
    this.manifest = new Manifest(options.out, options.to);
  }

  async run(paths: readonly string[]): Promise<void> {
    const { options, manifest, refusals, compiled } = this;
    const inputs = await findInputs(paths, { noun: NOUN, out: options.out });
    // Where names collide, the numbers that set them apart must not depend on the order of the arguments.
    inputs.sort((a, b) => compareText(a.name, b.name) || compareText(a.path, b.path));
    const plan = await this.survey(inputs);
    const groups = plan.finish();
    for (const refusal of plan.refusals) refusals.push(refusal);
    for (const folder of plan.folders.keys()) await attempt(folder, () => sweepDrafts(folder));
    this.workers.heldBytes = plan.heldBytes;
    await this.compile(groups);
    // The threads end while the manifest is written.
    void this.workers.close();
    if (!this.cutShort && this.variants.length > 0) {
      await attempt(manifest.path, async () => {
        const content = manifestBytes(this.variants, cli.version, this.settings);
        await plan.outputs.write([{ path: manifest.path, content }]);
        manifest.dropJournal();
      });
    }

    refusals.sort((a, b) => compareText(a.input, b.input) || (a.index ?? -1) - (b.index ?? -1));
    for (const refusal of refusals) say(describeRefusal(refusal));
    if (refusals.length > 0) process.exitCode = ExitStatus.Failure;
    sayPassedOver(plan.passedOver);
    if (compiled.length + refusals.length > 1) summarise(compiled, refusals);
    if (options.json) {
      compiled.sort((a, b) => compareText(a.output, b.output));
      printResults(compiled, refusals, this.cutShort || this.variants.length === 0 ? undefined : manifest.path);
    }
    if (options.reproducer) {
      const subjects: readonly Subject[] = refusals.length > 0 ? refusals : (groups[0]?.uses.slice(0, 1) ?? []);
      await (await import("../reproducer.ts")).writeReproducer(subjects, options, this.settings.profile, plan.outputs);
    }
    if (!this.cutShort) return;
    say(`${this.cutShort.why}; run the same command again to go on from here`);
    process.exitCode = this.cutShort.status;
  }

  private async survey(inputs: readonly Input[]): Promise<Plan> {
    const plan = new Plan(inputs, this.options);
    const candidates = inputs.map(({ path, folder }) => ({ path, optional: folder !== undefined }));
    const progress = new Progress("reading", inputs.length);
    const take = (results: (Survey | undefined)[], first: number): Promise<void> => {
      plan.add(results, first);
      return progress.advance(results.length);
    };
    const here = inputs.length <= FEW_INPUTS || inputs.some(isStream);
    if (here && inputs.some(({ path }) => isLarge(path))) keepHeapSmall();
    await this.workers.run("survey", candidates, take, here).finally(() => progress.stop());
    for (const folder of plan.barren) if (folder !== undefined) fail(folder, `the folder holds no ${NOUN}`);
    return plan;
  }

  private async compile(groups: readonly Group[]): Promise<void> {
    const earlier = this.options.force ? undefined : await this.manifest.readEarlier();
    const orderOf = ({ shader: { key, carried }, uses }: Group): Order => {
      const { input, index } = uses[0];
      const parcel = carried && parcelOf(carried);
      return { input, index, key, parcel, outputs: uses.map(({ output }) => output), earlier: earlier?.get(key) };
    };
    const orders = {
      length: groups.length,
      slice: (start: number, end: number) => groups.slice(start, end).map(orderOf),
    };

    const progress = new Progress("compiling", orders.length);
    const take = (outcomes: Outcome[], first: number): Promise<void> => {
      const made = outcomes.flatMap((outcome, at) => {
        const group = groups[first + at];
        const variant = this.record(group, outcome, earlier?.get(group.shader.key));
        return variant && "failures" in outcome && outcome.product ? [variant] : [];
      });
      try {
        this.manifest.note(made);
      } catch {
        // The journal only saves time. What keeps it from being written shows in the outputs or the manifest.
      }
      return progress.advance(outcomes.length);
    };
    // The chunks under way are finished first. A second signal ends the process at once.
    const release = onInterrupt((status) => {
      release();
      this.stop("interrupted", status);
    });
    try {
      await this.workers.run("compile", orders, take);
    } finally {
      release();
      progress.stop();
    }
  }

  private record({ shader, uses }: Group, outcome: Outcome, earlier: Product | undefined): Variant | undefined {
    const written = uses.filter(({ input, shader: label, index }, at) => {
      const refusal = "refusal" in outcome ? outcome.refusal : outcome.failures[at];
      const isDiskFull = "failures" in outcome && outcome.diskFull;
      if (refusal && !isDiskFull) this.refusals.push({ ...refusal, input, shader: label, index });
      return !refusal;
    });
    if ("refusal" in outcome) return undefined;
    if (outcome.diskFull) this.stop(`${this.options.out}: the disk is full`, ExitStatus.Failure);
    const product = outcome.product ?? earlier;
    if (!product || written.length === 0) return undefined;
    written.forEach(({ input, shader: label, output }, at) => {
      const status = !outcome.product ? "unchanged" : at === 0 ? "compiled" : "duplicate";
      this.compiled.push({ input, shader: label, output, status });
    });
    const variant = variantOf(shader, product, written);
    this.variants.push(variant);
    return variant;
  }

  private stop(why: string, status: ExitStatus): void {
    this.cutShort ??= { why, status };
    this.workers.stopped = true;
  }
}
