// The pass that keeps a host's compiler from its faults with floats, once an analysis has found where they threaten.
import type { Builder } from "../../build/builder.ts";
import { isWide } from "../../ops/form.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import type { Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { opaqueZero } from "../driver-faults.ts";

/** What avoids a fault: hiding an instruction's operands from the host's compiler, or mending its result. */
export enum Remedy {
  None = 0,
  HideFirst = 1,
  HideSecond = 2,
  HideThird = 4,
  ClearSign = 8,
}

function hidden(b: Builder, value: Value, zero: Value): Value {
  return b.or(value, isWide(b.type(value)) ? b.pack(zero, zero) : zero);
}

export class Remedies extends Rewriter {
  private readonly zero = opaqueZero(this.b);

  constructor(
    source: Program,
    private readonly remedyFor: (value: Value) => Remedy,
    constantsToHide: Iterable<Value> = [],
  ) {
    super(source);
    for (const constant of constantsToHide) this.replace(constant, hidden(this.b, this.map(constant), this.zero));
  }

  protected override visit(value: Value): Value {
    const { b, source, zero } = this;
    const remedy = this.remedyFor(value);
    if (remedy === Remedy.None) return this.copy(value);
    if (remedy === Remedy.ClearSign) return b.and(this.copy(value), b.int(0x7fff_ffff));
    const x = this.operand(value, 0);
    const y = this.operand(value, 1);
    const z = this.operand(value, 2);
    return b.emit(
      source.form(value),
      remedy & Remedy.HideFirst ? hidden(b, x, zero) : x,
      remedy & Remedy.HideSecond ? hidden(b, y, zero) : y,
      remedy & Remedy.HideThird ? hidden(b, z, zero) : z,
    );
  }
}
