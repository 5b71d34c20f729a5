import { signal } from "@preact/signals";
import { EXAMPLES } from "../gallery/gallery.ts";
import { DEFAULT_HOST } from "../project/host.ts";
import { isObject, parseJob } from "../project/job-data.ts";
import type { RunReport } from "../worker/protocol.ts";
import { Engine } from "./engine.ts";

const SIDE = 128;

/** What each example gives, by its name. The gallery's pictures are drawn by the examples themselves. */
export const previews = signal<ReadonlyMap<string, RunReport>>(new Map());

let requested = false;

export async function requestPreviews(): Promise<void> {
  if (requested) return;
  requested = true;
  const engine = new Engine();
  for (const { name, project: full } of EXAMPLES) {
    const job = parseJob(full.job);
    if (isObject(job.draw)) job.draw = { ...job.draw, width: SIDE, height: SIDE };
    const project = { ...full, id: name, job: JSON.stringify(job) };
    const { value } = await engine.call((service) =>
      service.run({ project, host: DEFAULT_HOST, on: "interpreter", tried: true }),
    );
    if (value) previews.value = new Map(previews.value).set(name, value);
  }
  engine.stop("done");
}
