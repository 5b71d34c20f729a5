import { CircleCheck, Info } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { wordsOf } from "../../project/words.ts";
import { problem } from "../../state/analysis.ts";
import { debugInvocation, firstInvocation, kinds } from "../../state/debugging.ts";
import { report, runner, runProblem, runsOn } from "../../state/running.ts";
import { project, projectId } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { ProblemNote, SlowNote } from "../../ui/messages.tsx";
import { count } from "../../ui/names.ts";
import { Section } from "../../ui/section.tsx";
import { Select } from "../../ui/select.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { WordTable } from "../../ui/word-table.tsx";
import type { NamedBytes, RunReport } from "../../worker/protocol.ts";
import { InputTables, Sliders } from "./inputs.tsx";
import { NoJob } from "./no-job.tsx";
import { floatsOf, Picture, type Pixel } from "./picture.tsx";

const HOSTS = [
  ["webgpu", "WebGPU"],
  ["interpreter", "Interpreter"],
] as const;

export function RunView(): JSX.Element {
  if (project.value.job === undefined) return <NoJob />;
  const shown = report.value;
  // The source pane already tells of what does not compile.
  const failure = problem.value ? undefined : runProblem.value;
  return (
    <>
      <div class="toolbar">
        <Tabs
          label="Runs on"
          look="segments"
          tabs={HOSTS}
          selected={runsOn.value}
          onSelect={(on) => (runsOn.value = on)}
        />
        <span class="muted push timing" data-on={shown?.on} title={shown?.device}>
          {shown
            ? `${shown.milliseconds.toFixed(shown.milliseconds < 10 ? 1 : 0)} ms on ${shown.on === "webgpu" ? "WebGPU" : "the interpreter"}`
            : !runProblem.value && "Running…"}
        </span>
      </div>
      {failure && (
        <ProblemNote problem={failure}>
          <Button label="Run again" look="outlined" onClick={() => runner.retry()} />
        </ProblemNote>
      )}
      <div class={runProblem.value ? "scroller stale" : "scroller"}>
        {shown?.picture && <Outputs key={projectId.value} picture={shown.picture} />}
        <Sliders />
        {shown && <Verdict report={shown} />}
        {shown?.tables.map((table, at) => (
          <Section
            key={`${projectId.value} ${table.name}`}
            title={`Result: ${table.name}`}
            startsOpen={!shown.picture && at < 2}
          >
            <ResultTable table={table} />
          </Section>
        ))}
        <InputTables />
      </div>
      <SlowNote task={runner} doing="Running" />
    </>
  );
}

function ResultTable({ table: { name, bytes } }: { table: NamedBytes }): JSX.Element {
  return <WordTable name={name} words={useMemo(() => wordsOf(bytes), [bytes])} />;
}

function Outputs({ picture: { width, height, outputs } }: { picture: NonNullable<RunReport["picture"]> }): JSX.Element {
  const [chosen, choose] = useState<string>();
  const [pointed, point] = useState<Pixel>();
  const { name, bytes } = outputs.find((output) => output.name === chosen) ?? outputs[0];
  const at = pointed ? 4 * (pointed[1] * width + pointed[0]) : 0;
  const channels = Array.from(floatsOf(bytes).subarray(at, at + 4), (value) => value.toFixed(2)).join(" ");
  const pick = (pixel: Pixel): void =>
    debugInvocation(kinds.value.includes("pixel") ? { pixel } : firstInvocation("vertex"));
  return (
    <figure>
      <Picture width={width} height={height} bytes={bytes} onPoint={point} onPick={pick} />
      <figcaption class="row">
        {pointed ? (
          <code>{`${pointed.join(", ")}: ${channels}`}</code>
        ) : (
          <span class="muted">Click a pixel to debug it.</span>
        )}
        <span class="push" />
        <Select
          label="Output"
          options={outputs.map((output) => [output.name, output.name])}
          selected={name}
          onSelect={choose}
        />
      </figcaption>
    </figure>
  );
}

function Verdict({ report: { note, expectations, failures } }: { report: RunReport }): JSX.Element {
  return (
    <>
      {note && (
        <div class="note">
          <Info size={16} aria-hidden />
          <p>The interpreter stands in: {note}.</p>
        </div>
      )}
      {expectations > 0 && failures.length === 0 && (
        <div class="note success">
          <CircleCheck size={16} aria-hidden />
          <p>Passes the job's {count(expectations, "check")}.</p>
        </div>
      )}
      {failures.map((reason) => (
        <ProblemNote key={reason} problem={{ reason: `not as the job expects: ${reason}` }} />
      ))}
    </>
  );
}
