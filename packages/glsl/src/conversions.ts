// The conversions that NVIDIA's OpenGL compiler gets wrong, and that go through functions of the library instead.
import { opOf, type Profile, type Program, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { Mask, Op, Type } from "@shaderlift/ir/opcodes";

export function converter(program: Program, profile: Profile, value: Value): string | undefined {
  const form = program.form(value);
  const from = sourceOf(form);
  const signed = (form & Mask.Sign) !== 0;
  if (program.op(value) === Op.FloatToInt) {
    // From a float to 64 bits, it keeps only 32.
    if (typeOf(form) !== Type.I64 || from !== Type.F32 || !profile.float64) return undefined;
    return signed ? "to_int64" : "to_uint64";
  }
  if (program.op(value) !== Op.IntToFloat || typeOf(form) !== Type.F32) return undefined;
  // From 64 bits it goes through a double, and so rounds twice.
  if (from === Type.I64) return signed ? "from_int64" : "from_uint64";
  // It takes `float(n)` and `float(int(n))` for one value. A routine cannot tell what its caller converts.
  if (signed || (profile.sourceCode && !convertsSigned(program))) return undefined;
  return possibleBits(program, program.a(value)) >>> 31 ? "from_uint" : undefined;
}

function convertsSigned({ uses }: Program): boolean {
  return uses.forms.some((form) => opOf(form) === Op.IntToFloat && sourceOf(form) === Type.I32 && form & Mask.Sign);
}
