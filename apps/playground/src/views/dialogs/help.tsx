import type { JSX } from "preact";
import { Dialog } from "../../ui/dialog.tsx";
import { SHORTCUTS } from "../shortcuts.ts";

export function HelpDialog(): JSX.Element {
  return (
    <Dialog title="Help">
      <p>
        shaderlift recompiles Switch, PS4 and Xbox 360 shaders for today's GPUs. Drop one anywhere on the page, or start
        from an example and edit it. All the work is done in your browser, which also keeps your edits as drafts.
      </p>
      <h3>Keys</h3>
      <dl class="keys">
        {SHORTCUTS.map(({ keys, does }) => (
          <div key={keys} class="row">
            <dt>{does}</dt>
            <dd class="push">
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <p class="muted">
        On a Mac, ⌘ serves for Ctrl. The arrow keys move along tabs, lanes and the borders between panes.
      </p>
    </Dialog>
  );
}
