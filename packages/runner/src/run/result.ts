import { formatAddress, formatHandle, toBase64 } from "../job/fields.ts";
import type { GuestMemory } from "./memory.ts";
import type { Outputs } from "./workload.ts";

/** What a job leaves behind. */
export interface JobResult {
  readonly memory: GuestMemory;
  /** What was drawn, or `position` and `varyingN` where only the vertex stage ran. */
  readonly outputs: Outputs;
  /** Level 0 of each writable image, by handle. */
  readonly images: ReadonlyMap<number, Uint8Array>;
}

/** The text of a `*.result.json` file. */
export function formatResult({ memory, outputs, images }: JobResult): string {
  const json = {
    memory: memory.regions.map(({ address, bytes }) => ({ address: formatAddress(address), data: toBase64(bytes) })),
    outputs: Object.fromEntries(Object.entries(outputs).map(([name, bytes]) => [name, toBase64(bytes)])),
    images: Object.fromEntries([...images].map(([handle, bytes]) => [formatHandle(handle), toBase64(bytes)])),
  };
  return `${JSON.stringify(json, null, 2)}\n`;
}
