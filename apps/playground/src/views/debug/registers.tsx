import { signal } from "@preact/signals";
import type { RecordedRegister, Recording } from "@shaderlift/interpreter";
import type { JSX } from "preact";
import { formatWord, likelyNotation, type Notation } from "../../project/words.ts";
import { lane, position } from "../../state/debugging.ts";
import { changeAt, hasLane } from "../../state/timeline.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { NOTATION_TABS } from "../../ui/word-table.tsx";

const notation = signal<Notation | "auto">("auto");

/** Floats are cut short to fit a column. Each cell's tooltip has all three notations. */
function brief(word: number, shown: Notation): string {
  const text = formatWord(word, shown);
  if (shown !== "float" || text.length <= 8) return text;
  const value = Number(text);
  return Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6 ? value.toPrecision(5) : value.toExponential(2);
}

interface RowProps {
  readonly register: RecordedRegister;
  readonly lanes: readonly number[];
  readonly active: bigint;
}

function Row({ register, lanes, active }: RowProps): JSX.Element {
  const change = changeAt(register, position.value);
  const words = change?.words ?? new Int32Array(lanes.length);
  const before =
    change && change.after > 0 && change.after === position.value
      ? (changeAt(register, change.after - 1)?.words ?? [])
      : words;
  const shown = register.flag ? "int" : notation.value === "auto" ? likelyNotation(words) : notation.value;
  return (
    <tr class={before === words ? undefined : "written"}>
      <th scope="row">{register.name}</th>
      {lanes.map((at) => {
        const classes = [
          !hasLane(active, at) && "idle",
          (before[at] ?? 0) !== words[at] && "changed",
          !change && "zero",
        ];
        const title = NOTATION_TABS.map(([each]) => `${each} ${formatWord(words[at], each)}`).join("\n");
        return (
          <td key={at} class={classes.filter(Boolean).join(" ")} title={title}>
            {brief(words[at], shown)}
          </td>
        );
      })}
    </tr>
  );
}

/** Every register that the wave writes, in every lane, with the chosen lane first. */
export function Registers({ recording: { registers, steps, width } }: { recording: Recording }): JSX.Element {
  const active = steps[position.value]?.active ?? -1n;
  const all = Array.from({ length: width }, (_, at) => at);
  const lanes = [lane.value, ...all.filter((at) => at !== lane.value)];
  const running = all.filter((at) => hasLane(active, at)).length;
  return (
    <>
      <div class="wave">
        <div class="row">
          <span class="muted">
            {position.value < steps.length ? `${running} of ${width} lanes active` : "The recording ends here"}
          </span>
          <span class="push" />
          <Tabs
            label="Notation"
            look="segments"
            tabs={[["auto", "auto"], ...NOTATION_TABS]}
            selected={notation.value}
            onSelect={(chosen) => (notation.value = chosen)}
          />
        </div>
        <div class="lanes">
          <Tabs
            label="Lane"
            tabs={all.map((at) => [String(at), `Lane ${at}`])}
            selected={String(lane.value)}
            onSelect={(at) => (lane.value = Number(at))}
            marked={(at) => position.value < steps.length && hasLane(active, Number(at))}
          />
        </div>
      </div>
      <div class="registers">
        <table aria-label="Registers">
          <thead>
            <tr>
              <th scope="col">lane</th>
              {lanes.map((at) => (
                <th key={at} scope="col" class={hasLane(active, at) ? undefined : "idle"}>
                  {at}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {registers
              .filter(({ changes }) => changes.length > 0)
              .map((register) => (
                <Row key={register.name} register={register} lanes={lanes} active={active} />
              ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
