// Questions about a recorded wave. A position counts the steps that have run, so the last one is past every step.
import type { RecordedRegister, Recording, RegisterChange } from "@shaderlift/interpreter";

export function hasLane(mask: bigint, lane: number): boolean {
  return ((mask >> BigInt(lane)) & 1n) === 1n;
}

/** The register's newest change at a position. */
export function changeAt({ changes }: RecordedRegister, position: number): RegisterChange | undefined {
  return changes.findLast(({ after }) => after <= position);
}

/** The next position in a direction that is at one of the addresses, or else that end of the recording. */
export function seekBreakpoint(
  { steps }: Recording,
  from: number,
  direction: 1 | -1,
  addresses: ReadonlySet<number>,
): number {
  for (let at = from + direction; at >= 0 && at < steps.length; at += direction) {
    if (addresses.has(steps[at].address)) return at;
  }
  return direction > 0 ? steps.length : 0;
}

/** The first step that makes a NaN in the lane, or else in any, and the lane that it is in. */
export function firstNan({ steps, width }: Recording, preferred: number): { step: number; lane: number } | undefined {
  const own = steps.findIndex(({ nan }) => hasLane(nan, preferred));
  if (own >= 0) return { step: own, lane: preferred };
  const step = steps.findIndex(({ nan }) => nan !== 0n);
  if (step < 0) return undefined;
  return { step, lane: Array.from({ length: width }, (_, lane) => hasLane(steps[step].nan, lane)).indexOf(true) };
}
