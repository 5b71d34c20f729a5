import { type Definition, dwordsOf, kindOf, widthOf } from "../definition.ts";
import { Encoding, Field } from "../fields.ts";
import { Data, Kind, Opcode, Operand, Trait } from "../opcode.ts";
import { hasLongForm } from "../table/index.ts";
import { type Form, present } from "./form.ts";
import { bitList, bitOf, flag, meaningless, named, outputMultipliers } from "./modifiers.ts";
import { impliedVcc, sgprs, vgprs } from "./registers.ts";
import { type Modifier, type Part, scalarKey } from "./scanner.ts";
import { literal, type SourceOptions, source } from "./sources.ts";

const LONG_SOURCES = [Field.Vop3Src0, Field.Vop3Src1, Field.Vop3Src2];
const SELECTS = ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"];
const UNUSED_BITS = ["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"];
const WHOLE = SELECTS.length - 1;

/** The types of the sources that the text names. */
const sourceTypes = ({ src0, src1, src2, traits }: Definition): Data[] =>
  present(src0, src1, !(traits & Trait.Accumulates) && src2);

const movesLanes = ({ opcode, traits }: Definition): boolean =>
  opcode === Opcode.VReadfirstlane || (traits & Trait.LaneSelect) !== 0;

/** What the hardware asks of a source, beyond its width. */
function sourceRules(definition: Definition, index: number): SourceOptions {
  const { opcode, traits } = definition;
  const type = sourceTypes(definition)[index];
  const reads = [Opcode.VReadlane, Opcode.VReadfirstlane, Opcode.VMovrels, Opcode.VMovrelsd].includes(opcode);
  const isMask = index === 2 && traits & Trait.MaskIn;
  const scalar = isMask || (traits & Trait.LaneSelect && !(reads && index === 0));
  return {
    plain: kindOf(type) !== Kind.Float && !(opcode === Opcode.VCndmask && !isMask),
    problem(operand) {
      if (operand === Operand.LdsDirect)
        return (index > 0 || (traits & Trait.Reversed) !== 0) && "lds_direct cannot stand here";
      if (isMask && operand > Operand.ExecHi) return "expected a pair of scalar registers";
      if (scalar) return operand >= Operand.V0 && "expected a scalar operand";
      return (reads || type === Data.B128) && operand < Operand.V0 && "expected a VGPR";
    },
  };
}

function destination({ dst, traits }: Definition, field: Field): Part {
  const count = dwordsOf(dst);
  return traits & Trait.ScalarResult ? sgprs(field, count) : vgprs(field, count);
}

function shortForm(definition: Definition): Form {
  const { encoding, dst, src0, src1, traits } = definition;
  const second =
    traits & Trait.LaneSelect
      ? source(Field.Vsrc1, src1, sourceRules(definition, 1))
      : vgprs(Field.Vsrc1, dwordsOf(src1));
  return {
    encoding,
    suffix: hasLongForm(definition) && dst && !movesLanes(definition) ? "_e32" : undefined,
    operands: present(
      dst && (encoding === Encoding.Vopc ? impliedVcc(false) : destination(definition, Field.Vdst)),
      traits & Trait.CarryOut && impliedVcc(false),
      src0 && source(Field.Src0, src0, { ...sourceRules(definition, 0), literal: true }),
      traits & Trait.LiteralFactor && literal(Data.F32),
      src1 && second,
      traits & Trait.LiteralAddend && literal(Data.F32),
      traits & Trait.MaskIn && impliedVcc(true),
    ),
  };
}

/** On gfx7 only float results are clamped or scaled. The text of a float's conversion to an integer may still have a multiplier. */
function resultModifiers(definition: Definition, clamp: Field | false, omod: Field): Modifier[] {
  const { dst, opcode, traits } = definition;
  const float = kindOf(dst) === Kind.Float;
  const clamps = present(clamp && flag("clamp", clamp));
  const multipliers = outputMultipliers(omod);
  return [
    ...(float || traits & Trait.Pro ? clamps : clamps.map(meaningless)),
    ...(float || opcode === Opcode.VCvt ? multipliers : multipliers.map(meaningless)),
  ];
}

function longForm(definition: Definition): Form {
  const { encoding, dst, src0, traits } = definition;
  const carries = (traits & Trait.CarryOut) !== 0;
  const types = sourceTypes(definition);
  const sources = types.map((type, index) =>
    source(LONG_SOURCES[index], type, {
      ...sourceRules(definition, index),
      neg: bitOf(Field.Neg, index),
      abs: carries ? undefined : bitOf(Field.Abs, index),
    }),
  );
  const halves = [...types.keys(), 3].map((index) => bitOf(Field.OpSel, index));
  return {
    encoding: Encoding.Vop3,
    suffix: encoding === Encoding.Vop3 ? undefined : "_e64",
    operands: [
      ...present(dst && destination(definition, Field.Vop3Dst), carries && sgprs(Field.Vop3Sdst, 2)),
      ...sources,
    ],
    modifiers: [
      ...present(traits & Trait.Pro && widthOf(src0) === 16 && bitList("op_sel", halves)),
      ...resultModifiers(definition, !carries && Field.Clamp, Field.Omod),
    ],
  };
}

function sdwaForms(definition: Definition): Form[] {
  const { encoding, src0, src1, traits } = definition;
  const sources = present(
    source(Field.SdwaSrc0, src0, {
      ...sourceRules(definition, 0),
      scalarBit: Field.SdwaScalar0,
      neg: Field.SdwaNeg0,
      abs: Field.SdwaAbs0,
      sext: Field.SdwaSext0,
    }),
    src1 &&
      source(Field.Vsrc1, src1, {
        ...sourceRules(definition, 1),
        scalarBit: Field.SdwaScalar1,
        neg: Field.SdwaNeg1,
        abs: Field.SdwaAbs1,
        sext: Field.SdwaSext1,
      }),
    traits & Trait.MaskIn && impliedVcc(true),
  );
  const selects = present(
    named("src0_sel", Field.SdwaSel0, SELECTS),
    src1 && named("src1_sel", Field.SdwaSel1, SELECTS),
  );
  const marker = [Field.Src0, Operand.Sdwa] as const;
  const defaults = [
    [Field.SdwaSel0, WHOLE],
    [Field.SdwaSel1, src1 ? WHOLE : 0],
  ] as const;
  const common = { encoding, suffix: "_sdwa", defaults, modifiers: selects };
  if (encoding === Encoding.Vopc) {
    return [
      { ...common, fixed: [marker, [Field.SdwaHasSdst, 0]], operands: [impliedVcc(false), ...sources] },
      { ...common, fixed: [marker, [Field.SdwaHasSdst, 1]], operands: [sgprs(Field.SdwaSdst, 2), ...sources] },
    ];
  }
  return [
    {
      ...common,
      fixed: [marker],
      defaults: [...defaults, [Field.SdwaDstSel, WHOLE], [Field.SdwaDstUnused, UNUSED_BITS.length - 1]],
      operands: [...present(vgprs(Field.Vdst, 1), traits & Trait.CarryOut && impliedVcc(false)), ...sources],
      modifiers: [
        flag("clamp", Field.SdwaClamp),
        ...outputMultipliers(Field.SdwaOmod),
        named("dst_sel", Field.SdwaDstSel, SELECTS),
        named("dst_unused", Field.SdwaDstUnused, UNUSED_BITS),
        ...selects,
      ],
    },
  ];
}

function packedForm(definition: Definition): Form {
  const types = sourceTypes(definition);
  const mixed = definition.opcode === Opcode.VMadMix;
  const each = (field: Field): Field[] => types.map((_, index) => bitOf(field, index));
  const highs = [bitOf(Field.PackedOpSelHi, 0), bitOf(Field.PackedOpSelHi, 1), Field.PackedOpSelHi2];
  const sources = types.map((type, index) =>
    source(
      LONG_SOURCES[index],
      type,
      mixed ? { neg: bitOf(Field.Neg, index), abs: bitOf(Field.PackedNegHi, index) } : {},
    ),
  );
  return {
    encoding: Encoding.Vop3p,
    defaults: mixed ? [] : highs.map((field) => [field, 1]),
    operands: [vgprs(Field.Vop3Dst, 1), ...sources],
    modifiers: present(
      bitList("op_sel", each(Field.PackedOpSel)),
      bitList("op_sel_hi", highs.slice(0, types.length), mixed ? 0 : 1),
      !mixed && bitList("neg_lo", each(Field.Neg)),
      !mixed && bitList("neg_hi", each(Field.PackedNegHi)),
      flag("clamp", Field.PackedClamp),
    ),
  };
}

function interpolationForm({ src0 }: Definition): Form {
  const parameters = ["p10", "p20", "p0"];
  const parameter: Part = {
    print: (bits) => parameters[bits.get(Field.InterpSource)] ?? `invalid_${bits.get(Field.InterpSource)}`,
    read: (scanner, bits) => bits.set(Field.InterpSource, scanner.choice(parameters)),
  };
  const attribute: Part = {
    print: (bits) => `attr${bits.get(Field.InterpAttribute)}.${"xyzw"[bits.get(Field.InterpChannel)]}`,
    read(scanner, bits) {
      const [, index, channel] =
        scanner.match(/attr([12]?\d|3[0-2])\.([xyzw])\b/y) ?? scanner.fail("expected an attribute such as attr0.x");
      bits.set(Field.InterpAttribute, Number(index));
      bits.set(Field.InterpChannel, "xyzw".indexOf(channel));
    },
  };
  return {
    encoding: Encoding.Vintrp,
    operands: [vgprs(Field.InterpDst, 1), src0 ? vgprs(Field.InterpSource, 1) : parameter, attribute],
  };
}

/** In the order in which text without a suffix tries them. */
export function vectorForms(definition: Definition): Form[] {
  const { encoding, dst, src0 } = definition;
  if (encoding === Encoding.Vintrp) return [interpolationForm(definition)];
  if (encoding === Encoding.Vop3p) return [packedForm(definition)];
  if (encoding === Encoding.Vop3) return [longForm(definition)];
  if (!hasLongForm(definition)) return [shortForm(definition)];
  const narrow = dwordsOf(src0) === 1 && (encoding === Encoding.Vopc || dwordsOf(dst) === 1) && !movesLanes(definition);
  return [shortForm(definition), longForm(definition), ...(narrow ? sdwaForms(definition) : [])];
}

/** The `scalarKey` of the register that a vector instruction reads without naming it. */
export function impliedScalar({ opcode }: Definition): number | undefined {
  if (opcode === Opcode.VDivFmas) return scalarKey(Operand.Vcc, 2);
  return opcode >= Opcode.VMovreld && opcode <= Opcode.VMovrelsd ? scalarKey(Operand.M0, 1) : undefined;
}
