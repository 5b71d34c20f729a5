import type { JSX } from "preact";
import { CodeView } from "../editor/code-view.tsx";
import { analysis, problem as mistake } from "../state/analysis.ts";
import { passChoice, projectId } from "../state/session.ts";
import { Empty, ProblemNote } from "../ui/messages.tsx";
import { count } from "../ui/names.ts";
import { Select } from "../ui/select.tsx";

export function IrView(): JSX.Element {
  const { passes, shader } = analysis.value;
  if (!passes) return <Empty title={mistake.value ? "No output yet" : ""} />;
  const { steps, shown, lines, problem } = passes;
  const choice = passChoice.value;
  const options = steps.map(({ name }, at) => [name, at === 0 ? "As lifted" : `After ${name}`] as const);
  return (
    <>
      <div class="toolbar">
        <Select
          label="Pass"
          options={options}
          selected={steps[shown].name}
          onSelect={(pass) => (passChoice.value = { ...choice, pass })}
        />
        {shown > 0 && (
          <label class="row">
            <input
              type="checkbox"
              checked={choice.diff}
              onChange={() => (passChoice.value = { ...choice, diff: !choice.diff })}
            />
            Diff
          </label>
        )}
        <span class="muted push">
          {steps.length === 1 && !problem ? "This host needs no pass" : count(steps[shown].instructions, "instruction")}
        </span>
      </div>
      <CodeView
        key={`${projectId.value} ${shader?.id} ${shown} ${!lines.changes}`}
        label="IR"
        syntax="assembly"
        glossary="ir"
        lines={lines}
      />
      {problem && <ProblemNote problem={problem} />}
    </>
  );
}
