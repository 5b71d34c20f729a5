import type { Stage } from "@shaderlift/ir";
import { bytesOf } from "@shaderlift/testing";

/** A program header. `bytes` sets single bytes by offset. */
export function headerOf(stage: Exclude<Stage, "compute">, bytes: Readonly<Record<number, number>> = {}): Uint8Array {
  const type = ["vertex", "tessControl", "tessEval", "geometry", "fragment"].indexOf(stage) + 1;
  const header = new Uint8Array(80);
  header.set(bytesOf([(stage === "fragment" ? 2 : 1) | (3 << 5) | (type << 10)]));
  return Object.assign(header, bytes);
}
