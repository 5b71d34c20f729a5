import { batch } from "@preact/signals";
import { PROFILE_NAMES, PROFILES, type Profile } from "@shaderlift/ir";
import type { JSX } from "preact";
import { isCustom } from "../project/host.ts";
import { analysis } from "../state/analysis.ts";
import { format, host, narrowPane, passChoice } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { ProblemNote } from "../ui/messages.tsx";
import { Section } from "../ui/section.tsx";
import { Select } from "../ui/select.tsx";

type Flag = { [Key in keyof Profile]-?: boolean extends Profile[Key] ? Key : never }[keyof Profile];

/** Each with what happens where it is off. */
const FLAGS: readonly (readonly [Flag, name: string, without: string])[] = [
  ["fusedMultiplyAdd", "Fused multiply-add", "Else it is rounded once in software"],
  ["floatControls", "Float controls", "Lets a module ask to keep NaN and signed zero"],
  ["exactReciprocals", "Exact reciprocals", "Else those that division needs are refined"],
  ["float16", "16-bit floats", "Else they go through 32 bits"],
  ["float64", "64-bit floats", "Else a shader with them may be refused"],
  ["int64", "64-bit integers", "Else they become pairs of words"],
  ["robustAccess", "Robust buffer access", "Else each access checks its bounds"],
  ["narrowStores", "8- and 16-bit stores", "Else they become atomics on words"],
  ["deviceAddresses", "Device addresses", "Else pointers go through one pooled buffer"],
  ["demote", "Demote to helper", "Else a discard waits for the end"],
  ["loose", "Loose mode", "Gives up some exactness for speed"],
];

const SUBGROUP_SIZES = [0, 4, 8, 16, 32, 64, 128].map((size) => [size, size ? `${size} lanes` : "None"] as const);
const VERSIONS = (["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"] as const).map(
  (version) => [version, version] as const,
);
const DENORMALS = (["selectable", "keep", "flush", "unknown"] as const).map(
  (behaviour) => [behaviour, behaviour] as const,
);

function change(changes: Partial<Profile>): void {
  host.value = { ...host.value, ...changes };
}

function showPass(pass: string): void {
  batch(() => {
    passChoice.value = { pass, diff: true };
    format.value = "ir";
    narrowPane.value = "output";
  });
}

function Passes(): JSX.Element {
  const { steps = [], problem } = analysis.value.passes ?? {};
  return (
    <div class="passes">
      <p class="muted">
        {steps.length > 1
          ? "These passes make up for what the host lacks. Choose one to see its diff."
          : "This shader needs no pass on this host. Switch a feature off, or choose a smaller host."}
      </p>
      {steps.slice(1).map(({ name, instructions }, before) => {
        const growth = instructions - steps[before].instructions;
        return (
          <Button
            key={name}
            label={`${name} ${growth < 0 ? "−" : "+"}${Math.abs(growth)}`}
            look="outlined"
            onClick={() => showPass(name)}
          />
        );
      })}
      {problem && <ProblemNote problem={problem} />}
    </div>
  );
}

export function HostView(): JSX.Element {
  const base = host.value.extends;
  const profile: Profile = { ...PROFILES[base], ...host.value };
  const setSubgroups = (subgroupSize: number): void =>
    change(profile.subgroupStages.length > 0 ? { subgroupSize } : { subgroupSize, subgroupStages: ["compute"] });
  return (
    <>
      <div class="toolbar">
        <span class="muted">Compile for</span>
        <Select
          label="Host profile"
          options={PROFILE_NAMES.map((name) => [name, name])}
          selected={base}
          onSelect={(name) => (host.value = { extends: name })}
        />
        {isCustom(host.value) && <Button label="Reset" onClick={() => (host.value = { extends: base })} />}
      </div>
      <Passes />
      <div class="scroller">
        <Section title="What the host has" startsOpen>
          <div class="setting">
            Subgroups
            <Select
              label="Subgroups"
              options={SUBGROUP_SIZES}
              selected={profile.subgroupSize}
              onSelect={setSubgroups}
            />
          </div>
          <div class="setting">
            32-bit denormals
            <Select
              label="Denormals"
              options={DENORMALS}
              selected={profile.denormals.f32}
              onSelect={(f32) => change({ denormals: { ...profile.denormals, f32 } })}
            />
          </div>
          <div class="setting">
            SPIR-V version
            <Select
              label="SPIR-V version"
              options={VERSIONS}
              selected={profile.spirvVersion}
              onSelect={(spirvVersion) => change({ spirvVersion })}
            />
          </div>
          {FLAGS.map(([flag, name, without]) => (
            <label key={flag} class="setting">
              <span>
                {name}
                <small>{without}</small>
              </span>
              <input
                type="checkbox"
                class="switch"
                checked={!!profile[flag]}
                onChange={() => change({ [flag]: !profile[flag] })}
              />
            </label>
          ))}
        </Section>
      </div>
    </>
  );
}
