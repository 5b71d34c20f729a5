// The shader program header, which precedes the code of every graphics stage.
import { type GeometryState, ShaderError, type Stage, wordAt } from "@shaderlift/ir";

export const HEADER_BYTES = 80;
export const TARGET_COUNT = 8;

/** What a fragment shader with no header is taken to write: so many whole colour targets, and perhaps the depth. */
export interface FragmentOutputs {
  readonly targets: number;
  readonly depth: boolean;
}

/** The byte addresses of attributes. A vector takes consecutive words. */
export enum Attribute {
  PrimitiveId = 0x60,
  Layer = 0x64,
  ViewportIndex = 0x68,
  PointSize = 0x6c,
  Position = 0x70,
  PositionW = 0x7c,
  Generic = 0x80,
  /** Front diffuse and specular, then those of the back. */
  Color = 0x280,
  ClipDistance = 0x2c0,
  PointCoord = 0x2e0,
  Fog = 0x2e8,
  TessCoord = 0x2f0,
  InstanceId = 0x2f8,
  VertexId = 0x2fc,
  TexCoord = 0x300,
  ViewportMask = 0x3a0,
  /** One past the attributes that a header has bits for. */
  MappedEnd = 0x3c0,
  FrontFacing = 0x3fc,
}

/** How a fragment input is interpolated. */
export enum InputMode {
  Unused = 0,
  Flat = 1,
  Perspective = 2,
  Linear = 3,
}

/** Byte offsets in the header. */
enum At {
  LocalLow = 4,
  LocalHigh = 8,
  Topology = 12,
  MaxVertices = 16,
  InputMap = 20,
  GenericModes = 24,
  OutputMap = 50,
  ColorModes = 56,
  Distances = 58,
  TexCoordModes = 60,
  Targets = 72,
  FragmentOutputs = 76,
}

/** By the header's shader type. Type 0 is the first half of a dual vertex program. */
const STAGES: readonly Stage[] = ["vertex", "vertex", "tessControl", "tessEval", "geometry", "fragment"];
const TOPOLOGIES: Readonly<Record<number, GeometryState["output"]>> = {
  1: "points",
  6: "line-strip",
  7: "triangle-strip",
};
const VERSION = 3;
/** The bits of the first word that are the same in all headers of a kind. */
const KIND_VERSION_RESERVED = 0x00e0_03ff;

/** The stage of the header that the bytes start with, if they start with one. */
export function headerStage(bytes: Uint8Array): Stage | undefined {
  const word = wordAt(bytes, 0);
  const stage = STAGES[(word >> 10) & 15];
  const kind = stage === "fragment" ? 2 : 1;
  return bytes.length >= HEADER_BYTES && (word & KIND_VERSION_RESERVED) === (kind | (VERSION << 5)) ? stage : undefined;
}

export class Header {
  constructor(private readonly bytes: Uint8Array) {}

  /** For code that came without a header: every generic attribute, and strips of triangles. */
  static guess(stage: Stage, { targets, depth }: FragmentOutputs = { targets: 0, depth: false }): Header {
    const bytes = new Uint8Array(HEADER_BYTES);
    if (stage === "fragment") {
      bytes.fill(0b1010_1010, At.GenericModes, At.ColorModes);
      for (let target = 0; target < targets; target++) bytes[At.Targets + (target >> 1)] |= 0xf << (4 * (target & 1));
      bytes[At.FragmentOutputs] = depth ? 2 : 0;
    } else {
      for (const map of [At.InputMap, At.OutputMap]) {
        bytes.fill(0xff, map + Attribute.Generic / 32, map + Attribute.Color / 32);
      }
      bytes[At.LocalHigh + 3] = stage === "geometry" ? 1 : 32;
      bytes[At.Topology + 3] = 7;
      bytes[At.MaxVertices] = 32;
    }
    return new Header(bytes);
  }

  get isPassthrough(): boolean {
    return (this.bytes[3] & 1) !== 0;
  }

  get localBytes(): number {
    return (wordAt(this.bytes, At.LocalLow) & 0xff_ffff) + (wordAt(this.bytes, At.LocalHigh) & 0xff_ffff);
  }

  /** The words of a patch's attributes, the tessellation levels included. */
  get patchWords(): number {
    return this.bytes[At.LocalLow + 3];
  }

  /** The vertices of an output patch, or the invocations of a geometry shader. */
  get threadsPerPrimitive(): number {
    return Math.max(this.bytes[At.LocalHigh + 3], 1);
  }

  get outputTopology(): GeometryState["output"] {
    const topology = TOPOLOGIES[this.bytes[At.Topology + 3] & 15];
    if (!topology) throw new ShaderError("malformed", "the geometry shader's header has an unknown output topology");
    return topology;
  }

  get maxVertices(): number {
    return wordAt(this.bytes, At.MaxVertices) & 0xfff;
  }

  /** Four bits of components for each colour target. */
  get targets(): number {
    return wordAt(this.bytes, At.Targets);
  }

  get writesSampleMask(): boolean {
    return (this.bytes[At.FragmentOutputs] & 1) !== 0;
  }

  get writesDepth(): boolean {
    return (this.bytes[At.FragmentOutputs] & 2) !== 0;
  }

  /** This and `writes` are for the stages before the rasteriser. */
  reads(address: number): boolean {
    return this.bits(At.InputMap, address >> 2, 1) !== 0;
  }

  writes(address: number): boolean {
    return this.bits(At.OutputMap, address >> 2, 1) !== 0;
  }

  /** Whether a fragment shader reads one of the clip distances. */
  readsDistance(address: number): boolean {
    return this.bits(At.Distances, (address - Attribute.ClipDistance) >> 2, 1) !== 0;
  }

  /** It is `Unused` for the built-in inputs, which have no choice of mode. */
  inputMode(address: number): InputMode {
    if (address >= Attribute.Generic && address < Attribute.Color + 32) {
      return this.bits(At.GenericModes, (address - Attribute.Generic) >> 1, 3);
    }
    if (address < Attribute.TexCoord || address >= Attribute.ViewportMask) return InputMode.Unused;
    return this.bits(At.TexCoordModes, (address - Attribute.TexCoord) >> 1, 3);
  }

  private bits(start: At, bit: number, mask: number): number {
    return (this.bytes[start + (bit >> 3)] >> (bit & 7)) & mask;
  }
}
