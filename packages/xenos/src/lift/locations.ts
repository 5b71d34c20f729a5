// Direct3D links the interpolators of containers by semantic, and each shader has them in registers of its own choice.
// So a semantic has one location in every shader, and any pair links.
import { ShaderError, type Varying } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { Machine } from "./machine.ts";

const texcoords = (first: number): string[] => Array.from({ length: 8 }, (_, at) => `TEXCOORD${first + at}`);

const COMMON = ["COLOR0", "COLOR1", "NORMAL0", "TANGENT0", "BINORMAL0", "FOG0", "POSITION1", "DEPTH0"];

/** By location. The commonest fit in the 16 that every host has. */
const SEMANTICS = [...texcoords(0), ...COMMON, ...texcoords(8)];
const LOCATIONS = 32;

/** Any other semantic gets one of the remaining locations by its letters. */
function usualLocation(semantic: string): number {
  const listed = SEMANTICS.indexOf(semantic);
  if (listed >= 0) return listed;
  const sum = semantic.split("").reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return SEMANTICS.length + (sum % (LOCATIONS - SEMANTICS.length));
}

/** The first slot of an interpolator, which it names in `declared`. It is -1 for one that a container does not list. */
export function interpolatorSlot(t: Machine, register: number, declared: Record<number, Varying>): number {
  const { interpolators } = t.shader;
  if (!interpolators) return Slot.Generic + 4 * register;
  const name = interpolators.get(register);
  if (name === undefined) return -1;
  const location = t.b.resources.depend(`location of ${name}`, t.state.locations?.[name], usualLocation(name));
  if (!Number.isInteger(location) || location < 0 || location >= LOCATIONS) {
    throw new ShaderError("malformed", `the location of ${name} must be from 0 to ${LOCATIONS - 1}`);
  }
  const slot = Slot.Generic + 4 * location;
  if (declared[slot]) {
    throw new ShaderError("missing-state", `${name} and ${declared[slot].name} share a location, so give one another`);
  }
  declared[slot] = { name };
  return slot;
}
