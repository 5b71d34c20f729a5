// An NVN code section inside other data. It does not say how long it is, but its control section does.

import { wordAt } from "@shaderlift/ir";
import { ByteReader, type Signature } from "@shaderlift/ir/frontend";
import { headerStage } from "../header.ts";
import { GROUP_BYTES } from "../isa/index.ts";
import { CONTROL_MAGIC, Control, HEADER_AT, isClosingBranch } from "./nvn.ts";
import { STAGES } from "./stages.ts";

const MAX_CODE_BYTES = 2 ** 20;
/** How far from the code a control section is looked for. */
const REACH = 2 ** 16;
/** A program's size includes the padding after its closing branch. */
const MAX_PADDING = 64;

export const measureNvn: Signature["measure"] = (bytes, start) => {
  const section = new ByteReader(bytes.subarray(start, start + MAX_CODE_BYTES), "NVN code section");
  let last = HEADER_AT;
  while (!isClosingBranch(section, last)) {
    // The next section's magic: this one has no end.
    if (section.u64(last) === section.u64(0)) return undefined;
    last += 8;
  }
  const end = GROUP_BYTES * Math.ceil((last + 8) / GROUP_BYTES);
  const stage = headerStage(section.slice(HEADER_AT)) ?? "compute";

  const describesIt = (at: number): boolean => {
    if (at < 0 || wordAt(bytes, at) !== CONTROL_MAGIC) return false;
    const padding = wordAt(bytes, at + Control.Start) + wordAt(bytes, at + Control.ProgramSize) - (last + 8);
    return STAGES[wordAt(bytes, at + Control.Stage)] === stage && padding >= 0 && padding <= MAX_PADDING;
  };
  const fitting: number[] = [];
  for (let at = start - REACH; at < start + end + REACH; at += 4) if (describesIt(at)) fitting.push(at);
  // Another shader's control section would give wrong settings, so a choice among several is left unmade.
  const control = fitting[0];
  if (fitting.length !== 1) {
    const sizes = new Set(fitting.map((at) => wordAt(bytes, at + Control.SectionSize) >>> 0));
    return { length: sizes.size === 1 ? [...sizes][0] : end };
  }
  const length = Math.max(wordAt(bytes, control + Control.OwnSize), Control.End);
  return { length: wordAt(bytes, control + Control.SectionSize) >>> 0, control: { offset: control, length } };
};
