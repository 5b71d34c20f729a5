/** A host could not start, or its driver failed, crashed or hung. The job may be sound, and the host can run others. */
export class HostError extends Error {
  override readonly name = "HostError";
}
