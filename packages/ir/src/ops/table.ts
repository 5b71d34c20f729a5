import { Op, Type } from "../opcodes.ts";
import * as float from "./float-semantics.ts";
import { Effect, type ModeName, Operand, type OpInfo } from "./info.ts";
import * as integer from "./integer-semantics.ts";

const { Address, Bool, F32, I32, I64, Own, Source } = Operand;
const VOID = [Type.Void];
const BOOL = [Type.Bool];
const WORD = [Type.I32];
const SINGLE = [Type.F32];
const TUPLE = [Type.Tuple];
const INTEGERS = [Type.I32, Type.I64];
const LOGIC = [Type.I32, Type.I64, Type.Bool];
const FLOATS = [Type.F32, Type.F16, Type.F64];
const WORDS = [Type.I32, Type.F32];
const SCALARS = [...WORDS, Type.Bool, Type.I64, Type.F64];
const ROUNDED: ModeName[] = ["rounding", "denormals"];

type Options = Partial<OpInfo>;

/** Every declaration has every field, in one order, which keeps reading them fast. */
function op(name: string, types: readonly Type[], operands: readonly Operand[], options: Options = {}): OpInfo {
  const { sources, optionalFrom, list, immediate, modes = [], effect = Effect.Pure } = options;
  const { commutative, flexible, approximate, semantics } = options;
  return {
    name,
    types,
    sources,
    operands,
    optionalFrom,
    list,
    immediate,
    modes,
    effect,
    commutative,
    flexible,
    approximate,
    semantics,
  };
}

const unary = (name: string, types: readonly Type[], options: Options): OpInfo => op(name, types, [Own], options);
const binary = (name: string, types: readonly Type[], options: Options): OpInfo => op(name, types, [Own, Own], options);
const commutative = (name: string, types: readonly Type[], options: Options): OpInfo =>
  binary(name, types, { commutative: true, ...options });
const approximate = (name: string, semantics: OpInfo["semantics"], types = SINGLE, operands = [Own]): OpInfo =>
  op(name, types, operands, { modes: ["denormals"], approximate: true, semantics });
const marker = (name: string, operands: Operand[] = [], options: Options = {}): OpInfo =>
  op(name, VOID, operands, { effect: Effect.Marker, ...options });
const action = (name: string, operands: Operand[], options: Options = {}): OpInfo =>
  op(name, VOID, operands, { effect: Effect.Writes, ...options });
const crossLane = (name: string, types: readonly Type[], operands: Operand[], options: Options = {}): OpInfo =>
  op(name, types, operands, { effect: Effect.CrossLane, ...options });
const image = (name: string, types: readonly Type[], options: Options = {}): OpInfo =>
  op(name, types, [], { effect: Effect.Reads, list: "image", immediate: "image", ...options });

/**
 * Every op, declared once. Where a comment says "must", the result is otherwise unspecified: hosts differ there, and
 * the builder's named methods add what it takes. A NaN result may have any sign and payload.
 */
export const OPS: Readonly<Record<Op, OpInfo>> = {
  /** Only while building. */
  [Op.Nop]: op("nop", VOID, []),
  /** Visible everywhere. */
  [Op.Const]: op("const", LOGIC, []),
  /** Only while building. */
  [Op.Copy]: unary("copy", SCALARS, { flexible: true }),
  /** One operand for each edge into the place where it stands; `NONE` for an edge that is never taken. */
  [Op.Phi]: op("phi", SCALARS, [], { effect: Effect.Reads, list: "edges", flexible: true }),
  [Op.Extract]: op("extract", [...WORDS, Type.Bool], [Operand.Tuple], { immediate: "index" }),
  [Op.Select]: op("select", SCALARS, [Bool, Own, Own], { flexible: true, semantics: integer.select }),

  /** Its edges are the two arms; the second is there even when `Else` is left out. */
  [Op.If]: marker("if", [Bool]),
  [Op.Else]: marker("else"),
  [Op.EndIf]: marker("endif"),
  /** Repeats until a `Break`. The edges of the phis that follow are the entry and the end of the body. */
  [Op.Loop]: marker("loop"),
  /** Leaves the innermost loop, never from inside one of its switches. It is last in its arm. */
  [Op.Break]: action("break", [], { immediate: "index" }),
  /** The edges of the phis that follow are the loop's breaks, which their immediates number. */
  [Op.EndLoop]: marker("endloop"),
  /** Runs one case, with no fall-through. Its edges are the cases. */
  [Op.Switch]: marker("switch", [I32]),
  /** The last case has no values and is the default. */
  [Op.Case]: marker("case", [], { list: "literals" }),
  [Op.EndSwitch]: marker("endswitch"),
  /** Ends the invocation. It is last in its arm. */
  [Op.Return]: action("return", []),

  [Op.And]: commutative("and", LOGIC, { semantics: integer.and }),
  [Op.Or]: commutative("or", LOGIC, { semantics: integer.or }),
  [Op.Xor]: commutative("xor", LOGIC, { semantics: integer.xor }),
  [Op.Not]: unary("not", LOGIC, { semantics: integer.not }),
  [Op.IAdd]: commutative("iadd", INTEGERS, { semantics: integer.add }),
  [Op.ISub]: binary("isub", INTEGERS, { semantics: integer.subtract }),
  [Op.IMul]: commutative("imul", INTEGERS, { semantics: integer.multiply }),
  [Op.MulHigh]: commutative("mulhigh", WORD, { modes: ["sign"], semantics: integer.multiplyHigh }),
  /** The divisor must be a constant other than zero. */
  [Op.UDiv]: binary("udiv", WORD, { semantics: integer.divide }),
  /** In both shifts the count must be less than the width. */
  [Op.Shl]: op("shl", INTEGERS, [Own, I32], { semantics: integer.shiftLeft }),
  [Op.Shr]: op("shr", INTEGERS, [Own, I32], { modes: ["sign"], semantics: integer.shiftRight }),
  [Op.IMin]: commutative("imin", INTEGERS, { modes: ["sign"], semantics: integer.minimum }),
  [Op.IMax]: commutative("imax", INTEGERS, { modes: ["sign"], semantics: integer.maximum }),
  /** The comparison is one of lt, eq, le, gt, ne and ge. */
  [Op.ICompare]: op("icompare", BOOL, [Source, Source], {
    sources: INTEGERS,
    modes: ["compare", "sign"],
    semantics: integer.compare,
  }),
  /** Value, offset and count. Offset plus count must be at most 32. */
  [Op.BitExtract]: op("bitextract", WORD, [I32, I32, I32], { modes: ["sign"], semantics: integer.bitExtract }),
  [Op.BitCount]: unary("bitcount", WORD, { semantics: integer.bitCount }),
  [Op.BitReverse]: unary("bitreverse", WORD, { semantics: integer.bitReverse }),
  /** Bit 3 of the second operand swaps the two bytes of each half, and bit 4 swaps the halves. */
  [Op.SwapBytes]: binary("swapbytes", WORD, { semantics: integer.swapBytes }),
  /** The index of the highest set bit, or -1. */
  [Op.FindMsb]: unary("findmsb", WORD, { semantics: integer.findMsb }),
  /** Joins a low and a high word. */
  [Op.Pack]: op("pack", [Type.I64], [I32, I32], { semantics: integer.pack }),
  [Op.Low]: op("low", WORD, [I64], { semantics: integer.low }),
  [Op.High]: op("high", WORD, [I64], { semantics: integer.high }),

  [Op.FAdd]: commutative("fadd", FLOATS, { modes: ROUNDED, semantics: float.add }),
  [Op.FSub]: binary("fsub", FLOATS, { modes: ROUNDED, semantics: float.subtract }),
  [Op.FMul]: commutative("fmul", FLOATS, { modes: ROUNDED, semantics: float.multiply }),
  /** The product of Direct3D 9: a zero factor gives +0, even against an infinity or a NaN. */
  [Op.Mul0]: commutative("mul0", SINGLE, { modes: ROUNDED, semantics: float.zeroProduct }),
  /** That product, rounded, plus the third operand. */
  [Op.Mad0]: op("mad0", SINGLE, [Own, Own, Own], {
    modes: ROUNDED,
    commutative: true,
    semantics: float.zeroProductSum,
  }),
  /** Rounds once. */
  [Op.Fma]: op("fma", FLOATS, [Own, Own, Own], { modes: ROUNDED, commutative: true, semantics: float.fma }),
  /** Both prefer a number to a NaN, and put -0 below +0. */
  [Op.FMin]: commutative("fmin", FLOATS, { modes: ["denormals"], semantics: float.minimum }),
  [Op.FMax]: commutative("fmax", FLOATS, { modes: ["denormals"], semantics: float.maximum }),
  /** Both are modifiers for the operands of float ops. To change a sign and no other bit, use `Xor` or `And`. */
  [Op.FNeg]: unary("fneg", FLOATS, { semantics: float.negate }),
  [Op.FAbs]: unary("fabs", FLOATS, { semantics: float.absolute }),
  /** Clamps to 0..1. NaN and -0 give +0. */
  [Op.FSaturate]: unary("fsaturate", FLOATS, { modes: ["denormals"], semantics: float.saturate }),
  /** Rounds to an integral value. */
  [Op.FRound]: unary("fround", FLOATS, { modes: ROUNDED, semantics: float.round }),
  /** A number less its floor. That rounds to nearest, so it can be 1. */
  [Op.Fract]: unary("fract", SINGLE, { modes: ["denormals"], semantics: float.fraction }),
  /** Saturates, and decodes a gamma curve of four straight pieces, which takes 8-bit codes to 10-bit ones. */
  [Op.Degamma]: unary("degamma", SINGLE, { modes: ["denormals"], semantics: float.degamma }),
  /** The comparison is neither never nor always. */
  [Op.FCompare]: op("fcompare", BOOL, [Source, Source], {
    sources: FLOATS,
    modes: ["compare", "denormals"],
    semantics: float.compare,
  }),
  /** Changes width. The denormal mode applies to both sides. */
  [Op.FConvert]: op("fconvert", FLOATS, [Source], { sources: FLOATS, modes: ROUNDED, semantics: float.convert }),
  /** Truncates. The result must fit. */
  [Op.FloatToInt]: op("floattoint", INTEGERS, [Source], {
    sources: [Type.F32, Type.F64],
    modes: ["sign"],
    semantics: float.toInteger,
  }),
  [Op.IntToFloat]: op("inttofloat", FLOATS, [Source], {
    sources: INTEGERS,
    modes: ["sign", "rounding"],
    semantics: float.fromInteger,
  }),
  [Op.FDiv]: approximate("fdiv", float.divide, [Type.F32, Type.F64], [Own, Own]),
  [Op.Sqrt]: approximate("sqrt", float.sqrt, [Type.F32, Type.F64]),
  [Op.Rsq]: approximate("rsq", float.rsq, [Type.F32, Type.F64]),
  [Op.Exp2]: approximate("exp2", float.exp2),
  [Op.Log2]: approximate("log2", float.log2),
  /** Both take radians. */
  [Op.Sin]: approximate("sin", float.sin),
  [Op.Cos]: approximate("cos", float.cos),

  /** The word at a byte offset, plus its displacement, of a buffer that nothing writes; or zero past its end. */
  [Op.LoadConstant]: op("loadconstant", WORDS, [I32], { immediate: "buffer", flexible: true }),
  /** In bytes. */
  [Op.BufferSize]: op("buffersize", WORD, [], { immediate: "buffer" }),
  /** One word. */
  [Op.Load]: op("load", WORDS, [Address], {
    effect: Effect.Reads,
    modes: ["space", "coherence"],
    immediate: "memory",
    flexible: true,
  }),
  [Op.Store]: action("store", [Address, I32], { modes: ["space", "storeSize", "coherence"], immediate: "memory" }),
  /**
   * Address, value and comparand; gives the old bits. The source type says how to read them: as a pair where it is
   * half as wide as the result. Float atomics round to nearest.
   */
  [Op.Atomic]: op("atomic", INTEGERS, [Address, Own, Own], {
    effect: Effect.Writes,
    sources: [...INTEGERS, ...FLOATS],
    optionalFrom: 2,
    modes: ["space", "atomicOp", "sign", "denormals"],
    immediate: "memory",
  }),
  /** Waits for every running invocation in scope, and orders memory among them. */
  [Op.Barrier]: action("barrier", [], { modes: ["scope"] }),
  /** Orders this invocation's memory accesses, as seen from the scope. */
  [Op.Fence]: action("fence", [], { modes: ["scope"] }),

  /** One bit for each active lane in which the operand holds. The immediate picks a run of 32 lanes. */
  [Op.Ballot]: crossLane("ballot", WORD, [Bool], { immediate: "index" }),
  /** This lane's bit of a low and a high word. */
  [Op.InverseBallot]: op("inverseballot", BOOL, [I32, I32]),
  [Op.Any]: crossLane("any", BOOL, [Bool]),
  /** The value in another lane, which must be active. */
  [Op.Shuffle]: crossLane("shuffle", WORDS, [Own, I32], { flexible: true }),
  /** The value in the lowest active lane. */
  [Op.ReadFirst]: crossLane("readfirst", WORDS, [Own], { flexible: true }),
  /** The value in lane 0 to 3 of this lane's group of four, which must be active. */
  [Op.QuadShuffle]: crossLane("quadshuffle", WORDS, [Own, I32], { flexible: true }),
  /** Right minus left, or next row minus this one. */
  [Op.Derivative]: crossLane("derivative", SINGLE, [F32], { modes: ["axis", "detail"] }),

  /** The operand is the vertex, in the stages that see several. */
  [Op.Input]: op("input", [...WORDS, Type.Bool], [I32], { immediate: "input", optionalFrom: 0 }),
  /** A fragment input at the centroid, at the sample that the first operand numbers, or at an x and y offset. */
  [Op.Interpolate]: op("interpolate", SINGLE, [Source, Source], {
    sources: WORDS,
    modes: ["sampling"],
    immediate: "input",
    optionalFrom: 0,
  }),
  /** Tessellation control writes its own vertex. */
  [Op.Output]: action("output", [Source], { sources: WORDS, immediate: "output" }),
  /** The operand is the vertex, in tessellation control. */
  [Op.ReadOutput]: op("readoutput", WORDS, [I32], { effect: Effect.Reads, immediate: "output", optionalFrom: 0 }),
  /** Discards the fragment. The invocation runs on for its quad's sake, and writes nothing. */
  [Op.Demote]: action("demote", []),
  /** The immediate of both is the stream. */
  [Op.EmitVertex]: action("emitvertex", [], { immediate: "index" }),
  [Op.EndPrimitive]: action("endprimitive", [], { immediate: "index" }),

  /** Four channels, or one comparison. With no `Lod` and no gradients, the level comes from the quad. */
  [Op.Sample]: image("sample", TUPLE, { effect: Effect.CrossLane, sources: WORDS, modes: ["residency"] }),
  /** One channel, or the comparison, of the four texels that a linear filter would read from level 0. */
  [Op.Gather]: image("gather", TUPLE, { sources: WORDS, modes: ["channel", "residency"] }),
  /** One texel of a sampled image, or zeros out of bounds. */
  [Op.Fetch]: image("fetch", TUPLE, { sources: WORDS, modes: ["residency"] }),
  /** One texel of a storage image, or zeros out of bounds. */
  [Op.ImageLoad]: image("imageload", TUPLE, { sources: WORDS, modes: ["residency"] }),
  [Op.ImageStore]: image("imagestore", VOID, { effect: Effect.Writes, sources: WORDS }),
  [Op.ImageAtomic]: image("imageatomic", INTEGERS, {
    effect: Effect.Writes,
    sources: [...WORDS, Type.F16, Type.I64],
    modes: ["atomicOp", "sign", "denormals"],
  }),
  /**
   * The size of the first level along each axis that the image has (two for a cube), then its layers if it is an array.
   * It takes no level, since llvmpipe 22.3 would answer every lane for the first one's.
   */
  [Op.ImageSize]: image("imagesize", TUPLE, { sources: WORD }),
  [Op.ImageLevels]: image("imagelevels", WORD),
  [Op.ImageSamples]: image("imagesamples", WORD),
  /** The level that sampling would read, then the level before clamping. */
  [Op.ImageLod]: image("imagelod", TUPLE, { effect: Effect.CrossLane, sources: SINGLE }),
};
