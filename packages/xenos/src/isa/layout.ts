import { ShaderError } from "@shaderlift/ir";
import { ControlField } from "./fields.ts";
import { CONTROL_BYTES, controlOpAt, Instruction, SLOT_BYTES } from "./instruction.ts";
import { isExec } from "./opcodes.ts";

export const MAX_EXEC_SLOTS = 6;
/** As far as an exec's address reaches. */
export const MAX_SLOTS = 4096 + MAX_EXEC_SLOTS;

const scratch = new Instruction();

/** How many control instructions the code starts with: they end at the lowest slot that an exec names. */
export function countControls(code: Uint8Array): number {
  const slots = code.length / SLOT_BYTES;
  if (!Number.isInteger(slots)) throw new ShaderError("malformed", "the code is not a whole number of 12-byte slots");
  if (slots > MAX_SLOTS) throw new ShaderError("limit", `the code has more than ${MAX_SLOTS} slots`);
  let end = slots;
  let found = false;
  for (let index = 0; index < 2 * end; index++) {
    if (!isExec(controlOpAt(code, index))) continue;
    const first = scratch.loadControl(code, index).get(ControlField.Address);
    const count = scratch.get(ControlField.Count);
    const isAhead = first > index >> 1;
    found = true;
    if (count > MAX_EXEC_SLOTS || (count > 0 && (!isAhead || first + count > slots))) {
      throw new ShaderError("malformed", "an exec names slots that hold no instructions", {
        address: index * CONTROL_BYTES,
      });
    }
    if (isAhead && first < end) end = first;
  }
  if (!found) throw new ShaderError("malformed", "the code has no exec");
  return 2 * end;
}
