import type { JSX } from "preact";
import { withStarterJob } from "../../gallery/starter.ts";
import { analysis } from "../../state/analysis.ts";
import { openOwn } from "../../state/opening.ts";
import { project } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { Empty } from "../../ui/messages.tsx";

export function NoJob(): JSX.Element {
  const { shader } = analysis.value;
  const started = shader && withStarterJob(project.value, shader);
  return (
    <Empty title="Running takes a job">
      <p>A job gives a shader its constants, memory and textures. Drop one on the page together with its files.</p>
      {started && <Button label="Start an empty job" look="primary" onClick={() => openOwn(started)} />}
    </Empty>
  );
}
