import { formName, isWide, NONE, ShaderError, type Value } from "@shaderlift/ir";
import { Channel, ImageOperand, Mask, Op, TexelElement } from "@shaderlift/ir/opcodes";
import { Filterer, Lookup } from "../images/filter.ts";
import type { Texel } from "../images/texel.ts";
import type { BoundImage } from "../images/texture.ts";
import { ImageView, type Level } from "../images/view.ts";
import { bound, type Machine } from "../machine/machine.ts";
import { runsOf } from "../machine/registers.ts";
import type { Step, Wave } from "../machine/wave.ts";
import { readerOf, writerOf } from "./arithmetic.ts";
import { atomicUpdate } from "./atomics.ts";

/** Runs an image op in one lane, whose results start as zeros. */
type LaneOp = (wave: Wave, lane: number) => void;

const texel: Texel = new Float64Array(4);
const lookup = new Lookup();

export function imageStep(machine: Machine, value: Value): Step {
  const { program, layout, bindings } = machine;
  const instruction = new ImageInstruction(machine, value);
  const index = program.immediate(value);
  const elements = bound(bindings.images?.[index], `image ${index}`);
  const prepared: (LaneOp | undefined)[] = [];
  const to = layout.at[value];
  const results = runsOf(program.type(value));
  return (wave) => {
    for (let position = 0; position < wave.count; position++) {
      const lane = wave.lanes[position];
      for (let at = 0; at < results; at++)
        wave.words[to + at * layout.stride + lane] = at === TexelElement.Resident ? 1 : 0;
      const element = instruction.integer(wave, lane, ImageOperand.Element);
      const image = elements[element];
      if (!image) continue;
      prepared[element] ??= instruction.prepare(image);
      prepared[element](wave, lane);
    }
  };
}

class ImageInstruction {
  /** Where each operand lies. One that is absent reads as zero. */
  private readonly operands: number[];
  private readonly to: number;
  private readonly stride: number;

  constructor(
    private readonly machine: Machine,
    private readonly value: Value,
  ) {
    const { program, layout } = machine;
    this.operands = Array.from({ length: ImageOperand.Count }, (_, at) => layout.at[program.listed(value, at)]);
    this.to = layout.at[value];
    this.stride = layout.stride;
  }

  integer({ words }: Wave, lane: number, operand: ImageOperand): number {
    return words[this.operands[operand] + lane];
  }

  private float({ floats }: Wave, lane: number, operand: ImageOperand): number {
    return floats[this.operands[operand] + lane];
  }

  private has(operand: ImageOperand): boolean {
    return this.machine.program.listed(this.value, operand) !== NONE;
  }

  prepare(image: BoundImage): LaneOp {
    const { program } = this.machine;
    const resource = program.uses.images[program.immediate(this.value)];
    const view = new ImageView(resource, image.texture);
    switch (program.op(this.value)) {
      case Op.Fetch:
      case Op.ImageLoad:
        return this.atTexel(view, (wave, lane, level, x, y, z, sample) => {
          if (view.read(level, x, y, z, texel, sample)) this.giveTexel(wave, lane, view);
        });
      case Op.ImageStore:
        return this.store(view);
      case Op.ImageAtomic:
        return this.atomic(view);
      case Op.ImageSize:
        return (wave, lane) => {
          const { size } = view.levels[0];
          for (let axis = 0; axis < view.axes; axis++) this.give(wave.words, lane, axis, size[axis]);
          if (resource.arrayed) this.give(wave.words, lane, view.axes, view.layers);
        };
      case Op.ImageLevels:
        return (wave, lane) => this.give(wave.words, lane, 0, view.levels.length);
      case Op.ImageSamples:
        return (wave, lane) => this.give(wave.words, lane, 0, view.samples);
      default:
        return this.filter(view, image);
    }
  }

  private give(registers: Int32Array | Float32Array, lane: number, element: number, result: number): void {
    registers[this.to + element * this.stride + lane] = result;
  }

  /** The format decides what the bits mean, as on the guests, whatever the shader declares. */
  private giveTexel(wave: Wave, lane: number, view: ImageView): void {
    const registers = view.format.kind === "float" ? wave.floats : wave.words;
    for (let channel = 0; channel < 4; channel++) this.give(registers, lane, channel, view.channel(texel, channel));
  }

  private refuse(what: string): ShaderError {
    const reason = `\`${formName(this.machine.program.form(this.value))}\` ${what}`;
    return new ShaderError("unsupported", reason, this.machine.siteOf(this.value));
  }

  private filter(view: ImageView, { sampler }: BoundImage): LaneOp {
    const { program } = this.machine;
    const op = program.op(this.value);
    const compares = this.has(ImageOperand.Reference);
    const name = `the sampler of image ${program.immediate(this.value)}`;
    const filterer = new Filterer(view, bound(sampler, name));
    if (compares && !sampler?.compare) throw this.refuse("has a reference, and its sampler does not compare");
    const channel = (program.form(this.value) & Mask.Channel) / Channel.G;
    const readLookup = this.lookupReader();
    return (wave, lane) => {
      readLookup(wave, lane);
      if (op === Op.Gather) filterer.gather(lookup, channel, texel);
      else if (op === Op.ImageLod) filterer.queryLod(lookup, texel);
      else filterer.sample(lookup, texel);
      if (op === Op.Sample && !compares) this.giveTexel(wave, lane, view);
      else {
        const registers = op === Op.Gather && !compares && view.format.kind !== "float" ? wave.words : wave.floats;
        const count = op === Op.Gather ? 4 : op === Op.ImageLod ? 2 : 1;
        for (let element = 0; element < count; element++) this.give(registers, lane, element, texel[element]);
      }
    };
  }

  private lookupReader(): LaneOp {
    const hasLod = this.has(ImageOperand.Lod);
    const hasReference = this.has(ImageOperand.Reference);
    const fromQuad = !this.has(ImageOperand.GradientX) && this.machine.program.info.stage === "fragment";
    return (wave, lane) => {
      const quad = lane & ~3;
      for (let axis = 0; axis < 3; axis++) {
        const coordinate = ImageOperand.X + axis;
        lookup.position[axis] = this.float(wave, lane, coordinate);
        lookup.offset[axis] = this.integer(wave, lane, ImageOperand.OffsetX + axis);
        for (let side = 0; side < 2 && !hasLod; side++) {
          lookup.gradients[side][axis] = fromQuad
            ? this.float(wave, quad + 1 + side, coordinate) - this.float(wave, quad, coordinate)
            : this.float(wave, lane, ImageOperand.GradientX + 3 * side + axis);
        }
      }
      lookup.layer = this.float(wave, lane, ImageOperand.Layer);
      lookup.lod = hasLod ? this.float(wave, lane, ImageOperand.Lod) : undefined;
      lookup.bias = this.float(wave, lane, ImageOperand.Bias);
      lookup.minLod = this.float(wave, lane, ImageOperand.MinLod);
      lookup.reference = hasReference ? this.float(wave, lane, ImageOperand.Reference) : undefined;
    };
  }

  /** Calls `act` with a lane's integer coordinates, if its level exists. In a cube, z is the face. */
  private atTexel(
    view: ImageView,
    act: (wave: Wave, lane: number, level: Level, x: number, y: number, z: number, sample: number) => void,
  ): LaneOp {
    const layerStep = view.resource.dimension === "cube" ? 6 : 1;
    const moved = (wave: Wave, lane: number, axis: number): number =>
      (this.integer(wave, lane, ImageOperand.X + axis) + this.integer(wave, lane, ImageOperand.OffsetX + axis)) | 0;
    return (wave, lane) => {
      const level = view.levels[this.integer(wave, lane, ImageOperand.Lod)];
      const z = moved(wave, lane, 2) + layerStep * this.integer(wave, lane, ImageOperand.Layer);
      const sample = this.integer(wave, lane, ImageOperand.Sample);
      if (level) act(wave, lane, level, moved(wave, lane, 0), moved(wave, lane, 1), z, sample);
    };
  }

  /** Calls `act` with the bytes of a lane's texel, if it is in bounds and the lane may write. */
  private writing(view: ImageView, act: (wave: Wave, lane: number, bytes: DataView, offset: number) => void): LaneOp {
    return this.atTexel(view, (wave, lane, level, x, y, z, sample) => {
      const offset = view.offsetOf(level, x, y, z, sample);
      if (offset >= 0 && !wave.helpers[lane]) act(wave, lane, level.view, offset);
    });
  }

  private store(view: ImageView): LaneOp {
    const { format } = view;
    if (!format.encode) throw this.refuse("cannot write this texel format");
    return this.writing(view, (wave, lane, bytes, offset) => {
      for (let channel = 0; channel < 4; channel++) {
        const word = this.integer(wave, lane, ImageOperand.Data + channel);
        if (format.kind === "float") texel[channel] = this.float(wave, lane, ImageOperand.Data + channel);
        else texel[channel] = format.kind === "uint" ? word >>> 0 : word;
      }
      format.encode?.(bytes, offset, texel);
    });
  }

  private atomic(view: ImageView): LaneOp {
    const { machine, value } = this;
    const { program } = machine;
    const wide = isWide(program.type(value));
    if (view.format.bytes !== (wide ? 8 : 4)) throw this.refuse(`needs texels of ${wide ? 64 : 32} bits`);
    const update = atomicUpdate(program.form(value));
    const [operand, comparand] = [0, 1].map((at) => readerOf(machine, program.listed(value, ImageOperand.Data + at)));
    const write = writerOf(machine, value);
    return this.writing(view, (wave, lane, bytes, offset) => {
      const old = wide ? bytes.getBigUint64(offset, true) : bytes.getInt32(offset, true);
      const updated = update(old, operand(wave, lane), comparand(wave, lane));
      if (wide) bytes.setBigUint64(offset, updated as bigint, true);
      else bytes.setInt32(offset, updated as number, true);
      write(wave, lane, old);
    });
  }
}
