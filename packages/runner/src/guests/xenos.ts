import type { BoundImage, Filter } from "@shaderlift/interpreter";
import type { ImageResource } from "@shaderlift/ir";
import {
  ELEMENT_TYPES,
  type ElementType,
  liftXenos,
  REGISTER_NAMES,
  readXenos,
  type XenosState,
  xenosGuestState,
  xenosPatchStages,
} from "@shaderlift/xenos";
import * as v from "valibot";
import { bytes, fields, integer, list, numbered, oneOf, text, word } from "../job/fields.ts";
import { stageFields } from "../job/schema.ts";
import { imageSchema, type JobImage } from "../job/texture.ts";
import type { DescriptorWords } from "../run/workload.ts";
import { type Guest, type GuestShader, guestState, pickShader, type StageSource } from "./guest.ts";

const element = fields({
  semantic: text,
  type: oneOf(Object.keys(ELEMENT_TYPES) as ElementType[]),
  stream: v.optional(integer(0, 95)),
  offset: integer(0, 1020),
  stride: integer(0, 1020),
});

const schema = fields({
  ...stageFields,
  floatConstants: v.optional(bytes),
  boolConstants: v.optional(bytes),
  loopConstants: v.optional(bytes),
  fetchConstants: v.optional(bytes),
  clipPlanes: v.optional(bytes),
  registers: v.optional(fields(Object.fromEntries(REGISTER_NAMES.map((name) => [name, v.optional(word)])))),
  indexEndian: v.optional(integer(0, 3)),
  patches: v.optional(fields({ domain: oneOf(["triangles", "quads"]), indices: oneOf(["control-points", "patch"]) })),
  vertexDeclaration: v.optional(list(element)),
  edgeFlagLocation: v.optional(integer(16, 31)),
  paramGen: v.optional(integer(0, 63)),
  interpolatorCount: v.optional(integer(0, 16)),
  attributes: v.optional(numbered(31, bytes), {}),
  textures: v.optional(numbered(31, imageSchema), {}),
});

export const XENOS: Guest = { negativeY: "last-row", frontFace: "clockwise", impliesPatchStages: true, load };

async function load(source: StageSource): Promise<GuestShader> {
  const { file: path, entry, attributes, textures, ...given } = source.fields(schema);
  const isEvaluation = source.stage === "tessEval";
  if (isEvaluation !== (given.patches !== undefined)) {
    throw source.mistake(["patches"], "must be given for a tessEval shader, and only then");
  }
  const stage = isEvaluation ? "vertex" : source.stage;
  const file = await source.readFile("file", path);
  const topology = source.job.draw?.topology ?? "triangles";
  const primitive = topology === "points" ? topology : topology.startsWith("line") ? "lines" : "triangles";
  const state: XenosState = { ...given, primitive };
  const shader: GuestShader = {
    file: path,
    bytes: file,
    lift: (options) => liftXenos(pickShader(readXenos(file, { stage }), stage, entry), state, options),
    start: ({ memory }) => ({
      state: guestState(xenosGuestState(state), memory),
      attributes,
      image: (resource, words) => bind(resource, words, textures.get(words.image[0])),
    }),
  };
  if (!isEvaluation) return shader;
  const before = ["vertex", "tessControl"] as const;
  return {
    ...shader,
    implied: before.map((implied) => ({ ...shader, stage: implied, lift: () => xenosPatchStages(state)[implied] })),
  };
}

enum SamplerWord {
  /** A descriptor starts with the constant's number, so this is its word 3. */
  Filters = 4,
}

const FILTERS: readonly Filter[] = ["nearest", "linear"];
const BASE_MAP = 2;

/** The job gives the texels and the wrapping. The filters are the constant's, with an instruction's overrides. */
function bind({ dimension, arrayed }: ImageResource, words: DescriptorWords, given?: JobImage): BoundImage | undefined {
  const type = given?.type === "1d" ? "2d" : given?.type;
  // A 2D fetch from a stack reads its first layer.
  if (!given || (arrayed ? type !== "2d-array" : type?.replace("-array", "") !== dimension)) return undefined;
  const filters = words.sampler?.[SamplerWord.Filters] ?? 0;
  const mip = (filters >> 23) & 3;
  return {
    texture: given.type === "1d" ? { ...given.texture, dimension: "2d" } : given.texture,
    sampler: {
      wrap: ["clamp", "clamp", "clamp"],
      ...given.sampler,
      magFilter: FILTERS[(filters >> 19) & 1],
      minFilter: FILTERS[(filters >> 21) & 1],
      mipFilter: FILTERS[mip & 1],
      // Above 0, a host can still tell minification from magnification.
      ...(mip === BASE_MAP && { maxLod: 0.25 }),
    },
  };
}
