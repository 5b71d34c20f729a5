// The JSON in the header of IR text.
import * as v from "valibot";
import { Slot } from "../opcodes.ts";
import { STAGES } from "../program/shader.ts";
import type { Origin } from "../resources/types.ts";
import { UNIFORM_BYTES } from "../resources/types.ts";

const between = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const word = between(-(2 ** 31), 2 ** 32 - 1);
const size = between(0, 2 ** 31 - 1);
const name = v.optional(v.string());
const flag = v.optional(v.boolean());
const kind = v.picklist(["float", "uint", "sint"]);
const groupAxis = between(1, 1024);

function isOrigin(origin: unknown, depth = 0): boolean {
  if (!Array.isArray(origin)) return Number.isInteger(origin);
  const [head, ...rest] = origin;
  const named = head !== "state" || typeof rest.shift() === "string";
  return (
    typeof head === "string" &&
    named &&
    depth < 256 &&
    rest.length > 0 &&
    rest.every((part) => isOrigin(part, depth + 1))
  );
}

const origin = v.custom<Origin>((given) => isOrigin(given), "Invalid origin");

const varyings = v.record(
  v.pipe(v.string(), v.digits()),
  v.strictObject({
    kind: v.optional(kind),
    interpolation: v.optional(v.picklist(["smooth", "linear", "flat"])),
    sampling: v.optional(v.picklist(["center", "centroid", "sample"])),
    name,
  }),
);

export const shaderSchema = v.strictObject({
  stage: v.picklist(STAGES),
  waveSize: v.exactOptional(v.picklist([32, 64])),
  groupSize: v.exactOptional(v.strictTuple([groupAxis, groupAxis, groupAxis])),
  sharedBytes: v.exactOptional(between(0, 1 << 24)),
  localBytes: v.exactOptional(between(0, 1 << 24)),
  inputs: v.exactOptional(varyings),
  outputs: v.exactOptional(varyings),
  guestInstructions: v.exactOptional(size),
  name,
  boundSlots: v.optional(v.array(v.strictObject({ kind: v.string(), slot: size, origin, name }))),
  geometry: v.optional(
    v.strictObject({
      input: v.picklist(["points", "lines", "lines-adjacency", "triangles", "triangles-adjacency"]),
      output: v.picklist(["points", "line-strip", "triangle-strip"]),
      maxVertices: between(0, 4096),
      invocations: between(1, 255),
    }),
  ),
  patchVertices: v.optional(between(1, 32)),
  tessellation: v.optional(
    v.strictObject({
      domain: v.picklist(["isolines", "triangles", "quads"]),
      spacing: v.picklist(["equal", "fractional-odd", "fractional-even"]),
      output: v.picklist(["points", "lines", "clockwise", "counterclockwise"]),
    }),
  ),
  feedback: v.optional(
    v.array(
      v.strictObject({
        slot: between(0, Slot.Patch - 1),
        buffer: between(0, 3),
        offset: size,
        stride: size,
        stream: between(0, 3),
      }),
    ),
  ),
  earlyFragmentTests: flag,
  perSample: flag,
});

export const bufferSchema = v.pipe(
  v.strictObject({
    binding: v.picklist(["uniform", "storage"]),
    source: v.variant("kind", [
      v.strictObject({ kind: v.literal("state"), block: v.string() }),
      v.strictObject({ kind: v.literal("memory"), low: origin, high: origin, size: origin }),
      v.strictObject({ kind: v.literal("data"), words: v.array(word) }),
      v.strictObject({ kind: v.picklist(["pageTable", "pagePool", "faults"]) }),
      v.strictObject({ kind: v.literal("groupMemory"), bytesPerGroup: size }),
    ]),
    maxBytes: v.optional(size),
    name,
    members: v.optional(v.array(v.strictObject({ name: v.string(), offset: size, bytes: size }))),
  }),
  v.check(
    ({ binding, maxBytes = 0 }) => binding === "storage" || maxBytes <= UNIFORM_BYTES,
    `A uniform buffer holds at most ${UNIFORM_BYTES} bytes`,
  ),
);

export const imageSchema = v.strictObject({
  binding: v.picklist(["sampled", "storage"]),
  dimension: v.picklist(["1d", "2d", "3d", "cube", "buffer"]),
  kind,
  arrayed: flag,
  multisampled: flag,
  compare: flag,
  format: v.optional(v.string()),
  elements: v.pipe(
    v.array(v.strictObject({ image: v.array(origin), sampler: v.optional(v.array(origin)) })),
    v.nonEmpty(),
  ),
  name,
});

export const dependencySchema = v.strictObject({
  query: v.union([v.string(), origin]),
  answer: v.union([v.number(), v.string()]),
  assumed: v.boolean(),
});
