import type { JSX } from "preact";

interface Props<Key> {
  readonly label: string;
  readonly tabs: readonly (readonly [key: Key, name: string])[];
  readonly selected: Key | undefined;
  readonly onSelect: (key: Key) => void;
  readonly look?: "tabs" | "segments";
  /** Sets some tabs apart from the rest. */
  readonly marked?: (key: Key) => boolean;
}

const DIRECTIONS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** One stop for the Tab key, within which the arrow keys choose. */
export function Tabs<Key extends string>({
  label,
  tabs,
  selected,
  onSelect,
  look = "tabs",
  marked,
}: Props<Key>): JSX.Element {
  const current = Math.max(
    tabs.findIndex(([key]) => key === selected),
    0,
  );
  const move = (key: string, list: HTMLElement): void => {
    if (!DIRECTIONS[key]) return;
    const next = (current + DIRECTIONS[key] + tabs.length) % tabs.length;
    onSelect(tabs[next][0]);
    list.querySelectorAll("button")[next].focus();
  };
  return (
    <div
      class={look}
      role="tablist"
      aria-label={label}
      onKeyDown={({ key, currentTarget }) => move(key, currentTarget)}
    >
      {tabs.map(([key, name], at) => (
        <button
          key={key}
          type="button"
          role="tab"
          class={marked?.(key) ? "marked" : undefined}
          title={marked && name}
          aria-selected={key === selected}
          tabIndex={at === current ? 0 : -1}
          onClick={() => onSelect(key)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
