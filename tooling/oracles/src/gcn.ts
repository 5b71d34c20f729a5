// Checks every form of every GCN instruction against llvm-mc, with seeded random operands.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { bytesOf, seeded } from "@shaderlift/testing";
import { Trait } from "../../../packages/gcn/src/isa/opcode.ts";
import { allDefinitions } from "../../../packages/gcn/src/isa/table/index.ts";
import { formsOf } from "../../../packages/gcn/src/isa/text/statement.ts";
import { randomInstructions } from "../../../packages/gcn/test/random-code.ts";

/** LLVM does not assemble these, or prints them as their short forms. */
const UNKNOWN_TO_LLVM = /_regrd_|_fed_|condxchg32_rtn_b128|(?:lane_b32|nop|clrexcp)_e64/;
/** For this processor, LLVM has no inline constant that stands for a half. */
const HALF_CONSTANT = /^v_cvt_f32_f16_e64 v\d+, (?:neg\(|[-|])*\d/;

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, samples: { type: "string", default: "60" } },
});
const random = seeded(Number(values.seed));

const samples = new Map<string, string>();
const faults: string[] = [];
let forms = 0;
for (const definition of allDefinitions()) {
  for (const form of formsOf(definition)) {
    const name = definition.mnemonic + (form.suffix ?? "");
    if (definition.traits & Trait.Pro || form.suffix === "_sdwa" || UNKNOWN_TO_LLVM.test(name)) continue;
    const found = [...randomInstructions(definition, form, random, Number(values.samples))];
    if (found.length === 0) faults.push(`${name}: no sample`);
    for (const { text, words } of found) if (!HALF_CONSTANT.test(text)) samples.set(text, bytesOf(words).join());
    forms++;
  }
}

const texts = [...samples.keys()];
const llvm = spawnSync(process.env.LLVM_MC ?? "llvm-mc-19", ["-triple=amdgcn", "-mcpu=bonaire", "-show-encoding"], {
  input: texts.join("\n"),
  encoding: "utf8",
  maxBuffer: 2 ** 30,
});
if (llvm.error) throw llvm.error;
const errors = new Map(
  [...llvm.stderr.matchAll(/^<stdin>:(\d+):\d+: error: (.*)/gm)].map(([, line, reason]) => [Number(line) - 1, reason]),
);
const printed = llvm.stdout.matchAll(/^\t(.*?) *; encoding: \[(.*)\]/gm);
for (const [index, text] of texts.entries()) {
  if (errors.has(index)) {
    faults.push(`${text}: ${errors.get(index)}`);
    continue;
  }
  const [, theirs, bytes] = printed.next().value ?? ["", "", ""];
  if (bytes.split(",").map(Number).join() !== samples.get(text)) faults.push(`${text}: encoded as ${bytes}`);
  else if (theirs !== text) faults.push(`${text}: printed as ${theirs}`);
}

for (const fault of faults) console.log(fault);
console.log(`${texts.length} instructions of ${forms} forms, ${faults.length} differences`);
process.exitCode = faults.length > 0 ? 1 : 0;
