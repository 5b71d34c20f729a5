import { defaultKeymap } from "@codemirror/commands";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { linking } from "./linking.ts";
import { highlighting, type Syntax } from "./syntax.ts";

/** What every pane of code has. Tab is left alone, so that it moves the focus on. */
export function basics(label: string, syntax: Syntax): Extension {
  return [
    lineNumbers(),
    drawSelection(),
    highlightSpecialChars(),
    highlightSelectionMatches(),
    highlighting(syntax),
    linking,
    tooltips({ position: "fixed" }),
    keymap.of([...defaultKeymap, ...searchKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
