import { Slot } from "./opcodes.ts";
import type { Program } from "./program/program.ts";
import type { ShaderInfo, Stage, Varying } from "./program/shader.ts";
import { builtinAt } from "./program/slots.ts";
import { type BufferResource, type Dependency, type ImageResource, UNIFORM_BYTES } from "./resources/types.ts";

/** Where a resource is bound: a descriptor set and a binding in it, or for OpenGL an index among its kind. */
export interface BindingPoint {
  readonly set: number;
  readonly index: number;
}

/** A buffer, and where to bind it. */
export interface BufferBinding extends BindingPoint {
  readonly resource: BufferResource;
  readonly written: boolean;
  /** The host binds at least this much, with zeros after the guest's data. It is 0 for a storage buffer. */
  readonly minBytes: number;
  /** GLASM only: the buffer is not bound. Local parameter `index` holds its address, low word first, then its size. */
  readonly pointer?: boolean;
}

/** An image, and where to bind it. */
export interface ImageBinding extends BindingPoint {
  readonly resource: ImageResource;
  readonly read: boolean;
  readonly written: boolean;
}

/** A location that the shader reads or writes. It is declared as a vector of four. */
export interface InterfaceVariable {
  readonly location: number;
  readonly patch: boolean;
  /** One bit for each component that is used. */
  readonly components: number;
  readonly declared: Varying;
}

/** The inputs that a stage reads, or the outputs that it writes. */
export interface StageInterface {
  readonly builtins: readonly string[];
  readonly locations: readonly InterfaceVariable[];
}

/** All that a host needs to run an emitted shader. It is plain data, so it can be stored as JSON. */
export interface Reflection {
  readonly version: 1;
  readonly shader: Readonly<ShaderInfo>;
  /** In the order of the program's buffers and images. */
  readonly buffers: readonly BufferBinding[];
  readonly images: readonly ImageBinding[];
  readonly inputs: StageInterface;
  readonly outputs: StageInterface;
  /** The guest state that was compiled in. */
  readonly dependencies: readonly Dependency[];
  /** The capabilities and extensions that the output needs, by the target's own names. */
  readonly requires: readonly string[];
}

/** For each word or line of an output: the byte offsets of the guest instructions that it came from, ascending. */
export type GuestAddresses = readonly (readonly number[])[];

/** Stages of one pipeline never share a set, so each can be compiled alone. */
export const STAGE_SETS: Readonly<Record<Stage, number>> = {
  compute: 0,
  vertex: 0,
  fragment: 1,
  geometry: 2,
  tessControl: 3,
  tessEval: 4,
};

/** Chooses the binding index of each resource in turn, buffers first. */
export type BindingNumbering = (resource: BufferResource | ImageResource) => number;

/** Describes a lowered program. An emitter adds to `requires` as it goes. By default, indices count up from 0. */
export function reflect(program: Program, requires: readonly string[], numbering?: BindingNumbering): Reflection {
  const { info, uses } = program;
  const set = STAGE_SETS[info.stage];
  return {
    version: 1,
    shader: info,
    buffers: uses.buffers.map((resource, index) => {
      const { written, extent } = uses.bufferUsage[index];
      const minBytes = resource.binding === "uniform" ? uniformBytes(resource, extent) : 0;
      return { set, index: numbering ? numbering(resource) : index, resource, written, minBytes };
    }),
    images: uses.images.map((resource, index) => {
      const { read, written } = uses.imageUsage[index];
      return { set, index: numbering ? numbering(resource) : uses.buffers.length + index, resource, read, written };
    }),
    inputs: describeInterface(uses.inputSlots, info.inputs),
    outputs: describeInterface(uses.outputSlots, info.outputs),
    dependencies: program.dependencies,
    requires,
  };
}

/** The size that a uniform buffer is declared with: whole vectors of four words. */
function uniformBytes(resource: BufferResource, extent: number): number {
  return (Math.max(Math.min(extent, resource.maxBytes ?? UNIFORM_BYTES), 1) + 15) & ~15;
}

const SMOOTH_FLOAT: Varying = {};

function describeInterface(slots: readonly number[], declared: Readonly<Record<number, Varying>>): StageInterface {
  const builtins: string[] = [];
  const locations: InterfaceVariable[] = [];
  for (let at = 0; at < slots.length; ) {
    const builtin = builtinAt(slots[at]);
    const first = builtin ? builtin.slot : slots[at] & ~3;
    const end = first + (builtin ? builtin.count : 4);
    let components = 0;
    while (at < slots.length && slots[at] < end) components |= 1 << (slots[at++] - first);
    if (builtin) builtins.push(builtin.name);
    else {
      const patch = first >= Slot.Patch;
      const location = (first - (patch ? Slot.Patch : Slot.Generic)) >> 2;
      locations.push({ location, patch, components, declared: declared[first] ?? SMOOTH_FLOAT });
    }
  }
  return { builtins, locations };
}
