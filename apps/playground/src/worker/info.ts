import { OPS, type Profile, type Program } from "@shaderlift/ir";
import { describeReflection, FORMATS, type Format, TARGETS } from "shaderlift";
import { attempt } from "./problems.ts";
import type { Info } from "./protocol.ts";

function countOps(program: Program): Info["ops"] {
  const counts = new Map<string, number>();
  for (let value = program.start; value < program.end; value++) {
    const { name } = OPS[program.op(value)];
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** Statistics, and the reflection of one format. */
export async function describe(
  program: Program,
  code: Uint8Array,
  profile: Profile | undefined,
  shown: Format,
): Promise<Info> {
  const emit = async (format: Format) => (await TARGETS[format].load())(program, profile);
  const sizeOf = async (format: Format) =>
    [format, await attempt(async () => (await emit(format)).output.length)] as const;
  return {
    guestInstructions: program.info.guestInstructions,
    irInstructions: program.end - program.start,
    codeBytes: code.length,
    ops: countOps(program),
    sizes: await Promise.all(FORMATS.map(sizeOf)),
    reflection: await attempt(async () => {
      const { reflection } = await emit(shown);
      return { facts: describeReflection(reflection), data: reflection };
    }),
  };
}
