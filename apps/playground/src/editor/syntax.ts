// Colours by the shape of a token, which serves every assembly and shading language here.
import type { Extension } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

export type Syntax = "assembly" | "source" | "json";

const STRING = String.raw`(?<string>"(?:[^"\\]|\\.)*")`;
const NUMBER = String.raw`(?<number>-?\b(?:0x[\da-f]+|\d+\.?\d*(?:e[+-]?\d+)?)[uifh]?\b)`;
/** What may stand before a mnemonic: an address, a label, a guard or a result. */
const PREFIX = String.raw`^\s{0,64}(?:\/\*.{0,16}?\*\/\s{0,32})?(?:[\w.$]{1,40}:\s{0,32})?(?:[{+]\s)?(?:(?:@!?\w{1,3}|\(!?\w{1,3}\)|%\w{1,40} =)\s{1,8})?`;

/** The first word of an instruction, without its modifiers. */
export const MNEMONIC = new RegExp(String.raw`(?<=${PREFIX})[a-z_]\w*\b(?!:)`, "i");

const PATTERNS: Record<Syntax, string[]> = {
  assembly: [
    String.raw`(?<comment>\/\/.*|\/\*.*?\*\/|(?<!\S)#.*|(?<=^|\s);\s*[a-z].*|^\s*\.sched.*)`,
    STRING,
    String.raw`(?<label>^[\w.$]+:)`,
    String.raw`(?<keyword>\b${MNEMONIC.source})(?<type>(?:\.\w+)*)`,
    String.raw`(?<register>%\w+|@!?\w+|\b[a-z]{1,2}\d+\b|\b[rp][zt]\b|\b[a-z](?=\[))`,
    NUMBER,
  ],
  source: [
    String.raw`(?<comment>\/\/.*)`,
    String.raw`(?<keyword>[#@]\w+|\b(?:break|case|const|continue|default|discard|do|else|fn|for|if|in|layout|let|loop|out|precise|return|struct|switch|uniform|var|while)\b)`,
    String.raw`(?<type>\b(?:[biud]?vec[234][fiu]?|[fiu](?:16|32|64)|array|bool|double|float|int|uint|void)\b)`,
    String.raw`(?<register>\b[a-z_]\w*(?=[(<]))`,
    NUMBER,
  ],
  json: ['(?<keyword>"[^"]*"(?=:))', STRING, NUMBER],
};

export function highlighting(syntax: Syntax): Extension {
  const marks = new Map<string, Decoration>();
  const matcher = new MatchDecorator({
    regexp: new RegExp(PATTERNS[syntax].join("|"), "gi"),
    decorate(add, from, _to, { groups = {} }) {
      let at = from;
      for (const [name, text] of Object.entries(groups)) {
        if (!text) continue;
        const mark = marks.get(name) ?? Decoration.mark({ class: `token-${name}` });
        marks.set(name, mark);
        add(at, at + text.length, mark);
        at += text.length;
      }
    },
  });
  return ViewPlugin.define(
    (view: EditorView) => ({
      decorations: matcher.createDeco(view),
      update(update: ViewUpdate) {
        if (update.docChanged || update.viewportChanged) this.decorations = matcher.createDeco(update.view);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
}
