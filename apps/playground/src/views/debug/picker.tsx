import type { Invocation } from "@shaderlift/runner";
import type { JSX } from "preact";
import { debugInvocation, firstInvocation, kindOf, kinds } from "../../state/debugging.ts";
import { sentence } from "../../state/notices.ts";
import { report } from "../../state/running.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { Picture } from "../run/picture.tsx";

interface NumbersProps {
  readonly label: string;
  readonly values: readonly number[];
  readonly onChange: (values: number[]) => void;
}

function Numbers({ label, values, onChange }: NumbersProps): JSX.Element {
  return (
    <div class="row numbers">
      <span class="muted">{label}</span>
      {values.map((value, at) => (
        <input
          key={"xyz"[at]}
          type="number"
          min={0}
          aria-label={values.length > 1 ? `${label} ${"xyz"[at]}` : label}
          value={value}
          onChange={({ currentTarget }) =>
            onChange(values.with(at, Math.max(Math.trunc(currentTarget.valueAsNumber) || 0, 0)))
          }
        />
      ))}
    </div>
  );
}

function Coordinates({ chosen }: { chosen: Invocation }): JSX.Element {
  if ("pixel" in chosen)
    return <Numbers label="Position" values={chosen.pixel} onChange={([x, y]) => debugInvocation({ pixel: [x, y] })} />;
  if ("vertex" in chosen) {
    return (
      <>
        <Numbers
          label="Index"
          values={[chosen.vertex]}
          onChange={([vertex]) => debugInvocation({ ...chosen, vertex })}
        />
        <Numbers
          label="Instance"
          values={[chosen.instance ?? 0]}
          onChange={([instance]) => debugInvocation({ ...chosen, instance })}
        />
      </>
    );
  }
  return (
    <>
      <Numbers
        label="Group"
        values={chosen.group}
        onChange={([x, y, z]) => debugInvocation({ ...chosen, group: [x, y, z] })}
      />
      <Numbers
        label="Thread"
        values={chosen.local}
        onChange={([x, y, z]) => debugInvocation({ ...chosen, local: [x, y, z] })}
      />
    </>
  );
}

export function Picker({ chosen }: { chosen: Invocation }): JSX.Element {
  const picture = report.value?.picture;
  const tabs = kinds.value.map((kind) => [kind, sentence(kind)] as const);
  return (
    <div class="picker">
      {picture && "pixel" in chosen && (
        <Picture
          width={picture.width}
          height={picture.height}
          bytes={picture.outputs[0].bytes}
          marked={chosen.pixel}
          onPick={(pixel) => debugInvocation({ pixel })}
        />
      )}
      <div class="coordinates">
        {tabs.length > 1 && (
          <Tabs
            label="Invocation"
            look="segments"
            tabs={tabs}
            selected={kindOf(chosen)}
            onSelect={(kind) => debugInvocation(firstInvocation(kind))}
          />
        )}
        <Coordinates chosen={chosen} />
        <small>Click left of a line's number to set a breakpoint.</small>
      </div>
    </div>
  );
}
