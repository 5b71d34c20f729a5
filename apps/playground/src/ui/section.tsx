import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  readonly title: string;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

/** Folds away, and is then not drawn at all. */
export function Section({ title, startsOpen = false, children }: Props): JSX.Element {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        {title}
      </summary>
      {open && children}
    </details>
  );
}
