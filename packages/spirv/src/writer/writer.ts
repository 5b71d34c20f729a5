import { type Profile, type Program, ShaderError, type Stage, type Value } from "@shaderlift/ir";
import { Type } from "@shaderlift/ir/opcodes";
import { type Glsl, Spv } from "../spec/opcodes.ts";
import { ExecutionModel, type StorageClass } from "../spec/operands.ts";
import { Memoized } from "./memo.ts";
import { type Shape, Shapes, vectorOf } from "./shape.ts";
import { TypeWriter } from "./types.ts";

const MODELS: Readonly<Record<Stage, ExecutionModel>> = {
  compute: ExecutionModel.GLCompute,
  vertex: ExecutionModel.Vertex,
  tessControl: ExecutionModel.TessellationControl,
  tessEval: ExecutionModel.TessellationEvaluation,
  geometry: ExecutionModel.Geometry,
  fragment: ExecutionModel.Fragment,
};

/** The id of each value of a program. */
class Definitions {
  ids = new Int32Array(256);
  /** The shape of each id. A constant has the shape that it was last read as, and `Void` before that. */
  shapes = new Uint8Array(256);

  begin({ start, end }: Program): this {
    if (this.ids.length < end) {
      this.ids = new Int32Array(end * 2);
      this.shapes = new Uint8Array(end * 2);
    }
    for (let constant = 1; constant < start; constant++) this.shapes[constant] = Type.Void;
    return this;
  }
}

/**
 * The writer's top layer: instructions, and the ids of the program's values.
 * The IR reads bits as any type of their size, so a value is cast where it is first needed as another shape.
 */
export class Writer extends TypeWriter {
  model = ExecutionModel.GLCompute;
  private readonly mainValues = new Definitions();
  private readonly bodyValues = new Definitions();
  private values = this.mainValues;

  constructor(
    public program: Program,
    public profile: Profile,
  ) {
    super();
  }

  begin(program: Program, profile: Profile, requires: string[], debug: boolean): void {
    this.profile = profile;
    this.model = MODELS[program.info.stage];
    this.beginModule(profile.spirvVersion.charCodeAt(2) - 0x30, this.model, requires, debug);
    this.program = program;
    this.values = this.mainValues.begin(program);
  }

  /** Until `leave`, values are those of a body that is written inside the program. */
  enter(body: Program): void {
    this.program = body;
    this.values = this.bodyValues.begin(body);
  }

  leave(program: Program): void {
    this.program = program;
    this.values = this.mainValues;
  }

  /** Says which id holds a value. */
  define(value: Value, shape: Shape, id: number): void {
    this.values.ids[value] = id | 0;
    this.values.shapes[value] = shape | 0;
  }

  shapeOf(value: Value): Shape {
    return this.values.shapes[value];
  }

  /** The id of a value's bits as the given shape. It may add instructions. */
  read(value: Value, shape: Shape): number {
    return this.values.shapes[value] === shape ? this.values.ids[value] : this.convert(value, shape);
  }

  /** Adds an instruction that has a result, and gives its id. */
  op(op: Spv, shape: Shape, a: number, b?: number, c?: number, d?: number): number {
    return this.typedOp(op, this.type(shape), a, b, c, d);
  }

  typedOp(op: Spv, type: number, a: number, b?: number, c?: number, d?: number): number {
    const id = this.newId();
    this.code.put(op, type, id, a, b, c, d);
    return id;
  }

  glsl(op: Glsl, shape: Shape, a: number, b?: number, c?: number): number {
    const id = this.op(Spv.ExtInst, shape, this.glslSet(), op, a, b);
    if (c !== undefined) this.code.append(c);
    return id;
  }

  /** A pointer to a part of a variable. */
  chain(storage: StorageClass, pointee: number, variable: number, a: number, b?: number, c?: number): number {
    return this.typedOp(Spv.AccessChain, this.pointerType(storage, pointee), variable, a, b, c);
  }

  /** Refuses an instruction that the host cannot run. */
  refuse(value: Value, reason: string): never {
    const address = this.program.guestAddress(value);
    throw new ShaderError("missing-feature", reason, address < 0 ? {} : { address });
  }

  private convert(value: Value, shape: Shape): number {
    const { program, memo } = this;
    if (value < program.start) {
      const low = program.word(value);
      this.define(value, shape, this.constant(shape, shape === Type.F16 ? low & 0xffff : low, program.highWord(value)));
      return this.values.ids[value];
    }
    // A body's values stand for others each time that it is written.
    const key = this.values === this.mainValues ? value : ~this.values.ids[value];
    return memo.get(Memoized.Cast, key, shape) || memo.set(Memoized.Cast, key, shape, this.cast(value, shape));
  }

  private cast(value: Value, shape: Shape): number {
    const { program } = this;
    const halves = vectorOf(Type.F16, 2);
    let id = this.values.ids[value];
    if (this.values.shapes[value] === Shapes.Unwritten) {
      id = this.op(id, Type.I32, this.read(program.a(value), Type.I32), this.read(program.b(value), Type.I32));
      if (shape === Type.I32) return id;
    }
    if (shape === Type.F16) return this.op(Spv.CompositeExtract, shape, this.op(Spv.Bitcast, halves, id), 0);
    if (this.values.shapes[value] !== Type.F16) return this.op(Spv.Bitcast, shape, id);
    return this.op(Spv.Bitcast, shape, this.op(Spv.CompositeConstruct, halves, id, this.constant(Type.F16, 0)));
  }

  /** The low or the high word of a 64-bit value. */
  half(value: Value, index: number): number {
    const { program } = this;
    if (value < program.start) return this.int(index === 0 ? program.word(value) : program.highWord(value));
    return this.op(Spv.CompositeExtract, Type.I32, this.read(value, Shapes.Pair), index);
  }
}
