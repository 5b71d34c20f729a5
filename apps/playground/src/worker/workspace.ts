// Turns a project into shaders, by the same calls as the command line.
import { IR_MAGIC, type LiftOptions, type Profile, type Program, ShaderError } from "@shaderlift/ir";
import { type Job, loadJob, parseProfile } from "@shaderlift/runner";
import { GUESTS, readShaders, recognise, type Shader } from "shaderlift";
import { type HostChoice, isDefault } from "../project/host.ts";
import { baseName, entryOf, JOB, type Project, patchId, sourceNames } from "../project/project.ts";
import { assembled } from "./assembler.ts";
import { within } from "./problems.ts";
import type { ShaderSummary } from "./protocol.ts";

export interface OpenShader {
  readonly summary: ShaderSummary;
  /** The user's text, or else the disassembly. */
  text(): string;
  /** The machine code after the user's edits, and a way to lift that. */
  edited(): Promise<{ readonly code: Uint8Array; readonly lift: (options?: LiftOptions) => Program }>;
}

export interface Workspace {
  readonly shaders: readonly OpenShader[];
  /** Without the edits. */
  readonly job?: Job;
}

export function profileOf(host: HostChoice): Profile | undefined {
  return isDefault(host) ? undefined : parseProfile(JSON.stringify(host));
}

export function openWorkspace(project: Project): Promise<Workspace> {
  return project.job === undefined ? openFiles(project) : openJob(project, project.job);
}

export function chooseShader({ shaders, job }: Workspace, id: string | undefined): OpenShader {
  return shaders.find(({ summary }) => summary.id === id) ?? shaders[job ? shaders.length - 1 : 0];
}

/** The job as the user has edited its shaders. */
export async function editedJob(project: Project): Promise<Job> {
  const { job, shaders } = await openWorkspace(project);
  if (!job) throw new ShaderError("missing-state", "there is no job to run");
  const edited = job.shaders.map(async (shader) => {
    const shown = shaders.find(({ summary }) => summary.stage === shader.stage);
    return shown ? { ...shader, lift: (await shown.edited()).lift } : shader;
  });
  return { ...job, shaders: await Promise.all(edited) };
}

async function openFiles(project: Project): Promise<Workspace> {
  const shaders: OpenShader[] = [];
  for (const file of [...Object.keys(project.files), ...sourceNames(project)]) {
    const found = await within(file, () => readFile(project, file));
    shaders.push(
      ...found.map((shader, at) => open(project, file, at, shader, (options) => shader.lift(undefined, options))),
    );
  }
  if (shaders.length === 0) throw new ShaderError("malformed", "there is no file to read");
  return { shaders };
}

async function readFile({ files, texts, isa, stage }: Project, fileName: string): Promise<Shader[]> {
  const bytes = entryOf(files, fileName);
  if (bytes) return readShaders(bytes, { isa, stage, fileName });
  const text = new TextEncoder().encode(texts[fileName]);
  if (texts[fileName].toLowerCase().includes(IR_MAGIC) && (await recognise(text))) return readShaders(text);
  const assembly = await assembled(texts[fileName], isa);
  const guest = await GUESTS[assembly.isa].load();
  if (!stage && !guest.findsStage) throw new ShaderError("missing-state", "choose the stage that this assembly is for");
  return guest.read(assembly.code, stage);
}

async function openJob(project: Project, text: string): Promise<Workspace> {
  const sources = sourceNames(project);
  const job = await within(JOB, () =>
    loadJob(text, async (path) => {
      const name = baseName(path);
      // A mistake in the assembly is reported below, against its own document.
      if (sources.includes(name))
        return assembled(project.texts[name], project.isa).then(
          ({ code }) => code,
          () => new Uint8Array(),
        );
      const bytes = entryOf(project.files, name);
      if (!bytes) throw new Error(`drop ${name} on the page too`);
      return bytes;
    }),
  );
  const guest = await GUESTS[job.isa].load();
  const shaders: OpenShader[] = [];
  const hidden = job.shaders.flatMap(({ implied = [] }) => implied.map(({ stage }) => stage));
  for (const { file, bytes, stage: role, entry, lift, implied } of job.shaders) {
    if (hidden.includes(role)) continue;
    // Where the hardware supplies the stages before it, the file holds a vertex shader.
    const stage = implied ? "vertex" : role;
    const name = baseName(file);
    const found = await within(name, async () => {
      if (sources.includes(name)) await assembled(project.texts[name], project.isa);
      return guest.read(bytes, stage);
    });
    const at = found.findIndex((shader) => shader.stage === stage && (entry === undefined || shader.name === entry));
    if (at < 0) throw new ShaderError("malformed", `${name} holds no ${stage} shader that the job names`);
    shaders.push(open(project, name, at, { ...found[at], stage: role }, lift));
  }
  return { shaders, job };
}

function open(
  project: Project,
  file: string,
  index: number,
  shader: Shader,
  lift: (options?: LiftOptions) => Program,
): OpenShader {
  const { isa, format, stage, name } = shader;
  const id = Object.hasOwn(project.files, file) ? patchId(file, index) : file;
  const text = entryOf(project.texts, id);
  return {
    summary: { id, file, isa, format, stage, name },
    text: () => text ?? shader.disassemble(),
    async edited() {
      if (id === file || text === undefined || isa === "ir") return { code: shader.code, lift };
      const { code } = await within(id, () => assembled(text, isa));
      return { code, lift: (options) => lift({ ...options, code }) };
    },
  };
}
