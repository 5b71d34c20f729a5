// The three stages of tessellation share LDS: input control points, then output control points, then patch constants.
// Each word of a control point or of the constants becomes one slot. Every patch is taken to be the first of its group.
import { NONE, type TessellationState, type Value, type Varying } from "@shaderlift/ir";
import { Scope, Slot } from "@shaderlift/ir/opcodes";
import type { TessellationLayout } from "../../state.ts";
import type { Machine } from "../machine.ts";
import { lackState, refuse } from "../refuse.ts";
import { affine } from "./affine.ts";
import { Token, withoutToken } from "./tokens.ts";
import type { Traffic } from "./traffic.ts";

const MAX_WORDS = 128;
const BITS: Varying = { kind: "uint" };
const DOMAINS = ["isolines", "triangles", "quads"] as const;
const SPACINGS = ["equal", undefined, "fractional-odd", "fractional-even"] as const;
const OUTPUTS = ["points", "lines", "clockwise", "counterclockwise"] as const;
const { TessOuter, TessInner } = Slot;
const FACTOR_SLOTS: Readonly<Record<TessellationState["domain"], readonly number[]>> = {
  isolines: [TessOuter + 1, TessOuter],
  triangles: [TessOuter, TessOuter + 1, TessOuter + 2, TessInner],
  quads: [TessOuter, TessOuter + 1, TessOuter + 2, TessOuter + 3, TessInner, TessInner + 1],
};
/** Triangles, with equal spacing and clockwise. */
const USUAL_PARAMETERS = 0x41;

export function tessellationOf({ settings }: Machine): TessellationState {
  const parameters = settings.register("VGT_TF_PARAM", USUAL_PARAMETERS);
  const domain = DOMAINS[parameters & 3];
  const spacing = SPACINGS[(parameters >> 2) & 7];
  const output = OUTPUTS[(parameters >> 5) & 7];
  if (!domain || !spacing || !output) refuse("no host tessellates as VGT_TF_PARAM says");
  return { domain, spacing, output };
}

/** Passes a word between stages as plain bits, and gives its slot. */
export function wordSlot(declared: Record<number, Varying>, word: number, first = Slot.Generic): number {
  if (word < 0 || word >= MAX_WORDS) refuse(`stages pass at most ${MAX_WORDS} words for a vertex or a patch`);
  declared[first + (word & ~3)] = BITS;
  return first + word;
}

function layoutOf({ b, job }: Machine): TessellationLayout {
  const layout = job.state.tessellation ?? lackState("the layout of patches in LDS was not given");
  for (const [name, bytes] of Object.entries(layout)) b.resources.depend(`tessellation.${name}`, bytes, 0);
  return layout;
}

enum Region {
  Input,
  Output,
  Patch,
}

/** An LDS address, as a control point and the words of it that the address may name. */
class Located {
  readonly region: Region;
  readonly vertex: Value;
  readonly words: number[] = [];
  private readonly offset: Value;

  constructor(
    private readonly t: Machine,
    address: Value,
  ) {
    const { b } = t;
    const { inputStride, outputStride, outputBase, patchBase, patchBytes } = layoutOf(t);
    const { base, step } = affine(t, address);
    this.region =
      base >= patchBase ? Region.Patch : base >= outputBase && outputBase > 0 ? Region.Output : Region.Input;
    const start = [0, outputBase, patchBase][this.region];
    const stride = [inputStride, outputStride, patchBytes][this.region];
    if (!(stride >= 4 && stride <= 4 * MAX_WORDS)) refuse("it lies outside the given layout of patches");
    const within = step === 0 ? b.int(base - start) : b.iadd(address, b.int(-start));
    this.vertex = this.region === Region.Patch ? NONE : b.udiv(within, stride);
    this.offset = this.region === Region.Patch ? within : b.isub(within, b.imul(this.vertex, b.int(stride)));
    const offsets = new Set<number>();
    for (
      let offset = (((base - start) % stride) + stride) % stride;
      !offsets.has(offset);
      offset = (offset + step) % stride
    ) {
      offsets.add(offset);
      if (offset % 4 === 0) this.words.push(offset / 4);
    }
  }

  names(word: number): Value {
    const { b } = this.t;
    return this.words.length === 1 ? b.true : b.equal(this.offset, b.int(4 * word));
  }

  read(readWord: (word: number) => Value): Value {
    const { b } = this.t;
    return this.words.reduce<Value>((other, word) => b.select(this.names(word), readWord(word), other), b.zero);
  }

  get firstSlot(): Slot {
    return this.region === Region.Patch ? Slot.Patch : Slot.Generic;
  }
}

export class LocalTraffic implements Traffic {
  constructor(private readonly t: Machine) {}

  writeLds(address: Value, value: Value): void {
    const { b } = this.t;
    const { base, step } = affine(this.t, address);
    if (step !== 0) refuse("which output it writes is known only at run time");
    b.output(wordSlot(b.info.outputs, base >> 2), value);
  }
}

export class HullTraffic implements Traffic {
  private readonly factors: readonly number[];
  /** Outputs have been written since the control points last waited for one another. */
  private unpublished = false;

  constructor(private readonly t: Machine) {
    const { b, settings, job } = t;
    b.info.tessellation = tessellationOf(t);
    b.info.patchVertices = (settings.register("VGT_LS_HS_CONFIG", 3 << 14) >> 14) & 63;
    if (b.info.patchVertices < 1 || b.info.patchVertices > 32) refuse("a patch must have from 1 to 32 control points");
    this.factors = FACTOR_SLOTS[b.info.tessellation.domain];
    if (job.state.tessellation?.outputBase !== 0) return;
    const own = b.input(Slot.InvocationId);
    for (let word = 0; word < layoutOf(t).inputStride / 4; word++) {
      b.output(wordSlot(b.info.outputs, word), b.input(wordSlot(b.info.inputs, word), own));
    }
  }

  readLds(address: Value): Value {
    const { b } = this.t;
    const place = new Located(this.t, address);
    if (place.region === Region.Input)
      return place.read((word) => b.input(wordSlot(b.info.inputs, word), place.vertex));
    this.betweenBlocks();
    return place.read((word) => b.readOutput(wordSlot(b.info.outputs, word, place.firstSlot), place.vertex));
  }

  /** A control point can write only its own outputs. */
  writeLds(address: Value, value: Value): void {
    const { t } = this;
    const place = new Located(t, address);
    if (place.region === Region.Input) refuse("it overwrites an input control point");
    for (const word of place.words) {
      const hit = place.names(word);
      t.beginWhere(hit);
      t.b.output(wordSlot(t.b.info.outputs, word, place.firstSlot), value);
      t.endWhere(hit);
    }
    this.unpublished = true;
  }

  writeRing(offset: Value, scalarOffset: Value, words: readonly Value[]): boolean {
    const { t } = this;
    const rest = withoutToken(t.b, scalarOffset, Token.OutputRing);
    if (rest === scalarOffset) return false;
    const { base, step } = affine(t, t.b.iadd(offset, rest));
    if (step !== 0) refuse("which tessellation factor it writes is known only at run time");
    words.forEach((word, index) => {
      t.b.output(this.factors[(base >> 2) + index] ?? refuse("the domain has no such tessellation factor"), word);
    });
    return true;
  }

  /** A patch lies in one wave, so guest code may leave its barriers out. */
  betweenBlocks(): void {
    const { b } = this.t;
    if (!this.unpublished || b.depth > 0) return;
    b.barrier(Scope.Workgroup);
    this.unpublished = false;
  }
}

export class DomainTraffic implements Traffic {
  constructor(private readonly t: Machine) {
    t.b.info.tessellation = tessellationOf(t);
  }

  readLds(address: Value): Value {
    const { b } = this.t;
    const place = new Located(this.t, address);
    return place.read((word) => b.input(wordSlot(b.info.inputs, word, place.firstSlot), place.vertex));
  }
}
