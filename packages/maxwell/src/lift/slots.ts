// Which slot of the IR each attribute address stands for.
import { Slot } from "@shaderlift/ir/opcodes";
import { Attribute } from "../header.ts";

export const NO_SLOT = -1;

/** Byte addresses among a patch's attributes. */
export enum PatchAttribute {
  Inner = 0x10,
  Unused = 0x18,
  Generic = 0x20,
  End = 0x200,
}

/** The attributes of fixed-function pipelines take the last generic locations. */
enum LegacyLocation {
  Fog = 17,
  TexCoord = 18,
  Color = 28,
}

export function isGeneric(address: number): boolean {
  return address >= Attribute.Generic && address < Attribute.Color;
}

export function isDistance(address: number): boolean {
  return address >= Attribute.ClipDistance && address < Attribute.PointCoord;
}

function inLocation(location: number, byteOffset: number): number {
  return Slot.Generic + 4 * location + (byteOffset >> 2);
}

/** The generic attribute whose slot a fixed-function one takes. */
export function displacedBy(slot: number): number {
  return Attribute.Generic + 4 * (slot - Slot.Generic);
}

/** `cullMask` has a bit for each of the eight distances that culls, not clips. */
export function attributeSlot(address: number, cullMask: number): number {
  if (isGeneric(address)) return inLocation(0, address - Attribute.Generic);
  if (isDistance(address)) return distanceSlot((address - Attribute.ClipDistance) >> 2, cullMask);
  if (address >= Attribute.Position && address < Attribute.Generic)
    return Slot.Position + ((address - Attribute.Position) >> 2);
  if (address >= Attribute.Color && address < Attribute.ClipDistance)
    return inLocation(LegacyLocation.Color, address - Attribute.Color);
  if (address >= Attribute.TexCoord && address < Attribute.ViewportMask) {
    return inLocation(LegacyLocation.TexCoord, address - Attribute.TexCoord);
  }
  switch (address) {
    case Attribute.PrimitiveId:
      return Slot.PrimitiveId;
    case Attribute.Layer:
      return Slot.Layer;
    case Attribute.ViewportIndex:
      return Slot.ViewportIndex;
    case Attribute.PointSize:
      return Slot.PointSize;
    case Attribute.Fog:
      return inLocation(LegacyLocation.Fog, 0);
    case Attribute.ViewportMask:
      return Slot.ViewportMask;
    default:
      return NO_SLOT;
  }
}

function distanceSlot(index: number, cullMask: number): number {
  const culls = (cullMask >> index) & 1;
  let rank = 0;
  for (let lower = 0; lower < index; lower++) if (((cullMask >> lower) & 1) === culls) rank++;
  return (culls ? Slot.CullDistance : Slot.ClipDistance) + rank;
}

export function patchSlot(address: number): number {
  if (address < 0 || address >= PatchAttribute.End) return NO_SLOT;
  if (address < PatchAttribute.Inner) return Slot.TessOuter + (address >> 2);
  if (address < PatchAttribute.Unused) return Slot.TessInner + ((address - PatchAttribute.Inner) >> 2);
  return address < PatchAttribute.Generic ? NO_SLOT : Slot.Patch + ((address - PatchAttribute.Generic) >> 2);
}
