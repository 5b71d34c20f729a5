import { resume, step } from "../state/debugging.ts";
import { openFiles } from "../state/opening.ts";
import { tool } from "../state/session.ts";
import { openDialog } from "../ui/dialog.tsx";

export function pickFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}

function debugging(move: () => void): () => void {
  return () => {
    if (tool.value === "debug") move();
    else tool.value = "debug";
  };
}

interface Shortcut {
  readonly keys: string;
  readonly does: string;
  /** Without it, the editor handles the keys. */
  readonly run?: () => unknown;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: "Ctrl+K", does: "Examples and drafts", run: () => (openDialog.value = "gallery") },
  { keys: "Ctrl+O", does: "Open files", run: pickFiles },
  { keys: "Ctrl+S", does: "Export", run: () => (openDialog.value = "export") },
  { keys: "Ctrl+F", does: "Search a pane of code" },
  { keys: "Ctrl+/", does: "Comment a line in or out" },
  { keys: "F10", does: "Step", run: debugging(() => step(1)) },
  { keys: "Shift+F10", does: "Step back", run: debugging(() => step(-1)) },
  { keys: "F8", does: "Continue to a breakpoint", run: debugging(() => resume(1)) },
  { keys: "Shift+F8", does: "Go back to a breakpoint", run: debugging(() => resume(-1)) },
  { keys: "F9", does: "Set or clear a breakpoint" },
  { keys: "F1", does: "Help", run: () => (openDialog.value = "help") },
];

export function onShortcut(event: KeyboardEvent): void {
  const { ctrlKey, metaKey, altKey, shiftKey, key } = event;
  const pressed = `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  const run = SHORTCUTS.find(({ keys }) => keys === pressed)?.run;
  if (!run || altKey || event.defaultPrevented) return;
  event.preventDefault();
  run();
}
