import type { Texture } from "@shaderlift/interpreter";
import { levelBytes, levelSize } from "@shaderlift/interpreter/formats";
import { ShaderError } from "@shaderlift/ir";
import { MAX_BYTES } from "../job/fields.ts";
import type { GuestMemory } from "../run/memory.ts";
import type { ImageView } from "./gcn-descriptors.ts";

/** One level of a view in guest memory. */
interface Span {
  readonly address: bigint;
  /** With padding, and without. */
  readonly bytes: number;
  readonly rowStride: number;
  readonly rowBytes: number;
}

function spansOf({ address, shape, pitch, firstLevel, levelCount, firstLayer, layerCount }: ImageView): Span[] {
  const stored = { ...shape, width: pitch ?? shape.width };
  if (levelBytes(stored, 0) > MAX_BYTES) throw new ShaderError("limit", `a T# describes more than ${MAX_BYTES} bytes`);
  let start = 0;
  const spans = Array.from({ length: firstLevel + levelCount }, (_, level): Span => {
    const offset = start + firstLayer * levelBytes({ ...stored, depth: 1 }, level);
    start += levelBytes(stored, level);
    return {
      address: address + BigInt(offset),
      bytes: levelBytes({ ...stored, depth: layerCount }, level),
      rowStride: levelBytes({ ...stored, height: 1, depth: 1 }, level),
      rowBytes: levelBytes({ ...shape, height: 1, depth: 1 }, level),
    };
  });
  return spans.slice(firstLevel);
}

function readLevel(memory: GuestMemory, { address, bytes, rowStride, rowBytes }: Span): Uint8Array {
  const padded = memory.read(address, bytes);
  const rows = bytes / rowStride;
  for (let row = 1; row < rows; row++) padded.copyWithin(row * rowBytes, row * rowStride, row * rowStride + rowBytes);
  return padded.slice(0, rows * rowBytes);
}

/** The images that one run has taken out of guest memory. */
export class GcnImages {
  private readonly textures = new Map<string, Texture>();
  private written: { readonly span: Span; readonly before: Uint8Array; readonly after: Uint8Array }[] = [];

  constructor(private readonly memory: GuestMemory) {}

  /** Equal views give the same texture. */
  texture(view: ImageView, writable: boolean): Texture {
    const key = JSON.stringify({ ...view, address: String(view.address) });
    const known = this.textures.get(key);
    if (known) return known;
    const spans = spansOf(view);
    const [width, height, depth] = levelSize({ ...view.shape, depth: view.layerCount }, view.firstLevel);
    const levels = spans.map((span) => readLevel(this.memory, span));
    if (writable)
      this.written.push(...levels.map((after, level) => ({ span: spans[level], before: after.slice(), after })));
    const texture = { ...view.shape, width, height, depth, levels };
    this.textures.set(key, texture);
    return texture;
  }

  /** Only bytes that changed go back, since buffers and other views may share the memory. */
  writeBack(): void {
    for (const { span, before, after } of this.written) {
      const padded = this.memory.read(span.address, span.bytes);
      after.forEach((byte, at) => {
        if (byte !== before[at]) padded[Math.floor(at / span.rowBytes) * span.rowStride + (at % span.rowBytes)] = byte;
      });
      this.memory.write(span.address, padded);
    }
    this.written = [];
  }
}
