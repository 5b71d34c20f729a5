// The worked example of docs/integration.md: all that it knows of a shader comes from the module's reflection.
import { type Profile, type Program, ShaderError } from "@shaderlift/ir";
import type { SpirvModule } from "@shaderlift/spirv";
import type { Isolate } from "../node/isolate.ts";
import { copyBack } from "../run/allocation.ts";
import { type PagingOptions, withBuffers } from "../run/buffers.ts";
import type { DispatchPlan } from "../run/dispatch-plan.ts";
import { bindImages } from "../run/images.ts";
import type { Outputs, Workload } from "../run/workload.ts";
import { drawnOutputs, planDraw } from "./draw.ts";
import { type FormatNeed, ImagePlanner, vulkanFormat } from "./images.ts";
import type { DeviceInfo } from "./native/device.ts";
import type { Driver } from "./native/driver.ts";
import type { BufferPlan, DrawPlan, ImagePlan, PlanResult, StagePlan } from "./plan.ts";
import { checkRequirements } from "./requirements.ts";
import { canPinSubgroups, planBuffer, STAGE_BITS } from "./stages.ts";

export interface Session {
  readonly driver: Isolate<Driver>;
  readonly device: DeviceInfo;
  readonly emit: (program: Program, profile: Profile) => SpirvModule;
}

/** Asks for a dispatch to be repeated and timed. */
export interface Stopwatch {
  readonly runs: number;
  micros: readonly number[];
}

export async function runOnVulkan(
  { driver, device, emit }: Session,
  profile: Profile,
  workload: Workload,
  { residentBytes }: PagingOptions = {},
  stopwatch?: Stopwatch,
): Promise<Outputs> {
  const stages = workload.stages.map((stage) => ({ ...stage, ...emit(stage.program, profile) }));
  const reflections = stages.map(({ reflection }) => reflection);
  for (const reflection of reflections) checkRequirements(reflection, device);

  const planner = new ImagePlanner();
  const imageBindings = stages.map((stage) =>
    bindImages(stage.reflection, stage).map((elements, at) => planner.plan(stage.reflection.images[at], elements)),
  );
  await checkFormats(driver, planner.needs);

  const work: DrawPlan | DispatchPlan =
    workload.kind === "draw" ? planDraw(workload, reflections) : { kind: "dispatch", groups: workload.groups };
  const target = work.kind === "draw" ? work.target : undefined;
  const images = [...planner.images, ...(target ? [...target.colors.map(({ image }) => image), target.depth] : [])];
  const otherBuffers = [...planner.buffers, ...(work.kind === "draw" ? vertexBuffers(work) : [])];

  const groups = work.kind === "dispatch" ? work.groups : undefined;
  const paging = { residentBytes, groups, alignment: device.properties.limits.minStorageBufferOffsetAlignment };
  const result = await withBuffers(stages, workload.memory, paging, async ({ allocations, ranges, pages }) => {
    const addressed = profile.deviceAddresses ? pages : undefined;
    addressed?.locate(await driver.call("reserve", addressed.pool.bytes.length));
    const planned = stages.map(
      ({ words, reflection: { shader, buffers } }, at): StagePlan => ({
        stage: STAGE_BITS[shader.stage],
        words,
        subgroupSize: canPinSubgroups(device, shader.stage) ? device.subgroups.subgroupSize : undefined,
        bindings: [
          ...buffers.map((binding, index) => planBuffer(binding, ranges[at][index], device)),
          ...imageBindings[at],
        ],
      }),
    );
    const buffers = [...otherBuffers, ...allocations];
    const plan = { buffers, images, stages: planned, work, reserved: addressed?.pool, timedRuns: stopwatch?.runs };
    const result = await driver.call("execute", plan);
    copyBack(allocations, result.buffers.slice(otherBuffers.length));
    return result;
  });
  copyBack(otherBuffers, result.buffers);
  copyImages(images, result);
  if (stopwatch) stopwatch.micros = result.micros ?? [];
  return target ? drawnOutputs(target) : {};
}

function vertexBuffers({ attributes, indices }: DrawPlan): BufferPlan[] {
  return [...attributes.map(({ buffer }) => buffer), ...(indices ? [indices] : [])];
}

function copyImages(images: readonly ImagePlan[], result: PlanResult): void {
  for (const [at, { levels }] of images.entries()) {
    for (const [level, bytes] of levels.entries()) bytes.set(result.images[at]?.[level] ?? []);
  }
}

async function checkFormats(driver: Isolate<Driver>, needs: readonly FormatNeed[]): Promise<void> {
  for (const name of new Set(needs.map((need) => need.name))) {
    const supported = await driver.call("formatFeatures", vulkanFormat(name));
    if (needs.some((need) => need.name === name && !(supported[need.tiling] & need.features))) {
      throw new ShaderError("missing-feature", `the device cannot use the format ${name} as the shader does`);
    }
  }
}
