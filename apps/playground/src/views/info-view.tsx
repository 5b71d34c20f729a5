import type { JSX } from "preact";
import { analysis } from "../state/analysis.ts";
import { format } from "../state/session.ts";
import { Empty, ProblemNote } from "../ui/messages.tsx";
import { count, FORMAT_NAMES, STAGE_NAMES } from "../ui/names.ts";
import { Section } from "../ui/section.tsx";

function Facts({ facts }: { facts: readonly (readonly [string, string])[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(([heading, text]) => (
        <div key={heading + text}>
          <dt>{heading}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function InfoView(): JSX.Element {
  const { info, shader } = analysis.value;
  if (!info || !shader) return <Empty title="" />;
  const { reflection, ops, sizes } = info;
  const figures = [
    ["guest instructions", info.guestInstructions],
    ["bytes of code", info.codeBytes],
    ["IR instructions", info.irInstructions],
  ] as const;
  const outputs = sizes.map(
    ([key, { value, problem }]) =>
      [FORMAT_NAMES[key].name, problem ? `refused: ${problem.reason}` : count(value, "byte")] as const,
  );
  return (
    <div class="scroller">
      <div class="figures">
        {figures.map(([name, figure]) => (
          <p key={name}>
            <strong>{figure.toLocaleString("en")}</strong>
            {name}
          </p>
        ))}
      </div>
      <Section title={`Reflection for ${FORMAT_NAMES[format.value].name}`} startsOpen>
        {reflection.problem ? (
          <ProblemNote problem={reflection.problem} />
        ) : (
          <Facts
            facts={[
              ["file", `${shader.file} (${shader.format})`],
              ["stage", STAGE_NAMES[shader.stage].toLowerCase()],
              ...reflection.value.facts,
            ]}
          />
        )}
      </Section>
      {reflection.value && (
        <Section title="Reflection as JSON">
          <pre>{JSON.stringify(reflection.value.data, null, 2)}</pre>
        </Section>
      )}
      <Section title="Size of each output" startsOpen>
        <Facts facts={outputs} />
      </Section>
      <Section title="IR operations" startsOpen>
        {ops.map(([name, times]) => (
          <div key={name} class="histogram">
            <code>{name}</code>
            <i style={{ width: `${(100 * times) / ops[0][1]}%` }} />
            <span>{times}</span>
          </div>
        ))}
      </Section>
    </div>
  );
}
