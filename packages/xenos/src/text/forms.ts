// The syntax of control instructions and fetches. One row serves for printing and for assembling.
import { ControlField as C, FetchField as F, type Field, TextureField as T, VertexField as V } from "../isa/fields.ts";
import type { Instruction } from "../isa/instruction.ts";
import { Alloc, ControlOp, Dimension, FetchOp, Filter, KEEP_ANISOTROPY } from "../isa/opcodes.ts";
import { VERTEX_FORMATS } from "../isa/table.ts";
import { Encoder, expectOperands, mistake, type Parts, rowsNamed } from "./encoder.ts";
import {
  booleanTest,
  fetchDest,
  fetchSource,
  keyword,
  type Labels,
  numbered,
  type Operand,
  type Option,
  oneOf,
  parseOption,
  printOption,
  target,
  vertexStream,
} from "./syntax.ts";

type Bits = readonly (readonly [Field, number])[];

export interface Form {
  readonly name: string;
  /** The bits that tell it from the others. */
  readonly fixed: Bits;
  readonly operands?: readonly Operand[];
  readonly options?: readonly Option[];
  /** It is written after `(p0)` or `(!p0)`, and this field says which. */
  readonly condition?: Field;
  /** What compilers put in bits that the text does not show. */
  readonly usual?: Bits;
}

const flag = (name: string, field: Field, usual = 0): Option => ({ name, field, usual, names: ["false", "true"] });

function control(name: string, op: ControlOp, rest: Partial<Form> = {}): Form {
  return { name, ...rest, fixed: [[C.Opcode, op], ...(rest.fixed ?? [])] };
}

const ON_PREDICATE = { condition: C.Condition };
const EXEC = { options: [flag("Yield", C.Yield)] };
const BOOLEAN_EXEC = { ...EXEC, operands: [booleanTest] };
const LOOP = [numbered("i", C.LoopConstant), target];

function branches(name: string, onBoolean: string, op: ControlOp): Form[] {
  const conditional = (predicated: number): Bits => [
    [C.Unconditional, 0],
    [C.Predicated, predicated],
  ];
  return [
    control(name, op, { fixed: [[C.Unconditional, 1]], operands: [target] }),
    control(name, op, { fixed: conditional(1), operands: [target], ...ON_PREDICATE }),
    control(onBoolean, op, { fixed: conditional(0), operands: [booleanTest, target] }),
  ];
}

function alloc(kind: Alloc, rest: Partial<Form>): Form {
  return control("alloc", ControlOp.Alloc, { fixed: [[C.AllocKind, kind]], ...rest });
}

export const CONTROL_FORMS: readonly Form[] = [
  control("cnop", ControlOp.Nop),
  control("exec", ControlOp.Exec, EXEC),
  control("exece", ControlOp.ExecEnd, EXEC),
  control("exec", ControlOp.PredicatedExec, { ...EXEC, ...ON_PREDICATE }),
  control("exece", ControlOp.PredicatedExecEnd, { ...EXEC, ...ON_PREDICATE }),
  control("cexec", ControlOp.BooleanExec, BOOLEAN_EXEC),
  control("cexece", ControlOp.BooleanExecEnd, BOOLEAN_EXEC),
  control("cexec", ControlOp.CleanBooleanExec, BOOLEAN_EXEC),
  control("cexece", ControlOp.CleanBooleanExecEnd, BOOLEAN_EXEC),
  control("loop", ControlOp.Loop, { operands: LOOP, options: [flag("Repeat", C.Repeat)] }),
  control("endloop", ControlOp.EndLoop, { fixed: [[C.PredicatedBreak, 0]], operands: LOOP }),
  control("endloop", ControlOp.EndLoop, { fixed: [[C.PredicatedBreak, 1]], operands: LOOP, ...ON_PREDICATE }),
  ...branches("call", "ccall", ControlOp.Call),
  ...branches("jmp", "cjmp", ControlOp.Jump),
  control("ret", ControlOp.Return),
  alloc(Alloc.Position, { operands: [keyword("position")] }),
  alloc(Alloc.Results, { operands: [keyword("interpolators")] }),
  alloc(Alloc.Results, { operands: [keyword("colors")] }),
  alloc(Alloc.Memory, { options: [{ name: "export", field: C.AllocSize, required: true }] }),
  alloc(Alloc.None, { operands: [keyword("none")] }),
  control("vfetche", ControlOp.FetchesDone),
];

const VERTEX_OPTIONS: readonly Option[] = [
  flag("RoundIndex", V.RoundIndex),
  { name: "ExpAdjust", field: V.Exponent, signed: true },
  { name: "Offset", field: V.Offset, signed: true },
  { name: "DataFormat", field: V.Format, names: VERTEX_FORMATS.map((format) => format && `FMT_${format.name}`) },
  { name: "Stride", field: V.Stride },
  flag("Signed", V.Signed),
  { name: "NumFormat", field: V.Integer, names: ["fraction", "integer"] },
  { name: "SignedRFMode", field: V.NoZero, names: ["clamp", "nozero"] },
  { name: "PrefetchCount", field: V.Prefetch, base: 1 },
];

/** A mini fetch repeats these from the full one before it. */
export const INHERITED = [F.Source, F.SourceRelative, F.Constant, V.Third, V.Component, V.RoundIndex, V.Stride];

const filter = (name: string, field: Field): Option => ({
  name,
  field,
  usual: Filter.Keep,
  names: ["point", "linear", "basemap", "keep"],
});
const offset = (name: string, field: Field): Option => ({ name, field, signed: true, step: 0.5 });
const ANISOTROPIES = ["disabled", "max1to1", "max2to1", "max4to1", "max8to1", "max16to1", undefined, "keep"];

const TEXTURE_OPTIONS: readonly Option[] = [
  flag("FetchValidOnly", F.ValidOnly, 1),
  flag("UnnormalizedTextureCoords", T.Unnormalized),
  filter("MagFilter", T.MagFilter),
  filter("MinFilter", T.MinFilter),
  filter("MipFilter", T.MipFilter),
  { name: "AnisoFilter", field: T.Anisotropy, usual: KEEP_ANISOTROPY, names: ANISOTROPIES },
  filter("VolMagFilter", T.VolumeMagFilter),
  filter("VolMinFilter", T.VolumeMinFilter),
  flag("UseComputedLOD", T.ComputedLod, 1),
  flag("UseRegisterLOD", T.RegisterLod),
  flag("UseRegisterGradients", T.RegisterGradients),
  { name: "LODBias", field: T.LodBias, signed: true, step: 1 / 16 },
  offset("OffsetX", T.OffsetX),
  offset("OffsetY", T.OffsetY),
  offset("OffsetZ", T.OffsetZ),
];

const textureConstant = numbered("tf", F.Constant);
const TEXTURE_USUAL: Bits = [
  [T.Dimension, Dimension.Two],
  [F.DestSwizzle, 0xfff],
  ...TEXTURE_OPTIONS.map(({ field, usual = 0 }) => [field, usual] as const),
];

/** A 1D fetch shows a second coordinate if it has one. */
function coordinateCount(i: Instruction): number {
  const dimension: Dimension = i.get(T.Dimension);
  const swizzle = i.get(T.Swizzle);
  if (dimension === Dimension.One) return (swizzle & 3) === ((swizzle >> 2) & 3) ? 1 : 2;
  return dimension === Dimension.Two ? 2 : 3;
}

function inEachDimension(name: string, op: FetchOp): Form[] {
  return ["1D", "2D", "3D", "Cube"].map((suffix, dimension) => ({
    name: name + suffix,
    fixed: [
      [F.Opcode, op],
      [T.Dimension, dimension],
    ],
    operands: [fetchDest, fetchSource(T.Swizzle, coordinateCount), textureConstant],
    options: TEXTURE_OPTIONS,
  }));
}

function setter(name: string, op: FetchOp, components: number): Form {
  return { name, fixed: [[F.Opcode, op]], operands: [fetchSource(T.Swizzle, () => components)], usual: TEXTURE_USUAL };
}

function vertexFetch(name: string, mini: number, operands: Operand[], options: readonly Option[]): Form {
  return {
    name,
    fixed: [
      [F.Opcode, FetchOp.Vertex],
      [V.Mini, mini],
    ],
    operands,
    options,
    usual: [[F.ValidOnly, 1]],
  };
}

const FETCHES: readonly Form[] = [
  vertexFetch("vfetch_full", 0, [fetchDest, fetchSource(V.Component, () => 1), vertexStream], VERTEX_OPTIONS),
  vertexFetch(
    "vfetch_mini",
    1,
    [fetchDest],
    VERTEX_OPTIONS.filter(({ field }) => !INHERITED.some((one) => one === field)),
  ),
  ...inEachDimension("tfetch", FetchOp.Texture),
  ...inEachDimension("getBCF", FetchOp.BorderFraction),
  ...inEachDimension("getCompTexLOD", FetchOp.ComputedLod),
  ...inEachDimension("getWeights", FetchOp.Weights),
  {
    name: "getGradients",
    fixed: [[F.Opcode, FetchOp.Gradients]],
    operands: [fetchDest, fetchSource(T.Swizzle, () => 2), textureConstant],
    options: TEXTURE_OPTIONS,
    usual: TEXTURE_USUAL,
  },
  setter("setTexLOD", FetchOp.SetLod, 1),
  setter("setGradientH", FetchOp.SetGradientH, 3),
  setter("setGradientV", FetchOp.SetGradientV, 3),
];

/** Any fetch may be predicated. */
export const FETCH_FORMS: readonly Form[] = FETCHES.flatMap((form) => [
  { ...form, fixed: [...form.fixed, [F.Predicated, 0] as const] },
  { ...form, fixed: [...form.fixed, [F.Predicated, 1] as const], condition: F.Condition },
]);

export function printPredicate(holds: boolean): string {
  return holds ? "(p0) " : "(!p0) ";
}

export function printForm(i: Instruction, forms: readonly Form[]): string | undefined {
  const form = forms.find(({ fixed }) => fixed.every(({ 0: field, 1: value }) => i.get(field) === value));
  if (!form) return undefined;
  const { name, condition, operands = [], options = [] } = form;
  const parts = operands.map((operand) => operand.print(i));
  for (const option of options) {
    const text = printOption(i, option);
    if (text !== undefined) parts.push(text);
  }
  return `${condition === undefined ? "" : printPredicate(i.has(condition))}${name} ${parts.join(", ")}`.trimEnd();
}

/** Gives `undefined` if no form has the mnemonic. */
export function parseForm(parts: Parts, forms: readonly Form[], labels: Labels): Encoder | undefined {
  const named = rowsNamed(forms, parts.mnemonic.text)
    ?.map((row) => forms[row])
    .filter(({ condition }) => (condition === undefined) === (parts.predicate === undefined));
  if (!named) return undefined;
  if (named.length === 0) throw mistake(parts.mnemonic, `${parts.mnemonic.text} cannot be predicated`);
  return encode(parts, named.length > 1 && keywordOf(named[0]) ? byKeyword(parts, named) : named[0], labels);
}

/** Forms of one mnemonic differ in how their text starts, or not at all. */
function keywordOf({ operands, options }: Form): string | undefined {
  return options?.[0].required ? `${options[0].name}=` : operands?.[0].word;
}

function byKeyword({ mnemonic, operands, options }: Parts, forms: readonly Form[]): Form {
  const given = operands.at(0) ?? options.at(0);
  const form = forms.find((candidate) => keywordOf(candidate) === given?.text.replace(/=.*/, "="));
  if (!form) throw mistake(given ?? mnemonic, `${mnemonic.text} takes ${oneOf(forms.map(keywordOf))}`);
  return form;
}

function encode(parts: Parts, form: Form, labels: Labels): Encoder {
  const { fixed, operands = [], options = [], condition, usual = [] } = form;
  const e = new Encoder();
  expectOperands(parts, operands.length);
  for (const [field, value] of usual) e.set(field, value);
  for (const option of options) e.set(option.field, option.usual ?? 0);
  for (const [field, value] of fixed) e.put(field, value, parts.mnemonic);
  if (condition !== undefined) e.put(condition, parts.predicate === true, parts.mnemonic);
  for (const [at, operand] of operands.entries()) operand.parse(e, parts.operands[at], labels);
  for (const token of parts.options) parseOption(e, token, options);
  return e;
}
