import { STAGES, type Stage } from "@shaderlift/ir";
import type { Guest, GuestShader } from "../guests/guest.ts";
import { JsonDocument } from "./document.ts";
import { fields, MAX_BYTES } from "./fields.ts";
import { type JobFields, jobSchema, stageFields } from "./schema.ts";

/** A job loads only the frontend that it needs. */
const GUESTS: Record<JobFields["isa"], () => Promise<Guest>> = {
  maxwell: async () => (await import("../guests/maxwell.ts")).MAXWELL,
  gcn: async () => (await import("../guests/gcn.ts")).GCN,
  xenos: async () => (await import("../guests/xenos.ts")).XENOS,
};

/** Gives a file that a job names. The path is as the job spells it: relative to the job. */
export type ReadFile = (path: string) => Uint8Array | Promise<Uint8Array>;

/** One stage of a job, with its guest state. */
export interface JobShader extends GuestShader {
  readonly stage: Stage;
  /** The shader's name in its file, if the job gives one. */
  readonly entry?: string;
}

/** A checked job with its files read. Running it never changes it. */
export interface Job extends Readonly<Omit<JobFields, "shaders">> {
  /** In pipeline order. */
  readonly shaders: readonly JobShader[];
  readonly guest: Guest;
}

/** Reads a job from its JSON text. A mistake in it is a `ShaderError` with the field, line and column. */
export async function loadJob(source: string | Uint8Array, readFile: ReadFile): Promise<Job> {
  const document = new JsonDocument(typeof source === "string" ? source : new TextDecoder().decode(source));
  const job = document.check(jobSchema, document.value);
  const stages = STAGES.filter((stage) => job.shaders[stage]);
  const guest = await GUESTS[job.isa]();
  const implied = guest.impliesPatchStages && stages[0] === "tessEval" ? (["vertex", "tessControl"] as const) : [];
  checkStages(document, job, [...implied, ...stages]);
  checkMemory(document, job);

  const shaders: JobShader[] = [];
  for (const stage of stages) {
    const path = ["shaders", stage];
    const shader = await guest.load({
      stage,
      job,
      previous: shaders.at(-1),
      fields: (schema) => document.check(schema, job.shaders[stage], path),
      mistake: (field, problem) => document.mistake([...path, ...field], problem),
      async readFile(field, file) {
        try {
          return await readFile(file);
        } catch (error) {
          const cause = error instanceof Error ? error.message : String(error);
          throw document.mistake([...path, field], `cannot be read: ${cause}`);
        }
      },
    });
    const { entry } = document.check(
      fields({ entry: stageFields.entry }, () => true),
      job.shaders[stage],
      path,
    );
    shaders.push(...(shader.implied ?? []), { ...shader, stage, entry });
  }
  return { ...job, shaders, guest };
}

function checkStages(document: JsonDocument, { dispatch, draw }: JobFields, stages: readonly Stage[]): void {
  if (stages.length === 0) throw document.mistake(["shaders"], "has no stage");
  if (stages.includes("compute")) {
    if (stages.length > 1) throw document.mistake(["shaders", stages[1]], "cannot go with a compute shader");
    if (draw) throw document.mistake(["draw"], "cannot go with a compute shader");
  } else if (dispatch) throw document.mistake(["dispatch"], "needs a compute shader");
  if (!draw) return;
  if (!stages.includes("vertex")) throw document.mistake(["draw"], "needs a vertex shader");
  if (!draw.width && stages.length > 1) throw document.mistake(["draw"], `needs width and height to run ${stages[1]}`);
  if (stages.includes("tessControl") !== stages.includes("tessEval")) {
    throw document.mistake(["shaders"], "needs both tessControl and tessEval, or neither");
  }
  if (stages.includes("tessEval") !== (draw.topology === "patches")) {
    throw document.mistake(["draw", "topology"], "must be patches with tessellation, and only then");
  }
}

function checkMemory(document: JsonDocument, { memory }: JobFields): void {
  if (memory.reduce((total, { size }) => total + size, 0) > MAX_BYTES) {
    throw document.mistake(["memory"], `holds more than the limit of ${MAX_BYTES} bytes`);
  }
  const ascending = memory.filter(({ size }) => size > 0).sort((a, b) => Number(a.address - b.address));
  ascending.forEach((region, at) => {
    const before = ascending[at - 1];
    if (before && before.address + BigInt(before.size) > region.address) {
      throw document.mistake(["memory", memory.indexOf(region)], `overlaps memory[${memory.indexOf(before)}]`);
    }
  });
}
