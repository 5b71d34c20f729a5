import { Pause, Play } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Control, TIME, withControl } from "../../project/controls.ts";
import { jobArrays, withWord } from "../../project/job-data.ts";
import { clock, controls, play, playing } from "../../state/running.ts";
import { edit, project } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { Section } from "../../ui/section.tsx";
import { WordTable } from "../../ui/word-table.tsx";

function slide(control: Control, value: number): void {
  if (control.name === TIME) {
    play(false);
    clock.value = value;
  } else edit({ job: withControl(project.value.job ?? "", control, value) });
}

export function Sliders(): JSX.Element | null {
  if (controls.value.length === 0) return null;
  return (
    <div class="sliders">
      {controls.value.map((control) => {
        const { name, min, max, step } = control;
        const value = name === TIME ? (clock.value ?? control.value) : control.value;
        return (
          <div key={name} class="slider">
            <span>
              {name}
              {name === TIME && (
                <Button
                  label={playing.value ? "Pause" : "Play"}
                  icon={playing.value ? Pause : Play}
                  compact
                  onClick={() => play(!playing.value)}
                />
              )}
            </span>
            <input
              type="range"
              aria-label={name}
              min={min}
              max={max}
              step={step ?? "any"}
              value={value}
              onInput={({ currentTarget }) => slide(control, currentTarget.valueAsNumber)}
            />
            <code>{value.toFixed(step && step >= 1 ? 0 : 2)}</code>
          </div>
        );
      })}
    </div>
  );
}

/** Every run of words in the job, as a table to edit. */
export function InputTables(): JSX.Element {
  const { id, job = "" } = project.value;
  const arrays = useMemo(() => jobArrays(job), [job]);
  return (
    <>
      {arrays.map(({ path, words }) => {
        const name = path.replace(/^shaders\.|\.data$/, "").replaceAll(".", " ");
        const store = (index: number, word: number): void => {
          if (
            controls.value.some((control) => control.name === TIME && control.path === path && control.word === index)
          ) {
            play(false);
            clock.value = undefined;
          }
          edit({ job: withWord(job, path, index, word) });
        };
        return (
          <Section key={`${id} ${path}`} title={`Input: ${name}`}>
            <WordTable name={name} words={words} onEdit={store} />
          </Section>
        );
      })}
    </>
  );
}
