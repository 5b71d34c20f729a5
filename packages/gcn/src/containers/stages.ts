import type { Stage } from "@shaderlift/ir";
import type { GcnShader, HardwareStage } from "../shader.ts";

export type Stages = Pick<GcnShader, "stage" | "hardwareStage">;

const USUAL_USE: Readonly<Record<HardwareStage, Stage>> = {
  cs: "compute",
  ls: "vertex",
  es: "vertex",
  vs: "vertex",
  hs: "tessControl",
  gs: "geometry",
  ps: "fragment",
};

const USUAL_HARDWARE: Readonly<Record<Stage, HardwareStage>> = {
  compute: "cs",
  vertex: "vs",
  tessControl: "hs",
  tessEval: "vs",
  geometry: "gs",
  fragment: "ps",
};

export const usedAs = (stage: Stage): Stages => ({ stage, hardwareStage: USUAL_HARDWARE[stage] });

/** A file seldom tells a domain shader from a vertex shader, so the caller may. */
export function runningAs(hardwareStage: HardwareStage, wanted?: Stage): Stages {
  const domain = wanted === "tessEval" && (hardwareStage === "vs" || hardwareStage === "es");
  return { stage: domain ? wanted : USUAL_USE[hardwareStage], hardwareStage };
}

const programRegisters = (stage: string): readonly string[] => [
  `SPI_SHADER_PGM_RSRC1_${stage}`,
  `SPI_SHADER_PGM_RSRC2_${stage}`,
];

/** The names of each stage's first and second program resource register. */
export const PROGRAM_REGISTERS: Readonly<Record<HardwareStage, readonly string[]>> = {
  cs: ["COMPUTE_PGM_RSRC1", "COMPUTE_PGM_RSRC2"],
  ls: programRegisters("LS"),
  hs: programRegisters("HS"),
  es: programRegisters("ES"),
  gs: programRegisters("GS"),
  vs: programRegisters("VS"),
  ps: programRegisters("PS"),
};

const DUMP_NAME = /(?:^|[\\/])([cvfeghl]s)_0x[\da-f]{8,16}(?:_\d+)?(\.fetch|\.copy)?\.bin$/i;

/** The stage of a shadPS4 dump, from its name: `fs_0x00000000deadbeef_0.bin`. */
export function gcnDumpStage(fileName: string): Stages | undefined {
  const [, prefix, helper] = DUMP_NAME.exec(fileName.toLowerCase()) ?? [];
  if (prefix === undefined) return undefined;
  return runningAs(helper === ".copy" ? "vs" : prefix === "fs" ? "ps" : (prefix as HardwareStage));
}
