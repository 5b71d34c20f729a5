import { f32Bits, f32Value } from "@shaderlift/ir/numbers";
import * as v from "valibot";
import { jobArrays, parseJob, withWord } from "./job-data.ts";

const controlSchema = v.object({
  name: v.string(),
  path: v.string(),
  word: v.pipe(v.number(), v.integer(), v.minValue(0)),
  min: v.number(),
  max: v.number(),
  step: v.optional(v.number()),
});

/** A slider for one float of a job. Jobs list them in a note named `controls`. */
export type Control = v.InferOutput<typeof controlSchema>;

/** The control that runs by itself, in seconds, from `min` to `max` and round again. */
export const TIME = "time";

export function controlsOf(job: string | undefined): (Control & { readonly value: number })[] {
  const { success, output } = v.safeParse(v.array(controlSchema), parseJob(job).controls);
  if (!success) return [];
  const arrays = jobArrays(job);
  return output.flatMap((control) => {
    const word = arrays.find(({ path }) => path === control.path)?.words[control.word];
    return word === undefined ? [] : [{ ...control, value: f32Value(word) }];
  });
}

export function withControl(job: string, { path, word }: Control, value: number): string {
  return withWord(job, path, word, f32Bits(value));
}
