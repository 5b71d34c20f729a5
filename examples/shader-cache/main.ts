// An emulator's shader cache: guest state comes through callbacks, the recorded answers choose a variant, and
// reflection says what to bind.
import { evaluateOrigin, type GuestState, type Origin, PROFILES, type Reflection } from "@shaderlift/ir";
import {
  assembleMaxwell,
  type MaxwellState,
  maxwellGuestState,
  readMaxwell,
  type TextureState,
} from "@shaderlift/maxwell";
import { Variants } from "./cache.ts";

/** Copies texels to a storage buffer. Nothing in the code says whether they are floats or integers. */
const CODE = assembleMaxwell(`
  S2R R0, SR_TID.X
  TLD.LZ R4, R0, 0x8, 1D, 0x1
  ISCADD R2.CC, R0, c[0x0][0x310], 0x2
  IADD.X R3, RZ, c[0x0][0x314]
  STG.E [R2], R4
  EXIT
`);

const TEXTURES = new Map<number, TextureState>([
  [1, { type: "1d", format: "rgba8unorm" }],
  [2, { type: "1d", format: "r32float" }],
  [3, { type: "1d", format: "r32uint" }],
]);

/** The emulated GPU at one dispatch. */
function gpuState(textureHandle: number, bufferAddress: number): MaxwellState {
  const words = new Map([
    ["0:784", bufferAddress],
    ["0:792", 256],
    ["2:32", textureHandle],
  ]);
  return {
    groupSize: [64, 1, 1],
    constantWord: (bank, offset) => words.get(`${bank}:${offset}`) ?? 0,
    texture: (handle) => TEXTURES.get(handle),
  };
}

/** Stands for writing descriptor sets. It reads no guest code, and would serve any guest. */
function bind({ buffers, images }: Reflection, guest: GuestState): void {
  const word = (origin: Origin): number => (evaluateOrigin(origin, guest) ?? 0) >>> 0;
  for (const { index, resource } of buffers) {
    const { source } = resource;
    if (source.kind === "state") console.log(`  ${index}: constant buffer ${source.block}`);
    else if (source.kind === "memory") {
      const address = (BigInt(word(source.high)) << 32n) | BigInt(word(source.low));
      console.log(`  ${index}: ${word(source.size)} bytes at 0x${address.toString(16)}`);
    } else throw new Error(`this emulator cannot bind a ${source.kind} buffer`);
  }
  for (const { index, resource } of images) {
    console.log(`  ${index}: ${resource.kind} texture ${resource.elements.map(({ image }) => word(image[0])).join()}`);
  }
}

const [shader] = readMaxwell(CODE, { stage: "compute" });
const variants = new Variants(shader, PROFILES.desktop);

for (const state of [gpuState(1, 0x1000), gpuState(2, 0x2000), gpuState(3, 0x2000), gpuState(1, 0x3000)]) {
  const before = variants.count;
  const { reflection } = variants.get(state);
  console.log(variants.count > before ? "compiled" : "cached");
  bind(reflection, maxwellGuestState(state, shader));
}
