import { type GcnRegisters, type GcnShader, type GcnState, gcnGuestState, liftGcn, readGcn } from "@shaderlift/gcn";
import * as v from "valibot";
import { address, anyObject, fields, list, oneOf, word } from "../job/fields.ts";
import { type Dispatch, stageFields } from "../job/schema.ts";
import { GuestMemory } from "../run/memory.ts";
import { imageView, samplerOf } from "./gcn-descriptors.ts";
import { GcnImages } from "./gcn-images.ts";
import { type Guest, type GuestRun, type GuestShader, pickShader, type StageSource } from "./guest.ts";

const schema = fields({
  ...stageFields,
  hardwareStage: v.optional(oneOf(["cs", "ls", "hs", "es", "gs", "vs", "ps"])),
  address: v.optional(address),
  userData: v.optional(v.pipe(list(word), v.maxLength(16, "must hold at most 16 words")), []),
  registers: v.optional(v.pipe(anyObject, v.record(v.pipe(v.string(), v.toUpperCase()), word)), {}),
});

export const GCN: Guest = { negativeY: "first-row", frontFace: "clockwise", load };

/** The stages of a run share their images. */
const imagesByRun = new WeakMap<GuestRun, GcnImages>();

async function load(source: StageSource): Promise<GuestShader> {
  const { stage, job } = source;
  const given = source.fields(schema);
  const file = await source.readFile("file", given.file);
  const read = (): GcnShader =>
    pickShader(readGcn(file, { stage, hardwareStage: given.hardwareStage }), stage, given.entry);
  const stateIn = (memory: GuestMemory, shader: GcnShader): GcnState => ({
    userData: given.userData,
    address: given.address,
    registers: job.dispatch ? withDispatch(given.registers, shader, job.dispatch) : given.registers,
    memoryWord: (at) => memory.word(at),
  });
  let initialMemory: GuestMemory | undefined;
  return {
    file: given.file,
    bytes: file,
    lift(options) {
      const shader = read();
      initialMemory ??= new GuestMemory(job.memory);
      return liftGcn(shader, stateIn(initialMemory, shader), options);
    },
    start(run) {
      const images = imagesByRun.get(run) ?? new GcnImages(run.memory);
      imagesByRun.set(run, images);
      return {
        state: gcnGuestState(stateIn(run.memory, read())),
        image(resource, words) {
          const view = imageView(words.image, resource);
          const sampler = words.sampler && samplerOf(words.sampler, resource);
          return view && { texture: images.texture(view, resource.binding === "storage"), sampler };
        },
        finish: () => images.writeBack(),
      };
    },
  };
}

/** The field of `COMPUTE_PGM_RSRC2` that holds the size of LDS. */
enum LdsSize {
  Shift = 15,
  Most = 0x1ff,
  UnitBytes = 512,
}

/** Sets the registers that a driver would for a dispatch. */
function withDispatch(given: GcnRegisters, shader: GcnShader, { groupSize, sharedBytes = 0 }: Dispatch): GcnRegisters {
  const registers = { ...given };
  groupSize?.forEach((size, axis) => {
    registers[`COMPUTE_NUM_THREAD_${"XYZ"[axis]}`] = size;
  });
  const resources = given.COMPUTE_PGM_RSRC2 ?? shader.registers.COMPUTE_PGM_RSRC2;
  const units = Math.min(Math.ceil(sharedBytes / LdsSize.UnitBytes), LdsSize.Most);
  if (resources !== undefined && units > ((resources >> LdsSize.Shift) & LdsSize.Most)) {
    registers.COMPUTE_PGM_RSRC2 = ((resources & ~(LdsSize.Most << LdsSize.Shift)) | (units << LdsSize.Shift)) >>> 0;
  }
  return registers;
}
