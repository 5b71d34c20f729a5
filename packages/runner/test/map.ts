import type { Builder, Value } from "@shaderlift/ir";
import { Slot, Space } from "@shaderlift/ir/opcodes";
import type { Run } from "./hosts.ts";
import { build, jobOf, storage } from "./support.ts";

/** Each invocation replaces its own word of `data`. */
export async function mapOn(
  run: Run,
  count: number,
  data: string,
  body: (b: Builder, own: Value, lane: Value) => Value,
): Promise<Uint8Array> {
  const program = build(
    "compute",
    (b) => {
      const buffer = storage(b, 0, 4 * count);
      const lane = b.input(Slot.LocalIndex);
      const at = b.shl(lane, b.int(2));
      b.store(Space.Buffer, at, body(b, b.load(Space.Buffer, at, buffer), lane), buffer);
    },
    { groupSize: [count, 1, 1], sharedBytes: 8 * count },
  );
  const { memory } = await run(
    jobOf([program], { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", data }] }),
  );
  return memory.regions[0].bytes;
}
