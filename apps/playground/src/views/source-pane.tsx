import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ISAS } from "shaderlift";
import { cursorLine, goToProblem, SourceEditor } from "../editor/source-editor.tsx";
import { type Explanation, explain } from "../editor/tooltips.ts";
import { entryOf, JOB, STAGES, sourceNames } from "../project/project.ts";
import { analysis, compiler, documentId, problem, shaders, source } from "../state/analysis.ts";
import { edit, project, showDocument } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { Empty, ProblemNote, SlowNote } from "../ui/messages.tsx";
import { GUEST_NAMES, STAGE_NAMES } from "../ui/names.ts";
import { Select } from "../ui/select.tsx";
import { Tabs } from "../ui/tabs.tsx";

/** More documents than this go into a list. */
const MAX_TABS = 4;

export function SourcePane(): JSX.Element {
  const { id: key, job, texts } = project.value;
  const id = documentId.value;
  const lines = id === JOB ? undefined : source.value;
  const text = id === JOB ? job : id && (entryOf(texts, id) ?? lines?.text);
  const { shader } = analysis.value;
  return (
    <section class="pane source" aria-label="Source">
      <div class="bar">
        <Documents />
        {shader && (
          <span class="badge push">{`${GUEST_NAMES[shader.isa].name} · ${GUEST_NAMES[shader.isa].console}`}</span>
        )}
      </div>
      <BareCode />
      {id !== undefined && text !== undefined ? (
        <SourceEditor
          key={`${key} ${id}`}
          id={id}
          text={text}
          lines={lines}
          problem={problem.value?.document === id ? problem.value : undefined}
        />
      ) : (
        <Empty title={problem.value ? "Nothing to show until the file can be read" : ""} />
      )}
      <SlowNote task={compiler} doing="Compiling" />
      <Status />
    </section>
  );
}

function Documents(): JSX.Element {
  const { job } = project.value;
  const several = new Set(shaders.value.map(({ file }) => file)).size > 1 && job === undefined;
  const documents = shaders.value.map(({ id, file, stage, name }, at, all): [string, string] => {
    const isAlone = all.every((other, index) => index === at || other.stage !== stage);
    const own = name ?? (several ? file : isAlone ? "" : String(at + 1));
    return [id, own && job === undefined ? `${own} (${STAGE_NAMES[stage].toLowerCase()})` : STAGE_NAMES[stage]];
  });
  if (documents.length === 0 && problem.value)
    documents.push(...sourceNames(project.value).map((name): [string, string] => [name, name]));
  if (job !== undefined) documents.push([JOB, "Job"]);
  if (documents.length === 0) return <span class="muted unread">{problem.value?.document}</span>;
  const choice = { label: "Shader", selected: documentId.value ?? "", onSelect: showDocument };
  return documents.length > MAX_TABS ? (
    <Select {...choice} options={documents} />
  ) : (
    <Tabs {...choice} tabs={documents} />
  );
}

/** Code that is in no container does not say what it is. */
function BareCode(): JSX.Element | null {
  const { job, isa, stage } = project.value;
  const { shader } = analysis.value;
  const isBare = shader ? shader.format === "code" : !!problem.value;
  if (job !== undefined || !(isBare || isa || stage)) return null;
  const guests = ISAS.map((known) => [known, `${GUEST_NAMES[known].name} (${GUEST_NAMES[known].console})`] as const);
  const stages = STAGES.map((known) => [known, STAGE_NAMES[known]] as const);
  return (
    <div class="toolbar">
      <span class="muted">Read as</span>
      <Select
        label="Instruction set"
        options={[[undefined, "Instruction set…"], ...guests]}
        selected={isa ?? ISAS.find((known) => known === shader?.isa)}
        onSelect={(chosen) => edit({ isa: chosen })}
      />
      <Select
        label="Stage"
        options={[[undefined, "Stage…"], ...stages]}
        selected={stage ?? shader?.stage}
        onSelect={(chosen) => edit({ stage: chosen })}
      />
    </div>
  );
}

/** The mistake if there is one, or else what the instruction at the cursor does. */
function Status(): JSX.Element {
  const [found, setFound] = useState<Explanation>();
  const line = documentId.value === JOB ? "" : cursorLine.value;
  const isa = analysis.value.shader?.isa;
  useEffect(() => void explain(line, isa).then(setFound), [line, isa]);

  const mistake = problem.value;
  if (mistake) {
    const { document } = mistake;
    const show = (): void => {
      if (document !== undefined) showDocument(document);
      requestAnimationFrame(() => goToProblem(mistake, source.value));
    };
    const hasPlace = document !== undefined && (mistake.line ?? mistake.address) !== undefined;
    return (
      <ProblemNote problem={mistake}>{hasPlace && <Button label="Show" look="outlined" onClick={show} />}</ProblemNote>
    );
  }
  const hint =
    documentId.value === JOB
      ? "The state that the shaders run in, as the command line takes it."
      : "Point at a line to find it in the other panes.";
  return (
    <footer>
      {found && <code>{found.mnemonic}</code>}
      <span title={found?.text}>{found?.text ?? hint}</span>
    </footer>
  );
}
