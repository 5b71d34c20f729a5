import { readFileSync } from "node:fs";
import { ShaderError, verify } from "@shaderlift/ir";
import { expect, test } from "vitest";
import { assembleGcn, liftGcn, readGcn } from "../src/index.ts";

const lines = readFileSync(new URL("fixtures/encodings.tsv", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(1);

const REFUSED = /^(s_(rfe_b64|sethalt|sendmsghalt|trap|setkill)|ds_(gws_.*|ordered_count))$/;

function refusalOf(instruction: string): string | undefined {
  const stage = /^(v_interp|exp (mrt|null))/.test(instruction)
    ? "fragment"
    : instruction.startsWith("exp")
      ? "vertex"
      : "compute";
  const code = assembleGcn(`${instruction}\n${"s_nop 0\n".repeat(16)}s_endpgm`);
  try {
    for (const optimize of [true, false]) verify(liftGcn(readGcn(code, { stage })[0], {}, { optimize }));
    return undefined;
  } catch (error) {
    if (!(error instanceof ShaderError)) throw new Error(instruction, { cause: error });
    expect(error.site.instruction, instruction).toBeDefined();
    return error.reason;
  }
}

test("every mnemonic is translated, but for those that the manual lists", () => {
  const refusals = lines.flatMap((line) => {
    const instruction = line.split("\t")[2];
    const reason = refusalOf(instruction);
    const mnemonic = instruction.split(" ")[0];
    if (REFUSED.test(mnemonic)) expect(reason, instruction).toBeDefined();
    return reason === undefined || REFUSED.test(mnemonic) ? [] : [`${mnemonic}: ${reason}`];
  });
  // These are translated too, but not with the operands that they have here, or with nothing before them.
  expect([...new Set(refusals)]).toEqual([
    "s_cbranch_g_fork: its target is known only at run time",
    "s_getreg_b32: only the MODE register has a meaning on a host",
    "s_setreg_b32: the mode that it sets is known only at run time",
    "s_setpc_b64: the code that it calls was not given",
    "s_swappc_b64: the code that it calls was not given",
    "s_sendmsg: only a geometry shader emits vertices",
    "v_interp_mov_f32: hosts do not give a triangle's other vertices",
    "exp: it computes with barycentrics, which no host gives",
  ]);
});
