import { CircleAlert, LoaderCircle } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { sentence } from "../state/notices.ts";
import type { Task } from "../state/task.ts";
import type { Problem } from "../worker/protocol.ts";
import { Button } from "./button.tsx";

function siteOf({ line, column, address, instruction }: Problem): string {
  if (line !== undefined) return `Line ${line}${column === undefined ? "" : `, column ${column}`}`;
  return address === undefined ? "" : `At 0x${address.toString(16)}${instruction ? `: ${instruction}` : ""}`;
}

export function ProblemNote({ problem, children }: { problem: Problem; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="note problem" role="alert">
      <CircleAlert size={16} aria-hidden />
      <p>
        {sentence(problem.reason)}
        <small>{siteOf(problem)}</small>
      </p>
      {children}
    </div>
  );
}

/** Shows only while a task is taking long. */
export function SlowNote({
  task,
  doing,
}: {
  task: Pick<Task<never, unknown>, "slow" | "cancel">;
  doing: string;
}): JSX.Element | null {
  if (!task.slow.value) return null;
  return (
    <div class="note floating" role="status">
      <LoaderCircle size={16} class="spinning" aria-hidden />
      <p>{doing}…</p>
      <Button label="Cancel" look="outlined" onClick={() => task.cancel()} />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      {title && <h3>{title}</h3>}
      {children}
    </div>
  );
}
