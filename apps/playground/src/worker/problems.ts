import { ShaderError } from "@shaderlift/ir";
import type { Outcome, Problem } from "./protocol.ts";

/** A refusal, and the document that it is about. */
class DocumentError extends Error {
  constructor(
    readonly document: string,
    override readonly cause: unknown,
  ) {
    super(document);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof DocumentError) return { document: error.document, ...problemOf(error.cause) };
  if (error instanceof ShaderError) return { reason: error.reason, ...error.site };
  return { reason: error instanceof Error ? error.message : String(error) };
}

export async function attempt<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

/** Whatever goes wrong in the work is put down to a document. */
export async function within<Value>(document: string, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw new DocumentError(document, error);
  }
}
