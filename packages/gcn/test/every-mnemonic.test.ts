import { readFileSync } from "node:fs";
import { ShaderError, verify } from "@shaderlift/ir";
import { pick, seeded } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { assembleGcn, disassembleGcn, liftGcn, readGcn } from "../src/index.ts";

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

test("jumbled and damaged code gives a valid program or a refusal", () => {
  const random = seeded(7);
  const rows = lines.map((line) => line.split("\t"));
  const classes = [...new Set(rows.map(([kind]) => kind))].map((kind) => rows.filter((row) => row[0] === kind));
  let translated = 0;
  for (let count = 0; count < 1500; count++) {
    const words = Array.from({ length: 1 + random(8) }, () => pick(random, pick(random, classes))[1].split(" "))
      .flat()
      .map((word) => Number.parseInt(word, 16) ^ (random(3) === 0 ? 1 << random(32) : 0));
    // A branch, forward or back, and then the end.
    words.splice(random(words.length), 0, 0xbf84_0000 + (random(6) << 16) + ((random(8) - 3) & 0xffff));
    const code = new Uint8Array(Int32Array.of(...words, ...Array<number>(5).fill(0xbf81_0000)).buffer);
    const stage = pick(random, ["compute", "compute", "vertex", "fragment", "tessControl", "tessEval"] as const);
    try {
      verify(liftGcn(readGcn(code, { stage })[0]));
      translated++;
    } catch (error) {
      if (!(error instanceof ShaderError)) throw new Error(`${stage}\n${disassembleGcn(code).text}`, { cause: error });
    }
  }
  expect(translated).toBeGreaterThan(200);
});
