import { Builder } from "../build/builder.ts";
import { compact } from "../build/compact.ts";
import { demandAll } from "../build/demands.ts";
import { returnStorage } from "../build/storage.ts";
import { ShaderError } from "../errors.ts";
import { Op } from "../opcodes.ts";
import { type Form, opOf } from "../ops/form.ts";
import { OPS } from "../ops/table.ts";
import { Field, NONE, type Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";

/** For each marker that divides or closes a construct, the markers that it can follow. */
const FOLLOWS: Partial<Record<Op, readonly Op[]>> = {
  [Op.Else]: [Op.If],
  [Op.EndIf]: [Op.If, Op.Else],
  [Op.EndLoop]: [Op.Loop],
  [Op.Case]: [Op.Switch, Op.Case],
  [Op.EndSwitch]: [Op.Case],
};

/** Stores instructions exactly as they are given, phis and markers included. It checks only that markers pair up. */
export class VerbatimBuilder extends Builder {
  private readonly pending: { opener: Value; latest: Op }[] = [];
  /** The breaks so far of each open loop. */
  private readonly breaks: number[] = [];

  add(form: Form, operands: readonly number[], given: number): Value {
    const op = opOf(form);
    const immediate = op === Op.Break ? this.countBreak() : given;
    const [a = NONE, b = NONE, c = NONE] = OPS[op].list ? [this.listWords.length, operands.length] : operands;
    if (OPS[op].list) for (const operand of operands) this.listWords.push(operand);
    const value = this.append(form, a, b, c, immediate);
    if (op === Op.If || op === Op.Loop || op === Op.Switch) this.pending.push({ opener: value, latest: op });
    else if (FOLLOWS[op]) this.pair(value, op);
    if (op === Op.Loop) this.breaks.push(0);
    if (op === Op.EndLoop) this.breaks.pop();
    return value;
  }

  setListed(value: Value, position: number, operand: Value): void {
    this.lists[this.a(value) + position] = operand;
  }

  /** The first marker of a construct that is still open. */
  unclosed(): Value | undefined {
    return this.pending.at(-1)?.opener;
  }

  /** Gives the program, and where in it each value went. */
  finishVerbatim(): { program: Program; moved: Int32Array } {
    demandAll(this);
    const program = compact(this, false);
    const moved = this.storage.moved.slice(0, this.end);
    returnStorage(this.storage);
    return { program, moved };
  }

  private countBreak(): number {
    if (this.breaks.length === 0) throw new ShaderError("malformed", "break is outside any loop");
    return this.breaks[this.breaks.length - 1]++;
  }

  private pair(marker: Value, op: Op): void {
    const construct = this.pending.at(-1);
    if (!construct || !FOLLOWS[op]?.includes(construct.latest)) {
      const expected = FOLLOWS[op]?.map((other) => OPS[other].name).join(" or ");
      throw new ShaderError("malformed", `${OPS[op].name} has no ${expected} before it`);
    }
    this.setField(marker, Field.Scope, construct.opener);
    construct.latest = op;
    if (op !== Op.Else && op !== Op.Case) this.pending.pop();
  }
}
