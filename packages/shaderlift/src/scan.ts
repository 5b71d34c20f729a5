// Finds containers inside executables and archives by their signatures, and keeps those that a frontend can read.
import { GCN_SIGNATURES } from "@shaderlift/gcn/signatures";
import { ShaderError } from "@shaderlift/ir";
import { hasSignature, type Signature } from "@shaderlift/ir/frontend";
import { MAXWELL_SIGNATURES } from "@shaderlift/maxwell/signatures";
import { XENOS_SIGNATURES } from "@shaderlift/xenos/signatures";
import type { Reader, Shader } from "./guest.ts";
import { gcn } from "./guests/gcn.ts";
import { maxwell } from "./guests/maxwell.ts";
import { xenos } from "./guests/xenos.ts";

/** Bytes that need not fit in memory. */
export interface ScanSource {
  readonly length: number;
  read(offset: number, length: number): Uint8Array;
}

/** A container that was found. Saved as a file, its bytes can be compiled. */
export interface Find {
  readonly offset: number;
  readonly bytes: Uint8Array;
  /** The usual ending of such a file's name, without the dot. */
  readonly extension: string;
  /** The control section of an NVN code section, if just one nearby fits it. */
  readonly control?: Uint8Array;
  readonly shaders: readonly Shader[];
}

const STEP_BYTES = 2 ** 25;
/** What a signature may look at on each side of itself. */
const MARGIN_BYTES = 2 ** 21;
const MAX_CONTAINER_BYTES = 2 ** 28;

interface Pattern extends Signature {
  readonly reader: Reader;
}

const PATTERNS: readonly Pattern[] = [
  ...MAXWELL_SIGNATURES.map((signature) => ({ ...signature, reader: maxwell })),
  ...GCN_SIGNATURES.map((signature) => ({ ...signature, reader: gcn })),
  ...XENOS_SIGNATURES.map((signature) => ({ ...signature, reader: xenos })),
];

/** By two bytes: whether any signature starts with them. */
const STARTS = new Uint8Array(2 ** 16);
for (const { magic } of PATTERNS) STARTS[(magic.charCodeAt(0) << 8) | magic.charCodeAt(1)] = 1;

/** The containers in some bytes, at any alignment, in order. One inside another is not listed again. */
export function* scan(input: Uint8Array | ScanSource): Generator<Find> {
  const source: ScanSource =
    input instanceof Uint8Array ? { length: input.length, read: (at, size) => input.subarray(at, at + size) } : input;
  for (let next = 0; next < source.length; ) {
    const base = Math.max(next - MARGIN_BYTES, 0);
    const stop = Math.min(next + STEP_BYTES, source.length);
    const window = source.read(base, Math.min(stop + MARGIN_BYTES, source.length) - base);
    while (next < stop) {
      const at = nextCandidate(window, next - base, stop - base);
      const find = at < stop - base ? findAt(source, window, base, at) : undefined;
      if (find) yield find;
      next = Math.max(Math.min(base + at + 1, stop), find ? find.offset + find.bytes.length : 0);
    }
  }
}

function nextCandidate(window: Uint8Array, from: number, end: number): number {
  let at = from;
  while (at < end && STARTS[(window[at] << 8) | window[at + 1]] === 0) at++;
  return at;
}

function findAt(source: ScanSource, window: Uint8Array, base: number, at: number): Find | undefined {
  const pattern = PATTERNS.find(({ magic }) => hasSignature(window, magic, at));
  const start = at - (pattern?.magicAt ?? 0);
  if (!pattern || start < 0) return undefined;
  try {
    const extent = pattern.measure(window, start);
    const offset = base + start;
    if (!extent || extent.length > Math.min(MAX_CONTAINER_BYTES, source.length - offset)) return undefined;
    const end = start + extent.length;
    const bytes = end <= window.length ? window.subarray(start, end) : source.read(offset, extent.length);
    const control = extent.control && window.subarray(extent.control.offset).subarray(0, extent.control.length);
    const shaders = pattern.reader.read(bytes, undefined, undefined, { control });
    return { offset, bytes, extension: pattern.extension, control, shaders };
  } catch (error) {
    if (error instanceof ShaderError) return undefined;
    throw error;
  }
}
