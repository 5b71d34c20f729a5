import type { Builder, Value } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { XenosState } from "../state.ts";
import type { Constants } from "./constants.ts";
import { flipOf, swapBytes } from "./memory.ts";

const INDEX_MASK = 0xff_ffff;

/** The host's vertex index, in the byte order that the guest reads it in. */
export function swappedIndex(b: Builder, state: XenosState): Value {
  const index = b.input(Slot.VertexIndex);
  const endian = b.resources.depend("indexEndian", state.indexEndian, 0) & 3;
  return endian === 0 ? index : swapBytes(b, index, flipOf(b, b.int(endian)));
}

/** An index as the float that a shader starts with: offset, cut to 24 bits and clamped. */
export function indexAsFloat(b: Builder, state: XenosState, constants: Constants, index: Value): Value {
  const { VGT_INDX_OFFSET, VGT_MIN_VTX_INDX, VGT_MAX_VTX_INDX } = state.registers ?? {};
  const isGiven = (VGT_INDX_OFFSET ?? VGT_MIN_VTX_INDX ?? VGT_MAX_VTX_INDX) !== undefined;
  b.resources.depend<string>("indexRegisters", isGiven ? "read" : undefined, "unused");
  const mask = b.int(INDEX_MASK);
  if (!isGiven) return b.intToFloat(b.and(index, mask));
  const moved = b.and(b.iadd(index, constants.register("VGT_INDX_OFFSET")), mask);
  const raised = b.imax(moved, b.and(constants.register("VGT_MIN_VTX_INDX"), mask));
  return b.intToFloat(b.imin(raised, b.and(constants.register("VGT_MAX_VTX_INDX"), mask)));
}
