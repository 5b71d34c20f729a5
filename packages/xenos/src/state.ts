import type { GuestState } from "@shaderlift/ir";
import type { VertexDeclaration } from "./declaration.ts";

/** The GPU registers that shaders depend on, with the values that have no effect. Each is a word of the `system` block. */
export const REGISTER_DEFAULTS = {
  VGT_INDX_OFFSET: 0,
  VGT_MIN_VTX_INDX: 0,
  VGT_MAX_VTX_INDX: 0xff_ffff,
  VGT_HOS_CNTL: 0,
  VGT_HOS_MIN_TESS_LEVEL: 0,
  VGT_HOS_MAX_TESS_LEVEL: 0,
  PA_CL_VTE_CNTL: 0x43f,
  PA_CL_CLIP_CNTL: 0,
  PA_SU_POINT_MINMAX: 0xffff_0000,
  RB_COLORCONTROL: 0,
  RB_ALPHA_REF: 0,
  RB_COLOR_INFO: 0,
  RB_COLOR1_INFO: 0,
  RB_COLOR2_INFO: 0,
  RB_COLOR3_INFO: 0,
} as const;

/** A GPU register that shaders depend on. */
export type RegisterName = keyof typeof REGISTER_DEFAULTS;

/** In the order of the `system` block's words. */
export const REGISTER_NAMES = Object.keys(REGISTER_DEFAULTS) as readonly RegisterName[];

/** The byte offset of a register in the `system` block. */
export function registerOffset(name: RegisterName): number {
  return 4 * REGISTER_NAMES.indexOf(name);
}

/** The patches of a tessellated draw, in which the vertex shader runs as the evaluation stage. */
export interface XenosPatches {
  readonly domain: "triangles" | "quads";
  /** Whether the shader gets the index of each control point, or that of the patch. */
  readonly indices: "control-points" | "patch";
}

/** The guest's state at a draw. Bytes hold little-endian words, as an emulator's register file does. */
export interface XenosState {
  /** The stage's own c0 to c255. */
  readonly floatConstants?: Uint8Array;
  /** 8 words. */
  readonly boolConstants?: Uint8Array;
  /** 32 words. */
  readonly loopConstants?: Uint8Array;
  /** 192 words. */
  readonly fetchConstants?: Uint8Array;
  /** The six user clip planes, of four floats each. */
  readonly clipPlanes?: Uint8Array;
  /** One that is left out has no effect. */
  readonly registers?: Readonly<Partial<Record<RegisterName, number>>>;
  /** The endian mode, 0 to 3, of indices that the host did not swap. */
  readonly indexEndian?: number;
  readonly patches?: XenosPatches;
  /** Completes the vertex fetches of a container. Without it, they become host attributes. */
  readonly vertexDeclaration?: VertexDeclaration;
  /** By semantic, such as `COLOR0`: another location for an interpolator of a container. */
  readonly locations?: Readonly<Record<string, number>>;
  /** The location, 16 to 31, whose x gets the edge flag. Hosts have no output of their own for it. */
  readonly edgeFlagLocation?: number;
  /** The register of a pixel shader that gets the pixel's position. */
  readonly paramGen?: number;
  /** What is rasterised, for the signs in that register. */
  readonly primitive?: "triangles" | "lines" | "points";
  /** How many registers of a pixel shader start as interpolators. The others start as zero. */
  readonly interpolatorCount?: number;
  /** A bit for each interpolator that is sampled at the centroid. */
  readonly centroids?: number;
}

/** The state that a program's origins refer to: the blocks `float`, `bool`, `loop`, `fetch`, `planes` and `system`. */
export function xenosGuestState(state: XenosState): GuestState {
  return {
    block(name) {
      switch (name) {
        case "float":
          return state.floatConstants;
        case "bool":
          return state.boolConstants;
        case "loop":
          return state.loopConstants;
        case "fetch":
          return state.fetchConstants;
        case "planes":
          return state.clipPlanes;
        case "system":
          return new Uint8Array(
            Int32Array.from(REGISTER_NAMES, (register) => state.registers?.[register] ?? REGISTER_DEFAULTS[register])
              .buffer,
          );
        default:
          return undefined;
      }
    },
  };
}
