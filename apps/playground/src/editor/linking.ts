// Ties the lines of every pane together by the guest address behind them.
import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { effect } from "@preact/signals";
import { pausedAt } from "../state/debugging.ts";
import { spotlight } from "../state/spotlight.ts";
import { Change, type Lines } from "../worker/protocol.ts";

type LineFacts = Omit<Lines, "text">;

const NO_FACTS: LineFacts = { addresses: new Int32Array() };
/** A pointer that only crosses a line scrolls nothing. */
const DWELL_MILLISECONDS = 180;
const CHANGE_CLASSES = { [Change.None]: "", [Change.Added]: "line-added", [Change.Removed]: "line-removed" };

export const setLineFacts = StateEffect.define<LineFacts | undefined>();

const lineFacts = StateField.define<LineFacts>({
  create: () => NO_FACTS,
  update(facts, { effects }) {
    const given = effects.findLast((candidate) => candidate.is(setLineFacts));
    return given ? (given.value ?? NO_FACTS) : facts;
  },
});

function addressesOf({ addresses, others }: LineFacts, index: number): number[] {
  return addresses[index] >= 0 ? [addresses[index], ...(others?.get(index) ?? [])] : [];
}

export function addressesAt(view: EditorView, position: number): number[] {
  return addressesOf(view.state.field(lineFacts), view.state.doc.lineAt(position).number - 1);
}

function overlaps(some: readonly number[], others: readonly number[]): boolean {
  return some.some((address) => others.includes(address));
}

interface Marks {
  readonly lit: readonly number[];
  readonly paused?: number;
}

function decorate(view: EditorView, { lit, paused = -1 }: Marks): DecorationSet {
  const facts = view.state.field(lineFacts);
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from } of view.viewportLineBlocks) {
    const index = view.state.doc.lineAt(from).number - 1;
    const classes = [
      overlaps(addressesOf(facts, index), lit) && "line-lit",
      addressesOf(facts, index).includes(paused) && "line-paused",
      facts.changes && CHANGE_CLASSES[facts.changes[index] as Change],
    ].filter(Boolean);
    if (classes.length > 0) builder.add(from, from, Decoration.line({ class: classes.join(" ") }));
  }
  return builder.finish();
}

/** Scrolls to the first line of these addresses, unless one of their lines is in sight. */
function reveal(view: EditorView, wanted: readonly number[]): void {
  const facts = view.state.field(lineFacts);
  const { scrollTop, clientHeight } = view.scrollDOM;
  const inSight = view.viewportLineBlocks.filter(
    ({ top, bottom }) => top >= scrollTop && bottom + 8 <= scrollTop + clientHeight,
  );
  if (inSight.some(({ from }) => overlaps(addressesAt(view, from), wanted))) return;
  const index = facts.addresses.findIndex((_, at) => overlaps(addressesOf(facts, at), wanted));
  if (index < 0 || index >= view.state.doc.lines) return;
  view.dispatch({ effects: EditorView.scrollIntoView(view.state.doc.line(index + 1).from, { y: "center" }) });
}

function light(view: EditorView, addresses: readonly number[]): void {
  const lit = spotlight.peek();
  if (lit.origin !== view || lit.addresses.join() !== addresses.join()) spotlight.value = { addresses, origin: view };
}

/** Acts on signals once the editor is out of any update, unless they change again first. */
function later(milliseconds: number, act: () => void): () => void {
  const timer = setTimeout(act, milliseconds);
  return () => clearTimeout(timer);
}

const painter = ViewPlugin.define(
  (view) => {
    let marks: Marks = { lit: [] };
    const stops = [
      effect(() => {
        marks = { lit: spotlight.value.addresses, paused: pausedAt.value };
        return later(0, () => view.dispatch());
      }),
      effect(() => {
        const { addresses, origin } = spotlight.value;
        return later(DWELL_MILLISECONDS, () => origin !== view && addresses.length > 0 && reveal(view, addresses));
      }),
      effect(() => {
        const address = pausedAt.value;
        return later(0, () => address !== undefined && reveal(view, [address]));
      }),
    ];
    return {
      decorations: decorate(view, marks),
      update() {
        this.decorations = decorate(view, marks);
      },
      destroy() {
        for (const stop of stops) stop();
      },
    };
  },
  { decorations: ({ decorations }) => decorations },
);

export const linking: Extension = [
  lineFacts,
  painter,
  EditorView.domEventObservers({
    mousemove(event, view) {
      const height = event.clientY - view.documentTop;
      const line = view.lineBlockAtHeight(height);
      light(view, height > line.bottom ? [] : addressesAt(view, line.from));
    },
    mouseleave: (_, view) => light(view, []),
  }),
  EditorView.updateListener.of(({ view, state, selectionSet, docChanged }) => {
    if (selectionSet && !docChanged && view.hasFocus) light(view, addressesAt(view, state.selection.main.head));
  }),
];
