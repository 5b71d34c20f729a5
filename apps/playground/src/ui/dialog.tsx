import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.tsx";

export const openDialog = signal<"gallery" | "hex" | "export" | "share" | "help" | undefined>(undefined);

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  openDialog.value = undefined;
}

interface Props {
  readonly title: string;
  readonly wide?: boolean;
  readonly children: ComponentChildren;
}

export function Dialog({ title, wide, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.setAttribute("closedby", "any");
    dialog.current?.showModal();
  }, []);
  return (
    <dialog ref={dialog} class={wide ? "wide" : undefined} aria-label={title} onCancel={closeDialog}>
      <h2>{title}</h2>
      {children}
      <div class="close">
        <Button label="Close" icon={X} compact shortcut="Esc" onClick={closeDialog} />
      </div>
    </dialog>
  );
}
