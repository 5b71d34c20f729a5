import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { snapshot } from "../../state/running.ts";
import { chosenShader, format, host, tool } from "../../state/session.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/messages.tsx";
import { attempt } from "../../worker/problems.ts";
import type { Outcome } from "../../worker/protocol.ts";

async function makeLink(): Promise<string> {
  const { toFragment } = await import("../../project/link.ts");
  const view = { shader: chosenShader.value, format: format.value, tool: tool.value };
  return new URL(toFragment({ project: snapshot.value, host: host.value, view }), location.href).href;
}

export function ShareDialog(): JSX.Element {
  const [link, setLink] = useState<Outcome<string>>();
  useEffect(() => void attempt(makeLink).then(setLink), []);
  return (
    <Dialog title="Share">
      <p class="muted">The link itself holds your files, edits and settings. Nothing is uploaded.</p>
      {link?.problem ? (
        <ProblemNote problem={link.problem} />
      ) : (
        <div class="row">
          <input
            class="address"
            aria-label="Link"
            readOnly
            value={link?.value ?? ""}
            onClick={({ currentTarget }) => currentTarget.select()}
          />
          <CopyButton text={link?.value ?? ""} look="primary" />
        </div>
      )}
    </Dialog>
  );
}
