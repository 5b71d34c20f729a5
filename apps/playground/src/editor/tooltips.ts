import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { type Isa, loadGlossary } from "shaderlift";
import { hex } from "../project/words.ts";
import { addressesAt } from "./linking.ts";
import { MNEMONIC } from "./syntax.ts";

export interface Explanation {
  readonly mnemonic: string;
  readonly index: number;
  readonly text: string;
}

/** What the instruction on a line does. */
export async function explain(line: string, language: Isa | "ir" | undefined): Promise<Explanation | undefined> {
  const found = language && new RegExp(String.raw`\b${MNEMONIC.source}`, "i").exec(line.slice(0, 200));
  const text = found && (await loadGlossary(language))(found[0]);
  return text ? { mnemonic: found[0], index: found.index, text } : undefined;
}

function element(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function instructionTooltips(language: () => Isa | "ir" | undefined): Extension {
  return hoverTooltip(async (view, position) => {
    const line = view.state.doc.lineAt(position);
    const found = await explain(line.text, language());
    const pos = line.from + (found?.index ?? 0);
    const end = pos + line.text.slice(found?.index).search(/\s|$/);
    if (!found || position < pos || position > end) return null;
    const [address = -1] = addressesAt(view, position);
    const dom = Object.assign(document.createElement("div"), { className: "explanation" });
    dom.append(element("strong", found.mnemonic), element("small", address < 0 ? "" : `at 0x${hex(address, 4)}`));
    dom.append(element("p", found.text));
    return { pos, end, above: true, create: () => ({ dom }) };
  });
}
