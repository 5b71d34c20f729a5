import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, GutterMarker, gutter, keymap } from "@codemirror/view";

class Dot extends GutterMarker {
  override elementClass = "breakpoint";
}

const DOT = new Dot();
const toggleAt = StateEffect.define<number>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(before, { changes, effects, state }) {
    const starts = new Set<number>();
    for (const cursor = before.iter(); cursor.value; cursor.next()) {
      starts.add(state.doc.lineAt(changes.mapPos(cursor.from, 1)).from);
    }
    for (const effect of effects) if (effect.is(toggleAt) && !starts.delete(effect.value)) starts.add(effect.value);
    return RangeSet.of(
      [...starts].map((start) => DOT.range(start)),
      true,
    );
  },
});

function toggle(view: EditorView, position: number): boolean {
  view.dispatch({ effects: toggleAt.of(view.state.doc.lineAt(position).from) });
  return true;
}

/** Counted from 1. */
export function breakpointsOf(state: EditorState): number[] {
  const lines: number[] = [];
  state
    .field(breakpoints, false)
    ?.between(0, state.doc.length, (from) => void lines.push(state.doc.lineAt(from).number));
  return lines;
}

export const breakpointGutter: Extension = [
  breakpoints,
  gutter({
    class: "breakpoint-gutter",
    markers: ({ state }) => state.field(breakpoints),
    renderEmptyElements: true,
    domEventHandlers: { mousedown: (view, line) => toggle(view, line.from) },
  }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
];
