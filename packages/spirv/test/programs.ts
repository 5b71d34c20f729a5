// Programs that between them use every op, for the tests of the emitter and of the disassembler.
import { readdirSync, readFileSync } from "node:fs";
import {
  Builder,
  DESKTOP,
  type ImageResource,
  makeForm,
  NONE,
  OPS,
  operandType,
  type Profile,
  type Program,
  type Stage,
  shaderInfo,
  type Value,
  verify,
} from "@shaderlift/ir";
import {
  AtomicOp,
  Channel,
  Coherence,
  Compare,
  Denormals,
  ImageOperand,
  Op,
  Residency,
  Rounding,
  Scope,
  Sign,
  Slot,
  Space,
  StoreSize,
  Type,
} from "@shaderlift/ir/opcodes";
import { parseIr } from "@shaderlift/ir/parse";

/** A host for which little is lowered. */
export const CAPABLE: Profile = { ...DESKTOP, atomics: ["int64", "sharedInt64", "f32Add", "f32MinMax", "f64Add"] };

const FIXTURES = new URL("fixtures/", import.meta.url);

export function fixture(name: string): Program {
  return parseIr(readFileSync(new URL(name, FIXTURES), "utf8"));
}

/** A builder whose operands come from a buffer and whose results go back there, so that nothing is folded or dropped. */
export class Harness {
  readonly b: Builder;
  readonly buffer: number;

  constructor(stage: Stage = "compute") {
    this.b = new Builder(shaderInfo({ stage, groupSize: [32, 1, 1], sharedBytes: 64 }), { optimize: false });
    this.buffer = this.b.resources.buffer({ binding: "storage", source: { kind: "state", block: "data" } });
  }

  unknown(type = Type.I32): Value {
    const { b } = this;
    if (type === Type.Bool) return b.equal(this.unknown(), b.zero);
    if (type === Type.I64 || type === Type.F64) return b.pack(this.unknown(), this.unknown());
    return b.load(Space.Buffer, b.zero, this.buffer);
  }

  keep(value: Value): void {
    const { b } = this;
    const type = b.bitsTypeOf(value);
    const word =
      type === Type.I64
        ? b.xor(b.low(value), b.high(value))
        : type === Type.Bool
          ? b.select(value, b.int(1), b.zero)
          : value;
    b.store(Space.Buffer, b.zero, word, this.buffer);
  }

  finish(): Program {
    const program = this.b.finish();
    verify(program);
    return program;
  }
}

function modesOf(op: Op): number[] {
  const comparisons = (count: number): number[] =>
    Array.from({ length: count }, (_, index) => (index + 1) * Compare.Lt);
  const { modes } = OPS[op];
  const base = modes.includes("denormals") ? Denormals.Any : 0;
  if (op === Op.FCompare) return comparisons(14).map((mode) => mode | base);
  if (op === Op.ICompare)
    return [
      ...comparisons(6),
      Compare.Lt | Sign.Signed,
      Compare.Le | Sign.Signed,
      Compare.Gt | Sign.Signed,
      Compare.Ge | Sign.Signed,
    ];
  if (op === Op.FRound) return [Rounding.Nearest, Rounding.Down, Rounding.Up, Rounding.Zero].map((mode) => mode | base);
  return modes.includes("sign") ? [base, base | Sign.Signed] : [base];
}

function arithmetic(): Program {
  const h = new Harness();
  for (let op = Op.And; op <= Op.Cos; op++) {
    const { types, sources, operands } = OPS[op];
    for (const type of types) {
      for (const source of sources ?? [type]) {
        if (op === Op.FConvert && source === type) continue;
        for (const mode of modesOf(op)) {
          const form = makeForm(op, type, mode, source);
          const [a, b, c] = operands.map((_, at) =>
            op === Op.UDiv && at === 1 ? h.b.int(7) : h.unknown(operandType(form, at)),
          );
          h.keep(h.b.emit(form, a, b, c));
        }
      }
    }
  }
  return h.finish();
}

function memory(): Program {
  const h = new Harness();
  const { b } = h;
  for (const space of [Space.Buffer, Space.Shared, Space.Global]) {
    const address = h.unknown(space === Space.Global ? Type.I64 : Type.I32);
    h.keep(b.load(space | Coherence.Volatile, address));
    for (const size of space === Space.Shared ? [0] : [0, StoreSize.Byte, StoreSize.Short])
      b.store(space | size, address, h.unknown());
    for (const type of [Type.I32, Type.I64]) {
      for (const mode of INTEGER_ATOMICS) {
        h.keep(
          b.atomic(
            space | mode,
            type,
            address,
            h.unknown(type),
            mode === AtomicOp.CompareSwap ? h.unknown(type) : NONE,
          ),
        );
      }
    }
    for (const mode of [AtomicOp.Add, AtomicOp.Min, AtomicOp.Max])
      h.keep(b.atomic(space | mode | Denormals.Any, Type.F32, address, h.unknown()));
    h.keep(b.atomic(space | AtomicOp.Add | Denormals.Any, Type.F64, address, h.unknown(Type.F64)));
  }
  return h.finish();
}

const INTEGER_ATOMICS = [
  AtomicOp.Add,
  AtomicOp.Min,
  AtomicOp.Max,
  AtomicOp.Min | Sign.Signed,
  AtomicOp.Max | Sign.Signed,
  AtomicOp.And,
  AtomicOp.Or,
  AtomicOp.Xor,
  AtomicOp.Exchange,
  AtomicOp.CompareSwap,
];

function waves(stage: Stage): Program {
  const h = new Harness(stage);
  const { b } = h;
  h.keep(b.ballot(h.unknown(Type.Bool)));
  h.keep(b.inverseBallot(h.unknown(), h.unknown()));
  h.keep(b.any(h.unknown(Type.Bool)));
  h.keep(b.shuffle(h.unknown(), h.unknown()));
  h.keep(b.readFirst(h.unknown()));
  h.keep(b.quadShuffle(h.unknown(), b.int(2)));
  h.keep(b.quadShuffle(h.unknown(), h.unknown()));
  h.keep(b.input(Slot.LaneIndex));
  for (const scope of [Scope.Wave, Scope.Workgroup, Scope.Device]) b.fence(scope);
  b.barrier(Scope.Wave);
  return h.finish();
}

type Geometry = Pick<ImageResource, "dimension" | "arrayed" | "multisampled">;

const GEOMETRIES: readonly Geometry[] = [
  ...(["1d", "2d", "3d", "cube", "buffer"] as const).map((dimension) => ({ dimension })),
  ...(["1d", "2d", "cube"] as const).map((dimension) => ({ dimension, arrayed: true })),
  { dimension: "2d", multisampled: true },
  { dimension: "2d", multisampled: true, arrayed: true },
];

/** Uses one image in every way that suits it. */
function useImage(h: Harness, resource: ImageResource): void {
  const { b } = h;
  const { dimension, arrayed, multisampled, compare, kind } = resource;
  const image = b.resources.image(resource);
  const axes = { "1d": 1, "2d": 2, "3d": 3, cube: 3, buffer: 1 }[dimension];
  const run = (first: number, count = axes): number[] => Array.from({ length: count }, (_, index) => first + index);
  const place = [
    ...run(ImageOperand.X),
    ...(arrayed ? [ImageOperand.Layer] : []),
    ...(multisampled ? [ImageOperand.Sample] : []),
  ];
  const use = (op: Op, positions: number[], mode = 0, constantOffsets = false): void => {
    const operands = b.imageOperands();
    for (const position of positions) operands[position] = h.unknown();
    if (resource.elements.length > 1) operands[ImageOperand.Element] = h.unknown();
    if (constantOffsets) for (const position of run(ImageOperand.OffsetX)) operands[position] = b.int(-2);
    const result = b.image(op, image, operands, mode);
    if (b.type(result) === Type.I32) h.keep(result);
    if (b.type(result) === Type.Tuple) h.keep(b.extract(result, 0));
    if (mode & Residency.Reported) h.keep(b.extract(result, 4));
  };
  const offsets = dimension !== "cube" && dimension !== "buffer";
  use(Op.ImageSize, []);
  if (multisampled) use(Op.ImageSamples, []);
  if (resource.binding === "storage") {
    use(Op.ImageLoad, place);
    use(Op.ImageLoad, place, Residency.Reported);
    use(Op.ImageStore, [...place, ...run(ImageOperand.Data, 4)]);
    if (resource.format) return;
    for (const mode of kind === "float" ? [AtomicOp.Exchange] : INTEGER_ATOMICS) {
      use(Op.ImageAtomic, [...place, ...run(ImageOperand.Data, mode === AtomicOp.CompareSwap ? 2 : 1)], mode);
    }
    return;
  }
  for (const residency of [Residency.Ignored, Residency.Reported]) {
    if (dimension !== "cube" && !compare) use(Op.Fetch, place, residency, offsets);
    if (offsets && !compare) use(Op.Fetch, [...place, ...run(ImageOperand.OffsetX)]);
    if (multisampled || dimension === "buffer") return;
    const at = compare ? [...place, ImageOperand.Reference] : place;
    const gradients = [...run(ImageOperand.GradientX), ...run(ImageOperand.GradientY)];
    const implicit = b.info.stage === "fragment" ? [[], [ImageOperand.Bias, ImageOperand.MinLod]] : [];
    for (const level of [...implicit, [ImageOperand.Lod], gradients, [...gradients, ImageOperand.MinLod]]) {
      use(Op.Sample, [...at, ...level], residency, offsets);
      if (offsets) use(Op.Sample, [...at, ...level, ...run(ImageOperand.OffsetX)], residency);
    }
    if (dimension === "2d" || dimension === "cube") use(Op.Gather, at, residency | (compare ? 0 : Channel.B), offsets);
    if (dimension === "2d") use(Op.Gather, [...at, ...run(ImageOperand.OffsetX)], residency);
  }
  use(Op.ImageLevels, []);
  if (b.info.stage === "fragment") use(Op.ImageLod, run(ImageOperand.X));
}

function images(stage: Stage, count: number): Program {
  const h = new Harness(stage);
  const elements = Array.from({ length: count }, (_, index) => ({ image: [index] }));
  for (const geometry of GEOMETRIES) {
    for (const binding of ["sampled", "storage"] as const) {
      for (const kind of ["float", "uint", "sint"] as const) useImage(h, { ...geometry, binding, kind, elements });
    }
    if (geometry.dimension !== "3d")
      useImage(h, { ...geometry, binding: "sampled", kind: "float", compare: true, elements });
  }
  for (const format of ["rgba8unorm", "rg16float", "r8snorm", "rgb10a2unorm", "rg11b10ufloat", "bgra8unorm"]) {
    useImage(h, { binding: "storage", dimension: "2d", kind: "float", format, elements });
  }
  return h.finish();
}

/** These need nothing of a host's SPIR-V version. */
export const PORTABLE: readonly (readonly [string, () => Program])[] = [
  ...readdirSync(FIXTURES).map((name) => [name, () => fixture(name)] as const),
  ["arithmetic", arithmetic],
  ["images in a fragment shader", () => images("fragment", 1)],
  ["image arrays in a fragment shader", () => images("fragment", 2)],
  ["images in a vertex shader", () => images("vertex", 1)],
];

/** These are lowered unless the host has SPIR-V 1.4. */
export const RECENT: readonly (readonly [string, () => Program])[] = [
  ["memory", memory],
  ["waves in a compute shader", () => waves("compute")],
  ["waves in a vertex shader", () => waves("vertex")],
  ["waves in a fragment shader", () => waves("fragment")],
];
