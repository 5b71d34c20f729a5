import { f32Bits, f32Value } from "@shaderlift/ir/numbers";
import { Slot } from "@shaderlift/ir/opcodes";
import { clamp } from "../images/texel.ts";
import type { Machine } from "../machine/machine.ts";
import type { Work } from "../machine/run.ts";
import { type StageIo, Wave } from "../machine/wave.ts";
import { type Quad, RasterPrimitive } from "../raster/setup.ts";
import type { Target } from "./draw-call.ts";
import type { Mesh } from "./primitives.ts";
import { Records } from "./records.ts";

/** Draws a mesh, and gives a record for each pixel. A wave may hold quads of several primitives. */
export function* shadeFragments(machine: Machine, mesh: Mesh, target: Target): Work<Records> {
  const batch = new FragmentBatch(machine, target);
  for (const primitive of mesh.primitives) {
    for (const quad of RasterPrimitive.of(primitive, mesh.vertices, target)?.quads(target) ?? []) {
      if (4 * batch.quads.push(quad) === machine.width) yield* batch.shade();
    }
  }
  if (batch.quads.length > 0) yield* batch.shade();
  return batch.pixels;
}

class FragmentBatch implements StageIo {
  readonly quads: Quad[] = [];
  readonly pixels: Records;
  private readonly wave: Wave;
  private readonly outputs: Records;
  private readonly colorSlots: readonly number[];

  constructor(
    private readonly machine: Machine,
    private readonly target: Target,
  ) {
    const { outputSlots } = machine.program.uses;
    this.colorSlots = outputSlots.filter((slot) => slot >= Slot.Generic);
    this.pixels = new Records([Slot.Depth, ...this.colorSlots], target.width * target.height);
    this.outputs = new Records(outputSlots, machine.width);
    this.wave = new Wave(machine, this);
  }

  *shade(): Work<void> {
    const { wave, quads } = this;
    const lanes = 4 * quads.length;
    this.outputs.clear();
    wave.begin(lanes);
    for (let lane = 0; lane < lanes; lane++) wave.helpers[lane] = 1 - this.coverage(lane);
    yield [wave];
    for (let lane = 0; lane < lanes; lane++) if (!wave.helpers[lane]) this.commit(lane);
    quads.length = 0;
  }

  input(lane: number, slot: number): number {
    if (slot === Slot.HelperInvocation) return 1 - this.coverage(lane);
    return slot === Slot.SampleMask ? this.coverage(lane) : this.interpolate(lane, slot, 0, 0);
  }

  interpolate(lane: number, slot: number, offsetX: number, offsetY: number): number {
    const { primitive, x, y } = this.quads[lane >> 2];
    const declared = this.machine.program.info.inputs[slot & ~3];
    return primitive.input(slot, x + (lane & 1) + 0.5 + offsetX, y + ((lane >> 1) & 1) + 0.5 + offsetY, declared);
  }

  output(lane: number, slot: number, word: number): void {
    this.outputs.set(lane, slot, word);
  }

  readOutput(lane: number, slot: number): number {
    return this.outputs.get(lane, slot);
  }

  private coverage(lane: number): number {
    return (this.quads[lane >> 2].coverage >> (lane & 3)) & 1;
  }

  private commit(lane: number): void {
    const { outputs, pixels } = this;
    if (outputs.has(Slot.SampleMask) && !(outputs.get(lane, Slot.SampleMask) & 1)) return;
    const { x, y } = this.quads[lane >> 2];
    const pixel = (y + ((lane >> 1) & 1)) * this.target.width + x + (lane & 1);
    const replacesDepth = outputs.has(Slot.Depth) && !this.machine.program.info.earlyFragmentTests;
    const depth = replacesDepth ? outputs.get(lane, Slot.Depth) : this.input(lane, Slot.FragCoord + 2);
    pixels.set(pixel, Slot.Depth, f32Bits(clamp(f32Value(depth), 0, 1)));
    for (const slot of this.colorSlots) pixels.set(pixel, slot, outputs.get(lane, slot));
  }
}
