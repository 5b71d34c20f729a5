import { Builder, type Program, type ShaderInfo, type Stage, shaderInfo, type Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { assembleMaxwell } from "@shaderlift/maxwell";
import { base64, range } from "@shaderlift/testing";
import { type Job, loadJob } from "../src/index.ts";

export const words = (values: readonly number[]): string => base64(Uint32Array.from(values));
export const floats = (values: readonly number[]): string => base64(Float32Array.from(values));

export function build(stage: Stage, body: (b: Builder) => void, info: Partial<ShaderInfo> = {}): Program {
  const b = new Builder(shaderInfo({ stage, ...info }));
  body(b);
  return b.finish();
}

export function storage(b: Builder, address: number, size: number): number {
  return b.resources.buffer({ binding: "storage", source: { kind: "memory", low: address, high: 0, size } });
}

export function outputVector(b: Builder, slot: number, values: readonly (Value | number[])[]): void {
  for (const [at, value] of values.entries()) b.output(slot + at, Array.isArray(value) ? b.float(value[0]) : value);
}

/** Copies attribute 0 to the position, and attribute 1 to varying 0. */
export const PASS_THROUGH = build("vertex", (b) => {
  for (const at of range(4)) {
    b.output(Slot.Position + at, b.input(Slot.Generic + at));
    b.output(Slot.Generic + at, b.input(Slot.Generic + 4 + at));
  }
});

/** For `PASS_THROUGH`: a triangle that covers the whole target. */
export const COVERING = { attributes: { 0: floats([-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1]) } };

/** A job whose stages run these programs in place of guest code. `state` holds each stage's other fields. */
export async function jobOf(
  programs: readonly Program[],
  fields: object,
  state: Partial<Record<Stage, object>> = {},
): Promise<Job> {
  const shaders = Object.fromEntries(programs.map(({ info }) => [info.stage, { file: "code", ...state[info.stage] }]));
  const job = await loadJob(JSON.stringify({ isa: "maxwell", shaders, ...fields }), () => assembleMaxwell("EXIT"));
  return { ...job, shaders: job.shaders.map((shader, at) => ({ ...shader, lift: () => programs[at] })) };
}
