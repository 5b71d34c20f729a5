// Needs: nothing. Guarantees: a conversion to f16 still rounds on a host whose compiler would cancel it against a
// conversion back. An integer minimum that changes nothing stands between them.
import { Op, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf, typeOf } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Lowering } from "../lowering.ts";

export const halfRounding: Lowering = {
  name: "half-rounding",
  concerns: (form, profile) => profile.foldsHalves === true && !profile.loose && narrowsToHalf(form),
  run: (program) => (program.uses.forms.some(widensHalf) ? new HalfRounding(program).run() : program),
};

function narrowsToHalf(form: Form): boolean {
  return opOf(form) === Op.FConvert && typeOf(form) === Type.F16;
}

function widensHalf(form: Form): boolean {
  return opOf(form) === Op.FConvert && sourceOf(form) === Type.F16;
}

class HalfRounding extends Rewriter {
  protected override visit(value: Value): Value {
    const copied = this.copy(value);
    return narrowsToHalf(this.source.form(value)) ? this.b.imin(copied, this.b.int(0xffff)) : copied;
  }
}
