/** A compute job's work, as every host's plan states it. */
export interface DispatchPlan {
  readonly kind: "dispatch";
  readonly groups: readonly [number, number, number];
}
