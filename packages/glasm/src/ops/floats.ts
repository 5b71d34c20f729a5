import { type Form, opOf, typeOf, type Value } from "@shaderlift/ir";
import { Op, Type } from "@shaderlift/ir/opcodes";
import { Place } from "../registers/location.ts";
import { Template, Templates } from "../text/template.ts";
import type { Writer } from "../writer.ts";
import { floatTemplate } from "./float-templates.ts";

const ONE = 0x3f80_0000;

const RECIPROCAL = new Template("RCP.F $d,$f1");
/** The driver turns the minimum of a value and itself into a move, which keeps a denormal. */
const FLUSH = new Template("MUL.F.PREC $d,$f0,1");

/** The float ops that need no routine. */
export class Floats {
  private readonly templates = new Templates((form: Form) => floatTemplate(form));
  private readonly saturated = new Templates((form: Form) => floatTemplate(form, true));

  constructor(private readonly w: Writer) {}

  plain(value: Value, form: Form): void {
    this.w.instruction(this.templates.get(form), value);
  }

  divide(value: Value, form: Form): void {
    const { program } = this.w;
    const dividend = program.a(value);
    const inverts = dividend < program.start && typeOf(form) === Type.F32 && program.word(dividend) === ONE;
    this.w.instruction(inverts ? RECIPROCAL : this.templates.get(form), value);
  }

  minOrMax(value: Value, form: Form): void {
    const { program, locations } = this.w;
    const same = typeOf(form) === Type.F32 && locations[program.a(value)] === locations[program.b(value)];
    this.w.instruction(same ? FLUSH : this.templates.get(form), value);
  }

  /** A clamp that comes next, and is all that reads the result, becomes a suffix. Gives the last that it wrote. */
  arithmetic(value: Value, form: Form): Value {
    const { w } = this;
    const { program } = w;
    const next = (value + 1) as Value;
    const clamps = w.liveness.until[value] === next && next < program.end && program.op(next) === Op.FSaturate;
    if (
      !clamps ||
      w.callFor(program.form(next)) ||
      typeOf(form) !== Type.F32 ||
      program.type(next) !== Type.F32 ||
      program.a(next) !== value
    ) {
      this.plain(value, form);
      return value;
    }
    w.registers.release(next);
    w.instruction(this.saturated.get(form), value, next);
    return next;
  }

  changeSign(value: Value, form: Form): void {
    const { w } = this;
    const { program, locations } = w;
    const operand = locations[program.a(value)];
    if (!w.liveness.isModifier(program, value)) this.plain(value, form);
    else
      locations[value] = opOf(form) === Op.FNeg ? operand ^ Place.Negated : (operand & ~Place.Negated) | Place.Absolute;
  }
}
