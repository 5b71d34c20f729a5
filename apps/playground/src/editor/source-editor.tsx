import { history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { JOB } from "../project/project.ts";
import { analysis } from "../state/analysis.ts";
import { breakpointLines } from "../state/debugging.ts";
import { sentence } from "../state/notices.ts";
import { editDocument, projectId } from "../state/session.ts";
import type { Lines, Problem } from "../worker/protocol.ts";
import { basics } from "./basics.ts";
import { breakpointGutter, breakpointsOf } from "./breakpoints.ts";
import { setLineFacts } from "./linking.ts";
import { instructionTooltips } from "./tooltips.ts";

/** The text of the line that the cursor is on. */
export const cursorLine = signal("");

/** Each document keeps its undo history and breakpoints while another is shown. */
const states = new Map<string, EditorState>();
let view: EditorView | undefined;

projectId.subscribe(() => states.clear());

function createState(id: string, doc: string): EditorState {
  const isJob = id === JOB;
  return EditorState.create({
    doc,
    extensions: [
      isJob ? [] : [breakpointGutter, instructionTooltips(() => analysis.peek().shader?.isa)],
      basics(isJob ? "Job" : "Assembly", isJob ? "json" : "assembly"),
      highlightActiveLineGutter(),
      EditorState.languageData.of(() => (isJob ? [] : [{ commentTokens: { line: "//" } }])),
      history(),
      keymap.of(historyKeymap),
      EditorView.updateListener.of(({ state, docChanged, transactions }) => {
        states.set(id, state);
        cursorLine.value = state.doc.lineAt(state.selection.main.head).text;
        if (!isJob) breakpointLines.value = breakpointsOf(state);
        const isOwn = transactions.some((transaction) => !transaction.annotation(Transaction.remote));
        if (docChanged && isOwn) editDocument(id, state.doc.toString());
      }),
    ],
  });
}

/** A refusal has a line if it came from the assembler, and an address if it came later. */
function locate(
  doc: Text,
  { line, column = 1, address }: Problem,
  lines: Lines | undefined,
): { from: number; to: number } | undefined {
  const number = line ?? (address === undefined ? 0 : (lines?.addresses.indexOf(address) ?? -1) + 1);
  if (number < 1 || number > doc.lines) return undefined;
  const { from, text } = doc.line(number);
  const to = from + text.replace(/\s*\/\/.*|\s+$/, "").length;
  const start = Math.max(column - 1, text.search(/\S|$/));
  return { from: from + start < to ? from + start : Math.max(to - 1, from), to };
}

export function goToProblem(problem: Problem, lines: Lines | undefined): void {
  const place = view && locate(view.state.doc, problem, lines);
  if (place)
    view?.dispatch({
      selection: { anchor: place.from },
      effects: EditorView.scrollIntoView(place.from, { y: "center" }),
    });
  view?.focus();
}

interface Props {
  readonly id: string;
  readonly text: string;
  readonly lines?: Lines;
  readonly problem?: Problem;
}

/** Give it a `key` that changes with the project and the document. */
export function SourceEditor({ id, text, lines, problem }: Props): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const own = new EditorView({ state: states.get(id) ?? createState(id, text), parent: parent.current ?? undefined });
    view = own;
    return () => own.destroy();
  }, [id]);

  useLayoutEffect(() => {
    if (!view || view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: Transaction.remote.of(true),
    });
  }, [text]);

  useLayoutEffect(() => {
    if (!view) return;
    const place = problem && locate(view.state.doc, problem, lines);
    const diagnostics: Diagnostic[] = place ? [{ ...place, severity: "error", message: sentence(problem.reason) }] : [];
    view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setLineFacts.of(lines) });
  }, [lines, problem]);

  return <div class="code" ref={parent} />;
}
