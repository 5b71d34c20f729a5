// A stage's inputs and outputs, as its header and the pipeline's state describe them.
import { type Builder, NONE, type NumberKind, type Value, type Variable, type Varying } from "@shaderlift/ir";
import { PRIMITIVE_VERTICES } from "@shaderlift/ir/backend";
import { Scope, Slot } from "@shaderlift/ir/opcodes";
import { Attribute, Header, InputMode, TARGET_COUNT } from "../header.ts";
import { describeStage } from "./describe.ts";
import { type Job, type Machine, refuse } from "./machine.ts";
import { attributeSlot, displacedBy, isDistance, isGeneric, NO_SLOT, PatchAttribute } from "./slots.ts";

const MAX_PATCH_VERTICES = 32;
/** What a geometry shader that passes its vertices through can set for the whole primitive. */
const PER_PRIMITIVE = [Attribute.PrimitiveId, Attribute.Layer, Attribute.ViewportIndex, Attribute.ViewportMask];

/** The names of settings, by location. */
const ATTRIBUTE_KINDS = Array.from({ length: 32 }, (_, location) => `attributeKind:${location}`);
const TARGET_KINDS = Array.from({ length: TARGET_COUNT }, (_, location) => `targetKind:${location}`);

/** A smooth float needs no declaration. */
const VARYINGS: Partial<Record<InputMode, Varying>> = {
  [InputMode.Flat]: { interpolation: "flat" },
  [InputMode.Linear]: { interpolation: "linear" },
};

/** What was done to a patch's outputs since the last barrier. */
export enum OutputUse {
  Read = 1,
  Write = 2,
}

const NO_HEADER = new Header(new Uint8Array(0));

export class StageInterface {
  readonly header: Header;
  private readonly previous: Header | undefined;
  private readonly primitiveVertices: number;
  private readonly killed: Variable;
  /** In a passthrough shader, the values of `PER_PRIMITIVE`. */
  private readonly held: Variable | undefined = undefined;
  /** A bit for each location. */
  private kindsAsked = 0;
  private modesDeclared = 0;
  private outputUses = 0;
  private exited = false;

  constructor(
    private readonly b: Builder,
    private readonly job: Job,
    carried: Variable[],
  ) {
    const { stage, header } = job.shader;
    if (stage !== "compute" && !header) b.resources.depend("header", undefined, "typical");
    this.header =
      stage === "compute" ? NO_HEADER : header ? new Header(header) : Header.guess(stage, job.guesses.outputs);
    this.previous = job.state.previousHeader && new Header(job.state.previousHeader);
    describeStage(b, job, this.header);
    this.primitiveVertices = b.info.geometry ? PRIMITIVE_VERTICES[b.info.geometry.input] : 0;
    this.killed = b.variable(b.false);
    if (stage === "fragment") carried.push(this.killed);
    if (stage === "geometry" && this.header.isPassthrough) {
      const held = b.variable(b.zero, PER_PRIMITIVE.length);
      carried.push(...PER_PRIMITIVE.map((_, index) => (held + index) as Variable));
      this.held = held;
    }
  }

  /** The slot of an attribute that passes between stages, or `NO_SLOT`. */
  slot(address: number, output: boolean): number {
    const culls = isDistance(address) ? this.b.resources.depend("cullDistances", this.job.state.cullDistances, 0) : 0;
    const slot = attributeSlot(address, culls);
    if (slot >= Slot.Generic && !isGeneric(address) && this.job.shader.header) {
      const displaced = displacedBy(slot);
      const { header } = this;
      const isFragment = this.job.shader.stage === "fragment";
      if (isFragment ? header.inputMode(displaced) : output ? header.writes(displaced) : header.reads(displaced)) {
        refuse(`the fixed-function attribute needs location ${(slot - Slot.Generic) >> 2}, which is in use`);
      }
    }
    return slot;
  }

  /** Gives a location of vertex inputs or colour outputs the type of its format. */
  declareKind(slot: number, output: boolean): void {
    const { b, job } = this;
    const location = (slot - Slot.Generic) >> 2;
    if (this.kindsAsked & (1 << location)) return;
    this.kindsAsked |= 1 << location;
    const given = (output ? job.state.targetKinds : job.state.attributeKinds)?.[location];
    const kind = b.resources.record<NumberKind>((output ? TARGET_KINDS : ATTRIBUTE_KINDS)[location], given, "float");
    if (kind !== "float") (output ? b.info.outputs : b.info.inputs)[slot & ~3] = { kind };
  }

  /** Says how a location of a fragment's inputs is interpolated. */
  declareMode(slot: number, mode: InputMode): void {
    const { inputs } = this.b.info;
    const location = 1 << ((slot - Slot.Generic) >> 2);
    const varying = VARYINGS[mode];
    if (this.modesDeclared & location) {
      if (inputs[slot & ~3] !== varying) refuse("a host interpolates a whole location in one way");
    } else if (varying) inputs[slot & ~3] = varying;
    this.modesDeclared |= location;
  }

  /** The extent of a patch's attributes. Only the control stage's header gives it. */
  patchBytes(): number {
    const own = this.header.patchWords;
    return own
      ? 4 * own
      : this.b.resources.depend(
          "patchBytes",
          this.previous?.patchWords ? 4 * this.previous.patchWords : undefined,
          PatchAttribute.End,
        );
  }

  /** How many vertices the stage's input has. */
  inputVertices(): Value {
    const { b } = this;
    const { stage, geometry } = b.info;
    if (geometry) return b.int(this.primitiveVertices);
    return stage === "tessControl" || stage === "tessEval" ? b.input(Slot.PatchVertices) : b.int(1);
  }

  /** An index of an input vertex that a host can use safely, or `NONE` if the stage sees one vertex. */
  inputVertex(index: Value): Value {
    const { b, job } = this;
    const { stage, geometry } = b.info;
    if (!geometry) return stage === "vertex" ? NONE : this.atMost(index, MAX_PATCH_VERTICES - 1);
    if (b.isConstant(index) && !job.state.topology) {
      job.guesses.inputVertices = Math.max(job.guesses.inputVertices, b.word(index) + 1);
    }
    return this.atMost(index, this.primitiveVertices - 1);
  }

  private atMost(index: Value, last: number): Value {
    const { b } = this;
    return b.isConstant(index) && b.word(index) >>> 0 <= last ? index : b.imin(index, b.int(last));
  }

  write(address: number, value: Value): void {
    if (this.held === undefined) {
      const slot = this.slot(address, true);
      if (slot === NO_SLOT) refuse("no host has this output attribute");
      this.b.output(slot, value);
    } else if (PER_PRIMITIVE.includes(address)) {
      this.b.write((this.held + PER_PRIMITIVE.indexOf(address)) as Variable, value);
    } else refuse("a passthrough geometry shader can only set attributes of the whole primitive");
  }

  isHelper(): Value {
    const { b } = this;
    return b.info.stage === "fragment" ? b.or(b.input(Slot.HelperInvocation), b.read(this.killed)) : b.false;
  }

  kill(): void {
    this.b.demote();
    this.b.write(this.killed, this.b.true);
  }

  /**
   * The invocations of a patch run in step on the guest, and read each other's outputs with no barrier. A host needs
   * one between a write and a read, and allows it only outside all branches and before any return.
   */
  useOutputs(use: OutputUse): void {
    this.separate(use);
    this.outputUses |= use;
  }

  beforeBranch(): void {
    if (this.outputUses === 0) return;
    this.separate(this.b.address < this.job.code.lastOutputRead ? OutputUse.Read | OutputUse.Write : OutputUse.Write);
  }

  private separate(next: number): void {
    const { b, outputUses } = this;
    const conflicts =
      (next & OutputUse.Read && outputUses & OutputUse.Write) ||
      (next & OutputUse.Write && outputUses & OutputUse.Read);
    if (!conflicts || b.depth > 0 || this.exited) return;
    b.barrier(Scope.Workgroup);
    this.outputUses = 0;
  }

  /** What the hardware does as an invocation ends. */
  exit(t: Machine): void {
    this.exited = true;
    if (t.stage === "fragment") this.writeTargets(t);
    if (this.held !== undefined) this.passThrough(this.held);
  }

  /** From R0: four registers for each target in use, then the sample mask, then the depth. */
  private writeTargets(t: Machine): void {
    const { b, header } = this;
    let register = 0;
    for (let target = 0, rest = header.targets; rest !== 0; target++, rest >>>= 4) {
      const components = rest & 15;
      if (components === 0) continue;
      const slot = Slot.Generic + 4 * target;
      this.declareKind(slot, true);
      for (let component = 0; component < 4; component++, register++) {
        if (components & (1 << component)) b.output(slot + component, t.register(register));
      }
    }
    if (header.writesSampleMask) b.output(Slot.SampleMask, t.register(register));
    if (header.writesDepth) b.output(Slot.Depth, t.register(register + 1));
  }

  private passThrough(held: Variable): void {
    const { b, header, previous } = this;
    const input = b.info.geometry?.input ?? "points";
    const copied: number[] = [];
    for (let address = Attribute.PointSize; address < Attribute.ViewportMask; address += 4) {
      const isPosition = address >= Attribute.Position && address <= Attribute.PositionW;
      const wanted = isPosition || (previous ? previous.writes(address) : header.reads(address));
      if (wanted && this.slot(address, false) !== NO_SLOT) copied.push(this.slot(address, false));
    }
    b.resources.depend("passedSlots", previous && copied.join(), copied.join());
    for (const vertex of CORNERS[input]) {
      for (const slot of copied) b.output(slot, b.input(slot, b.int(vertex)));
      PER_PRIMITIVE.forEach((address, index) => {
        if (header.writes(address)) b.output(this.slot(address, true), b.read((held + index) as Variable));
      });
      b.emitVertex();
    }
  }
}

/** The vertices of a primitive, less those that are only adjacent. */
const CORNERS = {
  points: [0],
  lines: [0, 1],
  "lines-adjacency": [1, 2],
  triangles: [0, 1, 2],
  "triangles-adjacency": [0, 2, 4],
} as const;
