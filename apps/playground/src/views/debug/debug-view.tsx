import type { Recording } from "@shaderlift/interpreter";
import { Bug, FastForward, Rewind, RotateCcw, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { problem, source } from "../../state/analysis.ts";
import {
  finding,
  invocation,
  moveTo,
  pausedAt,
  position,
  recorded,
  recorder,
  resume,
  runToNan,
  step,
} from "../../state/debugging.ts";
import { project } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { Empty, ProblemNote, SlowNote } from "../../ui/messages.tsx";
import { NoJob } from "../run/no-job.tsx";
import { Picker } from "./picker.tsx";
import { Registers } from "./registers.tsx";

export function DebugView(): JSX.Element {
  if (project.value.job === undefined) return <NoJob />;
  const chosen = invocation.value;
  if (!chosen || problem.value) return <Empty title={problem.value ? "Mend the mistake to debug" : ""} />;
  const { value: recording, problem: failure } = recorded.value ?? {};
  return (
    <>
      <Picker chosen={chosen} />
      {failure && <ProblemNote problem={failure} />}
      {recording && <Transport recording={recording} />}
      {recording && <Registers recording={recording} />}
      <SlowNote task={recorder} doing="Recording the wave" />
    </>
  );
}

/** For a narrow screen, where the source is out of sight. */
function nextInstruction(): string | undefined {
  const lines = source.value;
  return pausedAt.value === undefined
    ? undefined
    : lines?.text.split("\n")[lines.addresses.indexOf(pausedAt.value)]?.trim();
}

function Transport({ recording: { steps, cutShort } }: { recording: Recording }): JSX.Element {
  return (
    <div class="transport">
      <div class="row">
        <Button label="Restart" icon={RotateCcw} compact onClick={() => moveTo(0)} />
        <Button label="Back to a breakpoint" icon={Rewind} compact shortcut="Shift+F8" onClick={() => resume(-1)} />
        <Button label="Step back" icon={StepBack} compact shortcut="Shift+F10" onClick={() => step(-1)} />
        <Button label="Step" icon={StepForward} look="primary" shortcut="F10" onClick={() => step(1)} />
        <Button label="Continue" icon={FastForward} compact shortcut="F8" onClick={() => resume(1)} />
        <span class="push" />
        <Button label="First NaN" icon={Bug} look="outlined" onClick={runToNan} />
      </div>
      <div class="row">
        <input
          type="range"
          aria-label="Steps run"
          min={0}
          max={steps.length}
          value={position.value}
          onInput={({ currentTarget }) => moveTo(currentTarget.valueAsNumber)}
        />
        <code class="progress">{`${position.value} / ${steps.length}`}</code>
      </div>
      <code class="next">{nextInstruction()}</code>
      {finding.value && <p role="status">{finding.value}</p>}
      {cutShort && <p class="muted">The recording stops early: {cutShort}.</p>}
    </div>
  );
}
