// All that this knows of a shader comes from its reflection.

import { type Profile, type Reflection, ShaderError } from "@shaderlift/ir";
import { FIRST_OPENGL_INDICES, type OpenGlIndices, openGlIndicesAfter, openGlKind } from "@shaderlift/ir/backend";
import type { Isolate } from "../node/isolate.ts";
import { copyBack } from "../run/allocation.ts";
import { type PagingOptions, withBuffers } from "../run/buffers.ts";
import type { DispatchPlan } from "../run/dispatch-plan.ts";
import { bindImages, withImageFormats } from "../run/images.ts";
import { outputsOf } from "../run/targets.ts";
import type { Outputs, Workload } from "../run/workload.ts";
import { planDraw } from "./draw.ts";
import { UnitPlanner } from "./images.ts";
import type { Language } from "./languages.ts";
import type { DeviceInfo } from "./native/context.ts";
import type { Driver } from "./native/driver.ts";
import type { DrawPlan, RangePlan, StagePlan } from "./plan.ts";

export interface Session {
  readonly driver: Isolate<Driver>;
  readonly device: DeviceInfo;
  readonly language: Language;
}

export async function runOnOpenGl(
  { driver, device, language }: Session,
  profile: Profile,
  workload: Workload,
  { residentBytes }: PagingOptions = {},
): Promise<Outputs> {
  let next = FIRST_OPENGL_INDICES;
  const readsAnyFormat = device.extensions.has("GL_EXT_shader_image_load_formatted");
  const stages = (readsAnyFormat ? workload.stages : workload.stages.map(withImageFormats)).map((stage) => {
    const emitted = language.emit(stage.program, profile, next);
    next = openGlIndicesAfter(emitted.reflection, next);
    checkRequirements(emitted.reflection, device);
    return { ...stage, ...emitted };
  });
  const reflections = stages.map(({ reflection }) => reflection);

  const planner = new UnitPlanner();
  const units = stages.map((stage) =>
    bindImages(stage.reflection, stage).flatMap((elements, at) => planner.plan(stage.reflection.images[at], elements)),
  );
  const work: DrawPlan | DispatchPlan =
    workload.kind === "draw" ? planDraw(workload, reflections) : { kind: "dispatch", groups: workload.groups };
  const target = work.kind === "draw" ? work.target : undefined;
  const targets = target ? [...target.colors.map(({ texture }) => texture), target.depth] : [];
  const textures = [...planner.textures, ...targets];
  const texels = planner.buffers;

  const groups = work.kind === "dispatch" ? work.groups : undefined;
  const paging = { residentBytes, groups, alignment: device.storageAlignment };
  const result = await withBuffers(stages, workload.memory, paging, async ({ allocations, ranges, pages }) => {
    const addressed = profile.deviceAddresses ? pages : undefined;
    addressed?.locate(await driver.call("reserve", addressed.pool.bytes.length));
    const planned = stages.map(({ text, reflection: { shader, buffers } }, at): StagePlan => {
      const bound = buffers.map(({ resource, index, pointer }, place): RangePlan => {
        const { allocation, offset, size } = ranges[at][place];
        return { as: pointer ? "pointer" : resource.binding, index, buffer: allocation, offset, size };
      });
      return { stage: shader.stage, text, buffers: bound, units: units[at] };
    });
    const buffers = [...texels, ...allocations];
    const plan = { language: language.name, stages: planned, buffers, textures, work, reserved: addressed?.pool };
    const result = await driver.call("execute", plan);
    copyBack(allocations, result.buffers.slice(texels.length));
    return result;
  });
  copyBack(texels, result.buffers);
  for (const [at, { levels }] of textures.entries()) copyBack(levels, result.textures[at] ?? []);
  if (!target) return {};
  const colors = target.colors.map(({ texture, writeMask }) => ({ bytes: texture.levels[0].bytes, writeMask }));
  return outputsOf(colors, target.depth.levels[0].bytes);
}

/** GLSL has one extension for each kind of subgroup operation, and OpenGL one for them all. */
const SUBGROUP_PART = /(?<=^GL_KHR_shader_subgroup)_\w+/;

function checkRequirements(reflection: Reflection, { extensions, bindings }: DeviceInfo): void {
  const { shader, requires, buffers, images } = reflection;
  const refuse = (needs: string): never => {
    throw new ShaderError("missing-feature", `the ${shader.stage} shader needs ${needs}`);
  };
  const missing = requires.find((name) => name.startsWith("GL_") && !extensions.has(name.replace(SUBGROUP_PART, "")));
  if (missing) refuse(`${missing}, which the device lacks`);
  const check = (kind: keyof OpenGlIndices, end: number): void => {
    if (end > bindings[kind]) refuse(`${end} bindings for ${KIND_NAMES[kind]}; the device has ${bindings[kind]}`);
  };
  for (const { resource, index, pointer } of buffers) if (!pointer) check(openGlKind(resource), index + 1);
  for (const { resource, index } of images) check(openGlKind(resource), index + resource.elements.length);
}

const KIND_NAMES: Record<keyof OpenGlIndices, string> = {
  uniformBuffers: "uniform buffers",
  storageBuffers: "storage buffers",
  textures: "textures",
  images: "storage images",
};
