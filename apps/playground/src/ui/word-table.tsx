import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatWord, hex, likelyNotation, NOTATIONS, type Notation, parseWord } from "../project/words.ts";
import { Button } from "./button.tsx";
import { count } from "./names.ts";
import { Tabs } from "./tabs.tsx";

const COLUMNS = 4;
const PAGE_WORDS = 64;

export const NOTATION_TABS = NOTATIONS.map((notation) => [notation, notation] as const);

interface Props {
  readonly name: string;
  readonly words: Int32Array;
  /** With it, the words can be edited. */
  readonly onEdit?: (index: number, word: number) => void;
}

export function WordTable({ name, words, onEdit }: Props): JSX.Element {
  const [notation, setNotation] = useState<Notation>(() => likelyNotation(words));
  const [wanted, setPage] = useState(() => Math.floor(Math.max(words.findIndex(Boolean), 0) / PAGE_WORDS));
  const pages = Math.max(Math.ceil(words.length / PAGE_WORDS), 1);
  const page = Math.min(wanted, pages - 1);
  const indices = Array.from(
    words.subarray(page * PAGE_WORDS, (page + 1) * PAGE_WORDS),
    (_, at) => page * PAGE_WORDS + at,
  );

  const commit = (input: HTMLInputElement, index: number): void => {
    const word = parseWord(input.value, notation);
    input.setCustomValidity(word === undefined ? `This is no 32-bit ${notation} value.` : "");
    if (word === undefined) input.reportValidity();
    else onEdit?.(index, word);
  };
  const cell = (index: number): JSX.Element => {
    const text = formatWord(words[index], notation);
    return (
      <td key={index} class={words[index] === 0 ? "zero" : undefined} title={text}>
        {onEdit ? (
          <input
            key={text}
            aria-label={`${name}, word ${index}`}
            defaultValue={text}
            spellcheck={false}
            onChange={({ currentTarget }) => commit(currentTarget, index)}
          />
        ) : (
          text
        )}
      </td>
    );
  };

  return (
    <div class="words">
      <div class="row">
        <Tabs label="Notation" look="segments" tabs={NOTATION_TABS} selected={notation} onSelect={setNotation} />
        <span class="muted push">{pages > 1 ? `Page ${page + 1} of ${pages}` : count(words.length, "word")}</span>
        {pages > 1 && (
          <Button
            label="Previous page"
            icon={ChevronLeft}
            compact
            disabled={page === 0}
            onClick={() => setPage(page - 1)}
          />
        )}
        {pages > 1 && (
          <Button
            label="Next page"
            icon={ChevronRight}
            compact
            disabled={page === pages - 1}
            onClick={() => setPage(page + 1)}
          />
        )}
      </div>
      <table aria-label={name}>
        <tbody>
          {indices
            .filter((index) => index % COLUMNS === 0)
            .map((first) => (
              <tr key={first}>
                <th scope="row">{hex(4 * first, 4)}</th>
                {indices.filter((index) => index >= first && index < first + COLUMNS).map(cell)}
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
