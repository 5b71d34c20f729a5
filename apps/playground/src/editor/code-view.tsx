import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Lines } from "../worker/protocol.ts";
import { basics } from "./basics.ts";
import { setLineFacts } from "./linking.ts";
import type { Syntax } from "./syntax.ts";
import { instructionTooltips } from "./tooltips.ts";

interface Props {
  readonly label: string;
  readonly syntax: Syntax;
  readonly glossary?: "ir";
  readonly lines: Lines;
}

const CONTEXT_LINES = 4;
/** A line this near the top is in sight anyway. */
const NEAR_TOP = 24;

/** The line, from 1, a little above the first change or else the first that a guest instruction made. */
function firstOfInterest({ addresses, changes }: Lines): number {
  const changed = changes?.findIndex(Boolean) ?? -1;
  const first = changed >= 0 ? changed : addresses.findIndex((address) => address >= 0);
  return first < NEAR_TOP ? 1 : first - CONTEXT_LINES + 1;
}

/** Read-only code. It keeps its place while `lines` change; give it a `key` to start afresh. */
export function CodeView({ label, syntax, glossary, lines }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  const view = useMemo(() => {
    const extensions = [basics(label, syntax), instructionTooltips(() => glossary), EditorState.readOnly.of(true)];
    return new EditorView({ extensions });
  }, [label, syntax, glossary]);

  useLayoutEffect(() => {
    parent.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);

  useLayoutEffect(() => {
    const { doc } = view.state;
    const top =
      doc.length === 0
        ? firstOfInterest(lines)
        : doc.lineAt(view.lineBlockAtHeight(view.scrollDOM.scrollTop + 2).from).number;
    const text = view.state.toText(lines.text);
    if (text.eq(doc)) return view.dispatch({ effects: setLineFacts.of(lines) });
    const scroll = EditorView.scrollIntoView(text.line(Math.min(top, text.lines)).from, {
      y: "start",
      yMargin: top > 1 ? 0 : 20,
    });
    view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, effects: setLineFacts.of(lines) });
    view.dispatch({ effects: scroll });
  }, [view, lines]);

  return <div class="code" ref={parent} />;
}
