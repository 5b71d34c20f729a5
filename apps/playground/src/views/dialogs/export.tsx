import { Download as DownloadIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { commandsFor } from "../../project/commands.ts";
import { analysis, compiler } from "../../state/analysis.ts";
import { snapshot } from "../../state/running.ts";
import { format, host, project } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/messages.tsx";
import { FORMAT_NAMES } from "../../ui/names.ts";
import type { Download } from "../../worker/downloads.ts";
import type { NamedBytes, Problem } from "../../worker/protocol.ts";

const LINK_LIFE_MILLISECONDS = 60_000;

function save({ name, bytes }: NamedBytes): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MILLISECONDS);
}

export function ExportDialog(): JSX.Element {
  const [problem, setProblem] = useState<Problem>();
  const { shader } = analysis.value;
  const commands = shader && commandsFor(project.value, shader, format.value, host.value).join("\n");
  const hasPatches = project.value.job !== undefined && Object.keys(project.value.texts).some((id) => /#\d+$/.test(id));
  const choices: [Download, string][] = [
    ["output", FORMAT_NAMES[format.value].name],
    ["reflection", "Reflection"],
    ["code", "Machine code"],
    ["project", "All inputs (.zip)"],
  ];
  const download = async (what: Download): Promise<void> => {
    const selection = { project: snapshot.value, shader: shader?.id, host: host.value };
    const outcome = await compiler.engine.call((service) => service.download(what, selection, format.value));
    setProblem(outcome.problem);
    if (outcome.value) save(outcome.value);
  };
  return (
    <Dialog title="Export">
      <div class="row wrap">
        {choices.map(([what, label]) => (
          <Button key={what} label={label} icon={DownloadIcon} look="outlined" onClick={() => download(what)} />
        ))}
      </div>
      {problem && <ProblemNote problem={problem} />}
      {commands && (
        <>
          <h3>The same on the command line</h3>
          <pre class="commands">{commands}</pre>
          <div class="row">
            <p class="muted">
              Run it where you unpacked all inputs.
              {hasPatches && " The job there uses its files as they were; your edits are beside them, as assembly."}
            </p>
            <span class="push" />
            <CopyButton text={commands} look="outlined" />
          </div>
        </>
      )}
    </Dialog>
  );
}
