// Every project that was edited is kept in the browser, so that opening another, or a reload, loses nothing.
import { createStore, del, get, set, values } from "idb-keyval";
import type { Project } from "./project.ts";

export interface Draft {
  readonly project: Project;
  readonly savedAt: number;
}

const store = createStore("shaderlift-playground", "drafts-1");

export function saveDraft(project: Project): Promise<void> {
  return set(project.id, { project, savedAt: Date.now() } satisfies Draft, store);
}

export function loadDraft(id: string): Promise<Draft | undefined> {
  return get(id, store);
}

export function deleteDraft(id: string): Promise<void> {
  return del(id, store);
}

/** Newest first. */
export async function listDrafts(): Promise<Draft[]> {
  return (await values<Draft>(store)).sort((a, b) => b.savedAt - a.savedAt);
}
