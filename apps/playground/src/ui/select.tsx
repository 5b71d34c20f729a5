import type { JSX } from "preact";

interface Props<Key> {
  readonly label: string;
  readonly options: readonly (readonly [key: Key, name: string])[];
  readonly selected: Key;
  readonly onSelect: (key: Key) => void;
}

export function Select<Key>({ label, options, selected, onSelect }: Props<Key>): JSX.Element {
  return (
    <select
      aria-label={label}
      title={label}
      value={options.findIndex(([key]) => key === selected)}
      onChange={({ currentTarget }) => onSelect(options[currentTarget.selectedIndex][0])}
    >
      {options.map(([key, name], at) => (
        <option key={key} value={at}>
          {name}
        </option>
      ))}
    </select>
  );
}
