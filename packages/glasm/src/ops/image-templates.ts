// Gathers the scalar operands of an image op into vectors: the coordinates in `T`, and what does not fit in `U` and `V`.

import { type Form, type ImageResource, opOf, ShaderError } from "@shaderlift/ir";
import { asksResidency, axesOf, hasLevels } from "@shaderlift/ir/backend";
import { Channel, ImageOperand, Mask, Op } from "@shaderlift/ir/opcodes";
import { Template } from "../text/template.ts";
import { atomic } from "./atomic.ts";

type ImageOp =
  | Op.Sample
  | Op.Gather
  | Op.Fetch
  | Op.ImageLoad
  | Op.ImageStore
  | Op.ImageAtomic
  | Op.ImageSize
  | Op.ImageLevels
  | Op.ImageSamples
  | Op.ImageLod;

/** The operand after an op's own: the register that is told whether the texels were resident. */
export const RESIDENT: number = ImageOperand.Count;

const TYPES = { float: "F", uint: "U", sint: "S" };
const COMPONENTS = "xyzw";

const { X, Z, Layer, Lod, Bias, Reference, MinLod, Sample, OffsetX, GradientX, GradientY, Data } = ImageOperand;

/** Operand positions by component. */
type Vector = (ImageOperand | undefined)[];

const run = (first: ImageOperand, count: number): Vector => Array.from({ length: count }, (_, at) => first + at);

function fill(register: string, vector: Vector): string {
  return vector.map((position, at) => (position ? `MOV.U ${register}.${COMPONENTS[at]},$u${position};` : "")).join("");
}

function refuse(what: string): never {
  throw new ShaderError("missing-feature", `GLASM cannot ${what}`);
}

/** One way to use one kind of image. In its template, `$n0` is the unit. */
export class ImageUse {
  private readonly axes: number;
  private readonly type: string;
  /** The unit and the target, which end every instruction. */
  private readonly image: string;
  private readonly target: string;
  private readonly sparse: string;
  private readonly position: Vector;

  /** `given` has one bit for each operand that is there. */
  constructor(
    private readonly form: Form,
    private readonly resource: ImageResource,
    private readonly given: number,
    private readonly coherent: boolean,
  ) {
    const { binding, dimension, kind, arrayed, multisampled, compare } = resource;
    this.axes = axesOf(resource);
    this.type = TYPES[kind];
    this.image = binding === "sampled" ? "texture[$n0]" : "image[$n0]";
    this.target = `${compare ? "SHADOW" : ""}${arrayed ? "ARRAY" : ""}${dimension.toUpperCase()}${multisampled ? "MS" : ""}`;
    this.sparse = asksResidency(form) ? ".SPARSE" : "";
    this.position = [...run(X, this.axes), ...(arrayed ? [Layer] : [])];
  }

  template(): Template {
    const source = this.source();
    const residency = `;MOV.U $u${RESIDENT},0xffffffff;MOV.U $u${RESIDENT}(NONRESIDENT),0`;
    // A query of the size gives the number of levels in `.w`.
    const component = opOf(this.form) === Op.ImageLevels && hasLevels(this.resource) ? 3 : 0;
    return new Template(this.sparse ? source + residency : source, component);
  }

  private source(): string {
    const { form, image, target, type, resource } = this;
    const sampled = resource.binding === "sampled";
    const coherence = this.coherent ? ".COH" : "";
    switch (opOf(form) as ImageOp) {
      case Op.Sample:
        return this.has(GradientX) ? this.sampleByGradients() : this.sample();
      case Op.Gather:
        return this.gather();
      case Op.Fetch:
        return this.fetch();
      case Op.ImageLoad:
        return `${this.texel()}LOADIM${this.sparse}.${type}${coherence} $D,T,${image},${target}`;
      case Op.ImageStore:
        return `${this.texel()}${fill("U", run(Data, 4))}STOREIM.${type}${coherence} ${image},U,T,${target}`;
      case Op.ImageAtomic:
        return this.texel() + atomic(form, "ATOMIM", Data, `T,${image},${target}`);
      case Op.ImageSize:
        return sampled ? `TXQ $D,0,${image},${target}` : `IMQ $D,${image},${target}`;
      case Op.ImageLevels:
        return hasLevels(this.resource) ? `TXQ $D,0,${image},${target}` : "MOV.U $d,1";
      case Op.ImageSamples:
        return resource.multisampled ? `${sampled ? "TXQS" : "IMQS"} $d,${image},${target}` : "MOV.U $d,1";
      case Op.ImageLod:
        return `${fill("T", this.position)}LOD.F $D,T,${image},${target}`;
    }
  }

  private has(position: ImageOperand): boolean {
    return (this.given & (1 << position)) !== 0;
  }

  /** The coordinates, and the reference, which is never before `.z`. More than four spill into a second vector. */
  private filtered(): Vector {
    const vector = [...this.position];
    if (this.resource.compare) vector[Math.max(vector.length, 2)] = Reference;
    return vector;
  }

  private sample(): string {
    const explicit = this.has(Lod);
    const clamped = this.has(MinLod) && !explicit;
    const vector = this.filtered();
    // A clamp follows the place of a bias, even where there is none.
    const clamp = vector.length < 4 ? 4 : 5;
    if (clamped && this.has(Bias) && vector.length > 4)
      refuse("compare with a cube array under both a bias and a clamp");
    if (explicit || this.has(Bias)) vector[Math.max(vector.length, 3)] = explicit ? Lod : Bias;
    const level = vector.length - 1;
    if (clamped) vector[clamp] = MinLod;
    const place = `${level < 4 ? "T" : "U"}.${COMPONENTS[level & 3]}`;
    const raise = explicit && this.has(MinLod) ? `MAX.F ${place},${place},$f${MinLod};` : "";
    const name = `${explicit ? "TXL" : this.has(Bias) ? "TXB" : "TEX"}.${this.type}${clamped ? ".LODCLAMP" : ""}`;
    return this.filter(name, vector, raise, this.image, this.fixedOffset());
  }

  private gather(): string {
    const channel = this.resource.compare ? "" : `.${COMPONENTS[(this.form & Mask.Channel) / Channel.G]}`;
    const moved = this.isMoved();
    const offset = moved ? fill("O", run(OffsetX, 2)) : "";
    return this.filter(`TXG.${this.type}`, this.filtered(), offset, this.image + channel, moved ? ",offset(O)" : "");
  }

  private filter(name: string, vector: Vector, prepare: string, image: string, offset: string): string {
    const gather = fill("T", vector.slice(0, 4)) + fill("U", vector.slice(4)) + prepare;
    return `${gather}${name}${this.sparse} $D,${vector.length > 4 ? "T,U" : "T"},${image},${this.target}${offset}`;
  }

  private sampleByGradients(): string {
    const vector = this.filtered();
    if (vector.length > 4) refuse("compare with a cube array by gradients");
    const alongY = run(GradientY, this.axes);
    if (this.has(MinLod)) alongY[3] = MinLod;
    const vectors = fill("T", vector) + fill("U", run(GradientX, this.axes)) + fill("V", alongY);
    const name = `TXD.${this.type}${this.has(MinLod) ? ".LODCLAMP" : ""}${this.sparse}`;
    return `${vectors}${name} $D,T,U,V,${this.image},${this.target}${this.fixedOffset()}`;
  }

  private fetch(): string {
    const { dimension, compare, multisampled } = this.resource;
    if (dimension === "cube") refuse("fetch a texel of a cube image");
    if (compare) refuse("fetch a texel of an image whose sampler compares");
    const vector = [...this.position];
    if (dimension !== "buffer") vector[3] = multisampled ? Sample : Lod;
    const moves = run(OffsetX, this.isMoved() ? this.axes : 0).map(
      (offset, axis) => `ADD.U T.${COMPONENTS[axis]},T.${COMPONENTS[axis]},$u${offset};`,
    );
    return this.filter(`${multisampled ? "TXFMS" : "TXF"}.${this.type}`, vector, moves.join(""), this.image, "");
  }

  /** The coordinates in a storage image. A cube's are its face, six to a layer. */
  private texel(): string {
    const { dimension, arrayed, multisampled } = this.resource;
    if (dimension === "cube") return `${fill("T", run(X, 2))}MAD.U T.z,$u${Layer},6,$u${Z};`;
    // Unlike a texture's, the layer is in `.z` even in one dimension.
    const vector = run(X, this.axes);
    if (arrayed) vector[2] = Layer;
    if (multisampled) vector[3] = Sample;
    return fill("T", vector);
  }

  private isMoved(): boolean {
    return this.resource.dimension !== "cube" && ((this.given >> OffsetX) & 7) !== 0;
  }

  /** Lowering leaves a sample only small constant offsets. */
  private fixedOffset(): string {
    return this.isMoved()
      ? `,(${run(OffsetX, this.axes)
          .map((position) => `$s${position}`)
          .join()})`
      : "";
  }
}
