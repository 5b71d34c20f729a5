// Checks the Maxwell table against nvdisasm with seeded random instructions: of every encoding, and of every opcode
// whether the table has it or not. Both must reject the same ones and print the rest alike, and the listing must
// assemble back to the same bytes.
//
//   pnpm --filter @shaderlift/oracles maxwell [--seed N] [--samples N]

import { parseArgs } from "node:util";
import { assembleMaxwell, disassembleMaxwell } from "../../../packages/maxwell/src/index.ts";
import { Form, Mnemonic } from "../../../packages/maxwell/src/isa/index.ts";
import { ENCODINGS } from "../../../packages/maxwell/src/isa/table/index.ts";
import { randomCode, seededBits } from "../../../packages/maxwell/test/random-code.ts";
import { nvdisasm, statementsOf } from "./nvdisasm.ts";

/** How nvdisasm prints a reserved value where it does not reject it. TXQ's are plain numbers. */
const RESERVED = /INVALID(?!PHASE)|\?\?\?|^(@\S+ )?TXQ\S* \w+, \w+, \d+,/;

const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, samples: { type: "string", default: "600" } },
});
const random = seededBits(Number(values.seed));
const samples = Math.ceil(Number(values.samples) / 3) * 3;

const groups = ENCODINGS.map(({ mnemonic, form, opcode, mask }) => ({
  name: `${Mnemonic[mnemonic]} ${Form[form]} 0x${opcode.toString(16)}`,
  patterns: Array.from({ length: samples }, () => ({ opcode, mask })),
}));
groups.push({
  name: "any opcode",
  patterns: Array.from({ length: 3 << 14 }, (_, index) => ({ opcode: (index << 2) & 0xfffc, mask: 0xfffc })),
});

const code = randomCode(
  groups.flatMap(({ patterns }) => patterns),
  random,
);
const listing = disassembleMaxwell(code);
const ours = statementsOf(listing.text);
const theirs = nvdisasm(code);
const reassembled = new DataView(assembleMaxwell(listing.text).buffer);

let next = 0;
let valid = 0;
let failures = 0;
for (const { name, patterns } of groups) {
  const lines = listing.lines.slice(next, next + patterns.length);
  next += patterns.length;
  const accepted = lines.filter(({ text }) => !text.startsWith(".dword"));
  valid += accepted.length;
  const faults = lines.flatMap(({ address, words, text }) => {
    const bits = (BigInt(words[1]) << 32n) | BigInt(words[0]);
    const expected = theirs.get(address);
    const rejected = expected === undefined || RESERVED.test(expected);
    const site = `0x${bits.toString(16).padStart(16, "0")}  ${ours.get(address)}`;
    if (text.startsWith(".dword") ? !rejected : ours.get(address) !== expected) {
      return [`${site}\n${" ".repeat(12)}nvdisasm  ${expected ?? "rejects it"}`];
    }
    return reassembled.getBigUint64(address, true) === bits ? [] : [`${site} assembles to other bits`];
  });
  if (accepted.length === 0) faults.push("no sample was valid");
  if (faults.length > 0) console.log(`${name}: ${faults.length} wrong\n  ${faults.slice(0, 2).join("\n  ")}`);
  failures += faults.length;
}
console.log(`${ENCODINGS.length} encodings, ${next} instructions of which ${valid} valid, ${failures} disagreements`);
process.exitCode = failures === 0 ? 0 : 1;
