import { PROFILE_NAMES, PROFILES, type Profile, STAGES } from "@shaderlift/ir";
import * as v from "valibot";
import { JsonDocument } from "./job/document.ts";
import { fields, flag, integer, list, oneOf, text } from "./job/fields.ts";

const denormals = v.optional(oneOf(["keep", "flush", "selectable", "unknown"]));

const abilities = {
  name: text,
  spirvVersion: oneOf(["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"]),
  subgroupSize: v.picklist([0, 1, 2, 4, 8, 16, 32, 64, 128], "must be 0 or a power of two up to 128"),
  subgroupStages: list(oneOf(STAGES)),
  float16: flag,
  float64: flag,
  int64: flag,
  fusedMultiplyAdd: flag,
  exactReciprocals: flag,
  denormals: fields({ f16: denormals, f32: denormals, f64: denormals }),
  floatControls: flag,
  unorderedZeros: flag,
  flushesProducts: flag,
  flushesInGraphics: flag,
  conversionDenormals: oneOf(["keep", "unknown"]),
  foldsFloats: flag,
  losesZeroSigns: flag,
  flushesZeroTests: flag,
  flushesSelects: flag,
  foldsHalves: flag,
  foldsDenormals: flag,
  leakyLoops: flag,
  misreadsNestedExits: flag,
  movesPatchOutputs: flag,
  strayLanes: flag,
  blockingFences: flag,
  narrowStores: flag,
  atomics: list(
    oneOf(["int64", "sharedInt64", "imageInt64", "f32Add", "f32MinMax", "f64Add", "f16x2", "sharedFloat", "wrap"]),
  ),
  robustAccess: flag,
  deviceAddresses: flag,
  demote: flag,
  nonUniformImages: flag,
  constantGatherOffsets: flag,
  maxSharedBytes: integer(0, 2 ** 31),
  maxInvocations: integer(1, 2 ** 31),
  staticUniformity: flag,
  loose: flag,
} satisfies Record<
  Exclude<keyof Profile, "sourceCode" | "floatRoutines" | "writesCompounds" | "defersDiscards">,
  v.GenericSchema
>;

const schema = fields({
  extends: v.optional(oneOf(PROFILE_NAMES), "desktop"),
  ...v.partial(v.object(abilities)).entries,
});

/** Reads a profile from JSON text. What it leaves out comes from the named profile that it `extends`. */
export function parseProfile(source: string): Profile {
  const document = new JsonDocument(source, "profile");
  const { extends: name, ...given } = document.check(schema, document.value);
  const base = PROFILES[name];
  return { ...base, name: "custom", ...given, denormals: { ...base.denormals, ...given.denormals } };
}
