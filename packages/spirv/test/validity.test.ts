import { PROFILES, type Profile, type Program } from "@shaderlift/ir";
import { hasTool, validateSpirv } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { emitSpirv } from "../src/index.ts";
import { CAPABLE, PORTABLE, RECENT } from "./programs.ts";

const VERSIONS: Profile["spirvVersion"][] = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"];

function expectValid(program: Program, profile: Profile): void {
  const { words } = emitSpirv(program, profile, { debug: true });
  expect(`${words[1] >> 16}.${(words[1] >> 8) & 0xff}`).toBe(profile.spirvVersion);
  validateSpirv(words);
}

describe.skipIf(!hasTool("spirv-val"))("spirv-val accepts", () => {
  test.each(PORTABLE)("%s in every version", (_, build) => {
    const program = build();
    for (const spirvVersion of VERSIONS) expectValid(program, { ...CAPABLE, spirvVersion });
  });

  test.each(RECENT)("%s from version 1.4 on", (_, build) => {
    const program = build();
    for (const spirvVersion of VERSIONS.slice(4)) expectValid(program, { ...CAPABLE, spirvVersion });
  });

  test.each(PORTABLE)("%s for a Vulkan 1.0 host with no option but wide types", (_, build) => {
    expectValid(build(), { ...PROFILES.baseline, int64: true, float64: true });
  });
});
