/** Why an input was refused. Programs branch on this; people read the message. */
export type RefusalCode =
  /** The bytes or text do not follow their format: truncated, corrupt or mistyped. */
  | "malformed"
  /** The input is valid, but has no exact translation. */
  | "unsupported"
  /** The result depends on guest state that the caller did not give. */
  | "missing-state"
  /** The host lacks a feature that cannot be emulated exactly. */
  | "missing-feature"
  /** The input is past a stated limit. */
  | "limit";

/** Where in the input a refusal applies. */
export interface RefusalSite {
  /** Byte offset of the guest instruction in its code. */
  readonly address?: number;
  /** Disassembly of that instruction. */
  readonly instruction?: string;
  /** Position in text input, counted from 1. */
  readonly line?: number;
  readonly column?: number;
}

/** An input that shaderlift refuses. Any other exception is a fault in shaderlift. */
export class ShaderError extends Error {
  override readonly name = "ShaderError";

  constructor(
    readonly code: RefusalCode,
    /** The cause alone, without its site: equal for inputs that fail alike. */
    readonly reason: string,
    readonly site: RefusalSite = {},
  ) {
    super(`${describeSite(site)}${reason}`);
  }

  /** The same refusal, with what an outer layer knows of its site. */
  at(site: RefusalSite): ShaderError {
    return new ShaderError(this.code, this.reason, { ...site, ...this.site });
  }
}

function describeSite({ address, instruction, line, column }: RefusalSite): string {
  const parts = [
    line !== undefined && `line ${line}${column === undefined ? "" : `, column ${column}`}`,
    address !== undefined && `at 0x${address.toString(16)}`,
    instruction !== undefined && `\`${instruction}\``,
  ].filter(Boolean);
  return parts.length > 0 ? `${parts.join(" ")}: ` : "";
}
