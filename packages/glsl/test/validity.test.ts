import { PROFILES } from "@shaderlift/ir";
import { hasTool, validateGlsl } from "@shaderlift/testing";
import { describe, test } from "vitest";
import { CAPABLE, PORTABLE, RECENT } from "../../spirv/test/programs.ts";
import { emitGlsl } from "../src/index.ts";

describe.skipIf(!hasTool("glslangValidator"))("glslangValidator accepts", () => {
  test.each([...PORTABLE, ...RECENT])("%s", (_, build) => {
    const program = build();
    const { stage } = program.info;
    validateGlsl(emitGlsl(program, CAPABLE, { api: "vulkan" }).text, stage, "vulkan");
    validateGlsl(
      emitGlsl(program, { ...PROFILES.baseline, int64: true, float64: true, atomics: ["int64"] }).text,
      stage,
    );
  });
});
