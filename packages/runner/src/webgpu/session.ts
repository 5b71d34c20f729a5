// All that this knows of a shader comes from its reflection.
import type { Profile } from "@shaderlift/ir";
import { emitWgsl, type WgslModule } from "@shaderlift/wgsl";
import { type PagingOptions, withBuffers } from "../run/buffers.ts";
import type { DispatchPlan } from "../run/dispatch-plan.ts";
import { bindImages, withImageFormats } from "../run/images.ts";
import { outputsOf } from "../run/targets.ts";
import type { Outputs, StageWork, Workload } from "../run/workload.ts";
import { needsBundles, planBuffers, type Written } from "./buffers.ts";
import { planDraw } from "./draw.ts";
import { ImagePlanner, lacking } from "./images.ts";
import { type DeviceInfo, type DrawPlan, type Executor, STAGE } from "./plan.ts";
import { asDispatch, forRasterising } from "./vertex-stage.ts";

export interface Session {
  readonly executor: Executor;
  readonly device: DeviceInfo;
}

export async function runOnWebGpu(
  { executor, device }: Session,
  profile: Profile,
  given: Workload,
  { residentBytes }: PagingOptions = {},
): Promise<Outputs> {
  const workload = given.kind === "draw" && !given.target && given.stages.length === 1 ? asDispatch(given) : given;
  const fitted = workload.kind === "draw" ? [forRasterising(workload), ...workload.stages.slice(1)] : workload.stages;
  const works = fitted.map(withImageFormats);
  const apart = emitStages(works, profile, false);
  const stages = works.map((stage, at) => ({ ...stage, reflection: apart[at].reflection }));
  const reflections = apart.map(({ reflection }) => reflection);
  const missing = reflections.flatMap(({ requires }) => requires).find((name) => !device.features.includes(name));
  if (missing) throw lacking(`${missing} on this device`);

  let work: DrawPlan | DispatchPlan;
  if (workload.kind === "compute") work = { kind: "dispatch", groups: workload.groups };
  else if (workload.target) work = planDraw(workload, workload.target, reflections);
  else throw lacking("draw without a target");
  const targets =
    work.kind === "draw" ? [...work.colors.flatMap((it) => (it.writeMask ? it.texture : [])), work.depth] : [];

  const paging = { residentBytes, groups: work.kind === "dispatch" ? work.groups : undefined };
  const images = await withBuffers(stages, workload.memory, paging, async ({ ranges }) => {
    const modules = needsBundles(ranges.flat()) ? emitStages(works, profile, true) : apart;
    const planner = new ImagePlanner(device.features);
    const written: Written[] = [];
    const planned = modules.map((module, at) => {
      const { shader, images } = module.reflection;
      const elements = bindImages(module.reflection, works[at]);
      return {
        visibility: STAGE[shader.stage as keyof typeof STAGE],
        code: module.text,
        bindings: [
          ...planBuffers(module, ranges[at], written),
          ...images.flatMap((image, index) => planner.plan(image, elements[index])),
        ],
      };
    });
    const textures = [...planner.written, ...targets];
    const result = await executor.execute({
      stages: planned,
      work,
      buffers: written.map(({ buffer }) => buffer),
      textures,
    });
    for (const [at, buffer] of written.entries()) buffer.restore(result.buffers[at]);
    return textures.map(({ levels }, at) => [levels[0].bytes, result.textures[at]]);
  });
  for (const [bytes, contents] of images) bytes.set(contents);
  if (work.kind === "dispatch") return {};
  const colors = work.colors.map(({ texture, writeMask }) => ({ bytes: texture.levels[0].bytes, writeMask }));
  return outputsOf(colors, work.depth.levels[0].bytes);
}

/** The fragment stage comes first, since the vertex stage must declare its varyings alike. */
function emitStages([first, fragment]: readonly StageWork[], profile: Profile, bundle: boolean): WgslModule[] {
  const last = fragment ? [emitWgsl(fragment.program, profile, { bundle })] : [];
  return [emitWgsl(first.program, profile, { bundle, varyings: last[0]?.reflection.shader.inputs }), ...last];
}
