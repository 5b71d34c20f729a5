import {
  type Definition,
  type Details,
  define,
  dwordsOf,
  dwordsType,
  eachNumbered,
  rows,
  typeNamed,
} from "../definition.ts";
import { Encoding } from "../fields.ts";
import { Atomic, Data, Opcode, Trait } from "../opcode.ts";

/** What a form adds to the number of the 32-bit operation that returns nothing. */
enum Form {
  Returning = 32,
  Wide = 64,
  MemoryOperand = 128,
}

/** Each with the first letter of its type. */
const ATOMICS: readonly (readonly [Atomic, string])[] = [
  [Atomic.Add, "0:add_u"],
  [Atomic.Sub, "1:sub_u"],
  [Atomic.Rsub, "2:rsub_u"],
  [Atomic.Inc, "3:inc_u"],
  [Atomic.Dec, "4:dec_u"],
  [Atomic.Min, "5:min_i 7:min_u 18:min_f"],
  [Atomic.Max, "6:max_i 8:max_u 19:max_f"],
  [Atomic.And, "9:and_b"],
  [Atomic.Or, "10:or_b"],
  [Atomic.Xor, "11:xor_b"],
  [Atomic.Mskor, "12:mskor_b"],
  [Atomic.CompareSwap, "16:cmpst_b cmpst_f"],
];

const PAIRS = [
  ["", Trait.None],
  ["2", Trait.Pair],
  ["2st64", Trait.Pair | Trait.Stride64],
] as const;

export function ds(): Definition[] {
  const definitions = rows(Encoding.Ds, "ds_", "", [
    [Opcode.Nop, "20:nop"],
    [Opcode.DsGws, "24:gws_sema_release_all 26:gws_sema_v 28:gws_sema_p"],
    [Opcode.DsGws, "25:gws_init 27:gws_sema_br 29:gws_barrier", { types: "- b32" }],
    [Opcode.DsSwizzle, "53:swizzle_b32", { types: "d s" }],
    [Opcode.DsConsume, "61:consume", { types: "d" }],
    [Opcode.DsAppend, "62:append", { types: "d" }],
    [Opcode.DsOrderedCount, "63:ordered_count", { types: "d s" }],
  ]);
  const add = (number: number, name: string, opcode: Opcode, element: Data, details: Details): void => {
    definitions.push(
      define(Encoding.Ds, number, `ds_${name}`, opcode, { src0: Data.U32, element, count: 1, ...details }),
    );
  };

  for (const [wide, bits] of [
    [0, 32],
    [Form.Wide, 64],
  ]) {
    for (const [variant, names] of ATOMICS) {
      eachNumbered(names, (first, name) => {
        const [stem, letter] = name.split("_");
        const suffix = letter + bits;
        const type = typeNamed(suffix);
        const binary = variant === Atomic.Mskor || variant === Atomic.CompareSwap;
        const details = { src1: type, src2: binary ? type : Data.None, variant };
        const number = first + wide;
        add(number, `${stem}_${suffix}`, Opcode.DsAtomic, type, details);
        add(number + Form.Returning, `${stem}_rtn_${suffix}`, Opcode.DsAtomic, type, { ...details, dst: type });
        if (!binary)
          add(number + Form.MemoryOperand, `${stem}_src2_${suffix}`, Opcode.DsAtomic, type, {
            variant,
            traits: Trait.MemoryOperand,
          });
      });
    }
    const type = typeNamed(`b${bits}`);
    PAIRS.forEach(([form, traits], index) => {
      const count = traits ? 2 : 1;
      const dst = dwordsType(count * dwordsOf(type));
      const stored = { src1: type, src2: traits ? type : Data.None, traits, count };
      add(13 + wide + index, `write${form}_b${bits}`, Opcode.DsWrite, type, stored);
      add(45 + wide + index, `wrxchg${form}_rtn_b${bits}`, Opcode.DsAtomic, type, {
        ...stored,
        dst,
        variant: Atomic.Swap,
      });
      add(54 + wide + index, `read${form}_b${bits}`, Opcode.DsRead, type, { dst, traits, count });
    });
    add(141 + wide, `write_src2_b${bits}`, Opcode.DsWrite, type, { traits: Trait.MemoryOperand });
  }

  eachNumbered("30:b8 b16 222:b96 b128", (number, name) => {
    add(number, `write_${name}`, Opcode.DsWrite, typeNamed(name), { src1: typeNamed(name) });
  });
  eachNumbered("57:i8 u8 i16 u16 254:b96 b128", (number, name) => {
    add(number, `read_${name}`, Opcode.DsRead, typeNamed(name), { dst: typeNamed(name) });
  });
  eachNumbered("126:b64 253:b128", (number, name) => {
    const type = typeNamed(name);
    add(number, `condxchg32_rtn_${name}`, Opcode.DsAtomic, type, {
      dst: type,
      src1: type,
      variant: Atomic.ConditionalSwap,
    });
  });
  add(52, "wrap_rtn_b32", Opcode.DsAtomic, Data.U32, {
    dst: Data.U32,
    src1: Data.U32,
    src2: Data.U32,
    variant: Atomic.Wrap,
  });
  return definitions;
}
