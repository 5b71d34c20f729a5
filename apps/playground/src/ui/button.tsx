import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";

interface Props {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Shows the icon alone. */
  readonly compact?: boolean;
  readonly look?: "plain" | "outlined" | "primary";
  readonly shortcut?: string;
  readonly disabled?: boolean;
  readonly onClick: () => unknown;
}

export function Button({
  label,
  icon: Icon,
  compact,
  look = "plain",
  shortcut,
  disabled,
  onClick,
}: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look}${compact ? " compact" : ""}`}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={disabled}
      onClick={() => void onClick()}
    >
      {Icon && <Icon size={16} aria-hidden />}
      {!compact && <span>{label}</span>}
    </button>
  );
}
