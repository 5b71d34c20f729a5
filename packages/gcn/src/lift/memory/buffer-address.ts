// Where a buffer instruction's access lies, and whether it is in range.
import { possibleBits, type Value } from "@shaderlift/ir";
import { Coherence, Space } from "@shaderlift/ir/opcodes";
import { Field, Opcode } from "../../isa/index.ts";
import { Does } from "../code.ts";
import type { Machine } from "../machine.ts";
import { isBelow } from "../translate/bits.ts";
import { type BufferDescriptor, Layout, MAX_BUFFER_BYTES } from "./buffer-descriptor.ts";
import { offsetAddress, Place } from "./place.ts";
import { placeInFile } from "./program-counter.ts";

/** The offset within a record, or within a buffer that has none. */
export function recordOffset(t: Machine): Value {
  const { b, i } = t;
  const constant = b.int(i.field(Field.BufferOffset));
  return i.field(Field.Offen) ? b.iadd(t.word(i.src0 + i.field(Field.Idxen)), constant) : constant;
}

export function locate(t: Machine, descriptor: BufferDescriptor): Place {
  const { b, i } = t;
  const { words } = descriptor;
  const coherence = i.glc ? Coherence.Volatile : Coherence.Cached;
  const offset = recordOffset(t);
  const scalarOffset = t.word(i.src2);
  if (i.field(Field.Addr64)) {
    const loads = i.opcode === Opcode.BufferLoad || i.opcode === Opcode.BufferLoadFormat;
    const inFile = loads && placeInFile(t, b.iadd(b.iadd(words[0], t.word(i.src0)), b.iadd(scalarOffset, offset)));
    if (inFile) return inFile;
    const start = offsetAddress(
      b,
      words[0],
      b.and(words[1], b.int(Layout.BaseHigh)),
      t.word(i.src0),
      t.word(i.src0 + 1),
    );
    const address = b.iadd(
      b.iadd(start, b.pack(scalarOffset, b.zero)),
      b.pack(b.int(i.field(Field.BufferOffset)), b.zero),
    );
    return new Place(t, Space.Global | coherence, address, 0, b.true);
  }
  const index = i.field(Field.Idxen) ? t.word(i.src0) : b.zero;
  const { stride } = descriptor;
  if (descriptor.isPlain && descriptor.isTraced && b.isConstant(stride)) {
    if (stride === b.zero) return inBinding(t, descriptor, coherence, b.iadd(offset, scalarOffset));
    const fits = !i.field(Field.Idxen) || possibleBits(b, offset) >>> 0 < b.word(stride);
    if (scalarOffset === b.zero && fits) {
      // The binding ends with the last record, so its own check is the guest's, once the product cannot wrap around.
      const most = Math.floor(MAX_BUFFER_BYTES / b.word(stride));
      const capped = possibleBits(b, index) >>> 0 <= most ? index : b.imin(index, b.int(most));
      return inBinding(t, descriptor, coherence, b.iadd(b.imul(capped, stride), offset));
    }
  }
  const isScratch = t.scratchBytes > 0 && descriptor.swizzled === b.true && descriptor.addsLane === b.true;
  if (isScratch && !i.field(Field.Idxen)) {
    // A scalar offset counts the bytes of a whole wave.
    return new Place(t, Space.Local, b.iadd(offset, b.shr(scalarOffset, b.int(6))), 0, b.true);
  }
  return checked(t, descriptor, coherence, index, offset, scalarOffset);
}

function inBinding(t: Machine, descriptor: BufferDescriptor, coherence: Coherence, offset: Value): Place {
  const { slack } = descriptor;
  if (descriptor.storage < 0) descriptor.storage = descriptor.bindRecords(t.b.word(descriptor.stride), slack) ?? -1;
  return boundPlace(t, descriptor.storage, coherence, offset, slack, t.b.true);
}

function boundPlace(
  t: Machine,
  binding: number,
  coherence: Coherence,
  offset: Value,
  slack: Value,
  inRange: Value,
): Place {
  const { b } = t;
  const address = slack === b.zero ? offset : b.iadd(b.imin(offset, b.int(MAX_BUFFER_BYTES)), slack);
  const constant = !(t.code.does & Does.WriteBuffers) && coherence === Coherence.Cached;
  return new Place(t, Space.Buffer | coherence, address, binding, inRange, constant);
}

/** Any descriptor, with the guest's range check spelled out. */
function checked(
  t: Machine,
  descriptor: BufferDescriptor,
  coherence: Coherence,
  givenIndex: Value,
  offset: Value,
  scalarOffset: Value,
): Place {
  const { b, i } = t;
  const { words, stride, swizzled, addsLane } = descriptor;
  const records = words[2];
  const index = addsLane === b.false ? givenIndex : b.iadd(givenIndex, b.select(addsLane, t.wave.lane(), b.zero));
  const sizes = swizzled === b.false ? b.zero : descriptor.fourthWord(Layout.SwizzleSizes);
  const elementBits = b.iadd(b.bitField(sizes, 19, 2), b.int(1));
  const groupBits = b.iadd(b.bitField(sizes, 21, 2), b.int(3));
  const within = (extra: number): Value => {
    const byte = b.iadd(offset, b.int(extra));
    const linear = b.iadd(b.imul(index, stride), byte);
    if (swizzled === b.false) return linear;
    const inElement = b.bitExtract(byte, b.zero, elementBits);
    const inGroup = b.iadd(b.shl(b.bitExtract(index, b.zero, groupBits), elementBits), inElement);
    const groups = b.iadd(b.imul(b.shr(index, groupBits), stride), b.isub(byte, inElement));
    return b.select(swizzled, b.iadd(b.shl(groups, groupBits), inGroup), linear);
  };
  const isRaw = b.equal(stride, b.zero);
  const rawLimit = b.isub(records, b.imin(scalarOffset, records));
  const indexed = b.or(b.bool(i.field(Field.Idxen) !== 0), addsLane);
  const inRecords = b.and(isBelow(b, index, records), b.or(b.not(indexed), isBelow(b, offset, stride)));
  const inRange = (extra: number): Value => b.select(isRaw, isBelow(b, within(extra), rawLimit), inRecords);

  // Records lie past the scalar offset, and swizzled ones come in whole groups.
  const group = b.select(b.or(isRaw, b.not(swizzled)), b.zero, b.shl(b.int(1), groupBits));
  const size = descriptor.size(stride, b.imax(b.iadd(records, group), records));
  const end = b.imax(b.iadd(size, b.select(isRaw, b.zero, scalarOffset)), size);
  const { slack } = descriptor;
  const binding = descriptor.bind("storage", end, slack);
  const placeAt = (extra: number): Place => {
    if (binding !== undefined)
      return boundPlace(t, binding, coherence, b.iadd(within(extra), scalarOffset), slack, inRange(0));
    const base = offsetAddress(b, words[0], b.and(words[1], b.int(Layout.BaseHigh)), scalarOffset);
    return new Place(t, Space.Global | coherence, b.iadd(base, b.pack(within(extra), b.zero)), 0, inRange(0));
  };
  const place = placeAt(0);
  if (swizzled !== b.false) place.spread = (extra) => placeAt(extra).address;
  if (binding === undefined) place.inRangeAt = inRange;
  return place;
}
