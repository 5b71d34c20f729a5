import { type Definition, dwordsOf, imageDataCount } from "../definition.ts";
import { Encoding, Field } from "../fields.ts";
import { Data, Opcode, Trait } from "../opcode.ts";
import { type Bits, hex } from "./bits.ts";
import { type Form, present } from "./form.ts";
import { swizzle } from "./immediates.ts";
import { bitOf, flag, meaningless, numeric } from "./modifiers.ts";
import { sgprs, vgprs } from "./registers.ts";
import { type Modifier, type Part, WORD } from "./scanner.ts";
import { source } from "./sources.ts";

function dataShareForm({ opcode, dst, src0, src1, src2, traits }: Definition): Form {
  const global = opcode === Opcode.DsGws || opcode === Opcode.DsOrderedCount;
  const offsets =
    traits & Trait.Pair
      ? [numeric("offset0", Field.DsOffset0), numeric("offset1", Field.DsOffset1)]
      : [opcode === Opcode.DsSwizzle ? swizzle() : numeric("offset", Field.DsOffset)];
  return {
    encoding: Encoding.Ds,
    defaults: [[Field.Gds, global ? 1 : 0]],
    operands: present(
      dst && vgprs(Field.MemoryDst, dwordsOf(dst)),
      src0 && vgprs(Field.Vaddr, 1),
      src1 && vgprs(Field.Vdata, dwordsOf(src1)),
      src2 && vgprs(Field.DsData1, dwordsOf(src2)),
    ),
    modifiers: opcode === Opcode.Nop ? [] : [...offsets, flag("gds", Field.Gds)],
  };
}

const DATA_FORMATS =
  "INVALID 8 16 8_8 32 16_16 10_11_11 11_11_10 10_10_10_2 2_10_10_10 8_8_8_8 32_32 16_16_16_16 32_32_32 32_32_32_32 RESERVED_15";
const NUMBER_FORMATS = "UNORM SNORM USCALED SSCALED UINT SINT SNORM_OGL FLOAT";

function bufferFormat(): Modifier {
  const halves = [
    { field: Field.DataFormat, usual: 1, names: DATA_FORMATS.split(" ").map((name) => `BUF_DATA_FORMAT_${name}`) },
    { field: Field.NumberFormat, usual: 0, names: NUMBER_FORMATS.split(" ").map((name) => `BUF_NUM_FORMAT_${name}`) },
  ];
  return {
    name: "format",
    print(bits) {
      const shown = halves.filter(({ field, usual }) => bits.get(field) !== usual);
      return shown.length > 0 ? `format:[${shown.map(({ field, names }) => names[bits.get(field)]).join(",")}]` : "";
    },
    read(scanner, bits) {
      scanner.expect(":");
      scanner.expect("[");
      do {
        const word = scanner.token(WORD)?.toUpperCase() ?? "";
        const half =
          halves.find(({ names }) => names.includes(word)) ??
          scanner.fail("expected a BUF_DATA_FORMAT or BUF_NUM_FORMAT name");
        bits.set(half.field, half.names.indexOf(word));
      } while (scanner.take(","));
      scanner.expect("]");
    },
  };
}

function bufferForms({ encoding, dst, src0, src1 }: Definition): Form[] {
  if (!src0) return [{ encoding, operands: [] }];
  const typed = encoding === Encoding.Mtbuf;
  const loads = !typed && !src1;
  const indexed = (bits: Bits): number => bits.get(Field.Idxen) + bits.get(Field.Offen);
  const addr64: Modifier = {
    ...flag("addr64", Field.Addr64),
    read(scanner, bits) {
      bits.set(Field.Addr64, 1);
      scanner.later(() => indexed(bits) > 0 && "addr64 cannot go with idxen or offen");
    },
  };
  const address = [
    vgprs(Field.Vaddr, (bits) => (bits.get(Field.Addr64) ? 2 : indexed(bits))),
    sgprs(Field.Resource, 4, 4),
    source(Field.Soffset, Data.U32),
  ];
  const modifiers = present(
    typed && bufferFormat(),
    flag("idxen", Field.Idxen),
    flag("offen", Field.Offen),
    addr64,
    numeric("offset", Field.BufferOffset),
    flag("glc", Field.BufferGlc),
    flag("slc", Field.BufferSlc),
  );
  const tfe = flag("tfe", Field.Tfe);
  const plain: Form = {
    encoding,
    defaults: typed ? [[Field.DataFormat, 1]] : [],
    operands: [vgprs(Field.Vdata, (bits) => dwordsOf(src1 || dst) + bits.get(Field.Tfe)), ...address],
    modifiers: [...modifiers, loads ? tfe : meaningless(tfe)],
  };
  if (!loads || dwordsOf(dst) > 1) return [plain];
  const lds: Modifier = flag("lds", Field.Lds);
  return [plain, { encoding, fixed: [[Field.Lds, 1]], operands: address, modifiers: [...modifiers, lds] }];
}

function flatForms({ encoding, opcode, dst, src1 }: Definition): Form[] {
  const modifiers = [flag("glc", Field.FlatGlc), flag("slc", Field.FlatSlc)];
  const inputs = present(vgprs(Field.Vaddr, 2), src1 && vgprs(Field.Vdata, dwordsOf(src1)));
  const operands = [...present(dst && vgprs(Field.MemoryDst, dwordsOf(dst))), ...inputs];
  if (opcode !== Opcode.FlatAtomic) return [{ encoding, operands, modifiers }];
  return [
    { encoding, fixed: [[Field.FlatGlc, 0]], operands: inputs, modifiers: modifiers.slice(1) },
    { encoding, fixed: [[Field.FlatGlc, 1]], operands, modifiers },
  ];
}

/** The encoding does not say how many address registers there are. */
const SHOWN_ADDRESSES = 4;

function imageForm({ encoding, opcode, src1 }: Definition): Form {
  const samples = opcode === Opcode.ImageSample || opcode === Opcode.ImageGather || opcode === Opcode.ImageGetLod;
  const masks =
    opcode === Opcode.ImageGather
      ? [1, 2, 4, 8]
      : opcode === Opcode.ImageAtomic
        ? [1, 3, 15].slice(dwordsOf(src1) - 1, dwordsOf(src1) + 1)
        : undefined;
  const data = vgprs(Field.Vdata, (bits) => imageDataCount(opcode, bits.words[0], bits.words[1]));
  const checkedData: Part = {
    print: data.print,
    read(scanner, bits) {
      data.read(scanner, bits);
      scanner.later(
        () => masks?.includes(bits.get(Field.Dmask)) === false && `dmask must be one of ${masks.join(", ")}`,
      );
    },
  };
  const flags = {
    unorm: Field.Unorm,
    glc: Field.ImageGlc,
    slc: Field.ImageSlc,
    r128: Field.R128,
    a16: Field.A16,
    tfe: Field.ImageTfe,
    lwe: Field.Lwe,
    da: Field.Da,
    d16: Field.D16,
  };
  return {
    encoding,
    operands: present(
      checkedData,
      vgprs(Field.Vaddr, SHOWN_ADDRESSES, true),
      sgprs(Field.Resource, 8, 4),
      samples && sgprs(Field.Sampler, 4, 4),
    ),
    modifiers: [numeric("dmask", Field.Dmask, hex), ...Object.entries(flags).map(([name, field]) => flag(name, field))],
  };
}

function exportForms(): Form[] {
  const numbered = (stem: string, count: number): string[] => Array.from({ length: count }, (_, index) => stem + index);
  const targets = [
    ...numbered("mrt", 8),
    "mrtz",
    "null",
    "",
    "",
    ...numbered("pos", 4),
    ...Array<string>(16).fill(""),
    ...numbered("param", 32),
  ];
  const lead: Part = {
    print: (bits) => targets[bits.get(Field.ExportTarget)] || `invalid_${bits.get(Field.ExportTarget)}`,
    read(scanner, bits) {
      const target = targets.indexOf(scanner.token(WORD) ?? "?");
      bits.set(
        Field.ExportTarget,
        target < 0 ? scanner.fail("expected a target such as mrt0, pos0 or param0") : target,
      );
    },
  };
  const fields = [Field.ExportSrc0, Field.ExportSrc1, Field.ExportSrc2, Field.ExportSrc3];
  const channel = (index: number, compressed: number): Part => {
    const enable = bitOf(Field.ExportEnable, index);
    const field = fields[index >> compressed];
    const register = vgprs(field, (bits) => bits.get(enable));
    const repeats = compressed && index & 1;
    return {
      print: register.print,
      read(scanner, bits) {
        const on = !scanner.take("off");
        const before = bits.get(field);
        bits.set(enable, on ? 1 : 0);
        if (on) register.read(scanner, bits);
        if (
          repeats &&
          (bits.get(field) !== before || bits.get(bitOf(Field.ExportEnable, index - 1)) !== bits.get(enable))
        )
          scanner.fail("compr names each operand twice");
      },
    };
  };
  return [0, 1].map((compressed) => ({
    encoding: Encoding.Exp,
    fixed: [[Field.Compr, compressed]],
    lead,
    operands: fields.map((_, index) => channel(index, compressed)),
    modifiers: present(flag("done", Field.Done), compressed && flag("compr", Field.Compr), flag("vm", Field.ValidMask)),
  }));
}

export function memoryForms(definition: Definition): Form[] {
  switch (definition.encoding) {
    case Encoding.Ds:
      return [dataShareForm(definition)];
    case Encoding.Flat:
      return flatForms(definition);
    case Encoding.Mimg:
      return [imageForm(definition)];
    case Encoding.Exp:
      return exportForms();
    default:
      return bufferForms(definition);
  }
}
