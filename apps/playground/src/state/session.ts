// What the user has opened and chosen. Everything else on the page follows from these signals.
import { batch, computed, signal } from "@preact/signals";
import type { Format } from "shaderlift";
import { saveDraft } from "../project/drafts.ts";
import { DEFAULT_HOST, type HostChoice } from "../project/host.ts";
import { JOB, type Project, type ProjectContent } from "../project/project.ts";
import type { Tool } from "../project/view.ts";
import type { PassChoice } from "../worker/protocol.ts";
import { notify } from "./notices.ts";

export const project = signal<Project>({ id: "", title: "", files: {}, texts: {} });
export const projectId = computed(() => project.value.id);
export const host = signal<HostChoice>(DEFAULT_HOST);
export const chosenShader = signal<string | undefined>(undefined);
export const showsJob = signal(false);
export const format = signal<Format>("spirv");
export const tool = signal<Tool>("run");
export const passChoice = signal<PassChoice>({ diff: true });
/** The pane that a narrow screen shows. */
export const narrowPane = signal<"source" | "output" | "tools">("source");

export const DRAFT_FRAGMENT = "#draft=";

/** `fragment` is what opens it again after a reload. */
export function open(content: ProjectContent & { readonly id?: string }, fragment = ""): void {
  batch(() => {
    project.value = { ...content, id: content.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-") };
    chosenShader.value = undefined;
    showsJob.value = false;
  });
  setFragment(fragment);
}

export function edit(changes: Partial<ProjectContent>): void {
  const edited = { ...project.peek(), ...changes };
  project.value = edited;
  setFragment(DRAFT_FRAGMENT + edited.id);
  saveDraft(edited).catch(() => notify("The browser would not store your edits. Download them before you leave."));
}

export function editDocument(id: string, text: string): void {
  edit(id === JOB ? { job: text } : { texts: { ...project.peek().texts, [id]: text } });
}

export function showDocument(id: string): void {
  batch(() => {
    showsJob.value = id === JOB;
    if (id !== JOB) chosenShader.value = id;
  });
}

function setFragment(fragment: string): void {
  if (location.hash !== fragment) history.replaceState(null, "", location.pathname + location.search + fragment);
}
