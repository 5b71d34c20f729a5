// The fields that the jobs of all guests share. docs/jobs.md describes them.

import { TOPOLOGIES } from "@shaderlift/interpreter/formats";
import { STAGES } from "@shaderlift/ir";
import * as v from "valibot";
import {
  address,
  anyObject,
  bytes,
  fields,
  flag,
  handle,
  integer,
  list,
  MAX_BYTES,
  oneOf,
  text,
  word,
} from "./fields.ts";

type Triple = [number, number, number];

function triple(min: number, max: number): v.GenericSchema<unknown, Triple> {
  const message = "must be a list of three integers";
  return v.strictTuple([integer(min, max), integer(min, max), integer(min, max)], message);
}

const dispatch = fields({
  groups: triple(0, 65535),
  groupSize: v.optional(triple(1, 1024)),
  sharedBytes: v.optional(integer(0, 2 ** 20)),
});

const draw = v.pipe(
  fields({
    topology: oneOf(TOPOLOGIES),
    vertexCount: integer(0, 2 ** 24),
    instanceCount: v.optional(integer(0, 2 ** 24), 1),
    patchVertices: v.optional(integer(1, 32)),
    width: v.optional(integer(1, 4096)),
    height: v.optional(integer(1, 4096)),
    indices: v.optional(
      fields({ address, bits: v.picklist([16, 32], "must be 16 or 32"), endian: v.optional(integer(0, 3), 0) }),
    ),
    indexOffset: v.optional(word, 0),
  }),
  v.check(({ width, height }) => !width === !height, "needs both width and height, or neither"),
  v.check((given) => given.topology !== "patches" || !!given.patchVertices, "needs patchVertices to draw patches"),
);

const region = v.pipe(
  fields({ address, data: v.optional(bytes), size: v.optional(integer(0, MAX_BYTES)) }),
  v.check(({ data, size }) => data !== undefined || size !== undefined, "needs data or size"),
  v.check(({ data, size }) => (data?.length ?? 0) <= (size ?? MAX_BYTES), "has more data than its size"),
  v.transform(({ address, data = new Uint8Array(), size = data.length }) => ({ address, data, size })),
  v.check(({ address, size }) => address + BigInt(size) <= 2n ** 64n, "runs past the last address"),
);

const OUTPUT_MESSAGE = "must be position, depth, color0 to color7, or varying0 to varying63";
const tolerance = v.optional(v.pipe(v.number("must be a number"), v.minValue(0, "must not be negative")), 0);

const expectation = v.pipe(
  fields({
    memory: v.optional(address),
    image: v.optional(handle),
    output: v.optional(
      v.pipe(text, v.toLowerCase(), v.regex(/^(position|depth|color[0-7]|varying([1-5]?\d|6[0-3]))$/, OUTPUT_MESSAGE)),
    ),
    data: bytes,
    type: oneOf(["u32", "f32", "f64"]),
    abs: tolerance,
    rel: tolerance,
    exact: v.optional(flag, false),
    components: v.optional(v.pipe(text, v.toLowerCase(), v.regex(/^[xyzw]+$/, "must be some of the letters xyzw"))),
    about: v.optional(text),
  }),
  v.check(
    ({ memory, image, output }) => [memory, image, output].filter((target) => target !== undefined).length === 1,
    "needs exactly one of memory, image and output",
  ),
  v.check(
    ({ data, type }) => type === "u32" || data.length % (type === "f64" ? 8 : 4) === 0,
    "has data that is not a whole number of values of its type",
  ),
);

const entries = {
  version: v.optional(v.literal(1, "must be 1, the only version of the job format that this release reads")),
  isa: oneOf(["maxwell", "gcn", "xenos"]),
  /** Each guest checks the fields of its own stages. */
  shaders: fields(Object.fromEntries(STAGES.map((stage) => [stage, v.optional(anyObject)]))),
  dispatch: v.optional(dispatch),
  draw: v.optional(draw),
  memory: v.optional(list(region), []),
  expect: v.optional(list(expectation), []),
  tags: v.optional(list(text), []),
  about: v.optional(text),
  oracle: v.optional(text),
};

/** A job may carry notes of its author's own, but a slip such as `expects` must not turn a check off. */
function isNote(name: string): boolean {
  return !["dis", "dra", "mem", "exp"].includes(name.slice(0, 3).toLowerCase());
}

export const jobSchema = fields(entries, isNote);

/** The fields that every guest's stage has. */
export const stageFields = { file: text, entry: v.optional(text) };

export type JobFields = v.InferOutput<typeof jobSchema>;
/** A job's `dispatch`. */
export type Dispatch = v.InferOutput<typeof dispatch>;
/** A job's `draw`. */
export type Draw = v.InferOutput<typeof draw>;
export type Region = v.InferOutput<typeof region>;
/** An entry of a job's `expect`. */
export type Expectation = v.InferOutput<typeof expectation>;
