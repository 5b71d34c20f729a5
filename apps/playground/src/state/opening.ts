// The ways a project gets into the page: an address, the gallery, files and hex.
import { batch } from "@preact/signals";
import { EXAMPLES, type Example } from "../gallery/gallery.ts";
import { loadDraft } from "../project/drafts.ts";
import { readFiles } from "../project/files.ts";
import { DEFAULT_HOST } from "../project/host.ts";
import type { ProjectContent } from "../project/project.ts";
import { compiler } from "./analysis.ts";
import { notice, notify, notifyError } from "./notices.ts";
import { chosenShader, DRAFT_FRAGMENT, edit, format, host, open, project, tool } from "./session.ts";

const EXAMPLE_FRAGMENT = "#example=";

/** It opens on its longest shader, which is the one that it is about. */
export function openExample({ name, project: content }: Example): void {
  const [[longest]] = Object.entries(content.texts).sort(([, a], [, b]) => b.length - a.length);
  batch(() => {
    open(content, EXAMPLE_FRAGMENT + name);
    chosenShader.value = longest;
  });
}

/** Opens something of the user's own, and keeps it from the start. */
export function openOwn(content: ProjectContent): void {
  notice.value = undefined;
  batch(() => {
    open(content);
    edit({});
  });
}

/** Opens what the address names. If that fails, what is open stays, or else the first example opens. */
export async function openAddress(): Promise<void> {
  const { hash } = location;
  try {
    if (hash.length > 1) await openFragment(hash);
  } catch (error) {
    notifyError(error);
  }
  if (project.peek().id === "") open(EXAMPLES[0].project);
}

async function openFragment(hash: string): Promise<void> {
  if (hash.startsWith(EXAMPLE_FRAGMENT)) {
    const example = EXAMPLES.find(({ name }) => EXAMPLE_FRAGMENT + name === hash);
    if (!example) throw new Error("the gallery has no such example");
    openExample(example);
  } else if (hash.startsWith(DRAFT_FRAGMENT)) {
    const draft = await loadDraft(hash.slice(DRAFT_FRAGMENT.length));
    if (!draft) throw new Error("that draft is in another browser; to pass work on, use Share");
    open(draft.project, hash);
  } else {
    const shared = (await import("../project/link.ts")).fromFragment(hash);
    batch(() => {
      open(shared.project, hash);
      host.value = shared.host;
      chosenShader.value = shared.view.shader;
      format.value = shared.view.format;
      tool.value = shared.view.tool;
    });
  }
}

export async function openFiles(given: readonly File[]): Promise<void> {
  try {
    const { profile, ...content } = await readFiles(given);
    if (profile !== undefined) await adoptProfile(profile);
    const { job, files } = project.peek();
    const names = Object.keys(content.files);
    const isMissing = (name: string): boolean => !Object.hasOwn(files, name) && !!job?.includes(`${name}"`);
    const completesJob =
      content.job === undefined &&
      names.length > 0 &&
      names.every(isMissing) &&
      !!compiler.answer.peek()?.value?.problem;
    if (completesJob) edit({ files: { ...files, ...content.files } });
    else if (content.title !== "") openOwn(content);
  } catch (error) {
    notifyError(error);
  }
}

async function adoptProfile(text: string): Promise<void> {
  const { value, problem } = await compiler.engine.call((service) => service.readProfile(text));
  if (problem) return notify(`That file is neither a job nor a profile: ${problem.reason}`);
  host.value = { ...DEFAULT_HOST, ...value };
  tool.value = "host";
}
