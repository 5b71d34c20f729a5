/** One seeded input, and what must hold of it. */
export interface Trial {
  readonly input: Uint8Array | string;
  /** Gives a word for how it ended, such as `refused`. Throws what is wrong. */
  check(): Promise<string>;
  /** For a trial that fails: a smaller one that still does. */
  shrink?(): Promise<Trial>;
}

/** Makes the trials of one kind. A seed always gives the same one. */
export interface Subject {
  trial(seed: number): Trial | Promise<Trial>;
  close?(): Promise<void>;
}

/** What is wrong with a trial, or `undefined`. */
export function problemOf(trial: Trial): Promise<unknown> {
  return trial.check().then(
    () => undefined,
    (error: unknown) => error,
  );
}

/** Equal for trials that fail alike. */
export function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text
    .split("\n", 2)
    .join(" ")
    .replace(/0x[\da-f]+|\d+|`[^`]*`/g, "#");
}

/** A fault that comes after lifting, with the IR that shows it. */
export class ProgramFault extends Error {
  constructor(
    doing: string,
    readonly ir: string,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
    this.stack = `${doing}: ${cause instanceof Error ? cause.stack : this.message}`;
  }
}
