import * as v from "valibot";
import { bytes, fields, integer, list, oneOf, text } from "./fields.ts";

const filter = oneOf(["nearest", "linear"]);

const sampler = fields({
  filter,
  mipFilter: v.optional(filter, "nearest"),
  wrap: oneOf(["clamp", "repeat", "mirror"]),
  compare: v.optional(oneOf(["less-equal"])),
});

export const textureSchema = fields({
  type: oneOf(["1d", "1d-array", "2d", "2d-array", "3d", "cube", "cube-array", "buffer"]),
  format: text,
  width: integer(1, 2 ** 27),
  height: v.optional(integer(1, 16384), 1),
  depth: v.optional(integer(1, 2048), 1),
  levels: list(bytes),
  sampler: v.optional(sampler),
});

export type Texture = v.InferOutput<typeof textureSchema>;
export type Sampler = v.InferOutput<typeof sampler>;
