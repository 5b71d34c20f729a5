import {
  compoundBody,
  type Form,
  formName,
  type Profile,
  type Program,
  perProfile,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { Op, type Type } from "@shaderlift/ir/opcodes";
import { Spv } from "../spec/opcodes.ts";
import type { Writer } from "../writer/writer.ts";

/** The body of each compound op: its inputs, its parts, and one output. */
const bodiesFor = perProfile(() => new Map<Form, Program>());

function bodyOf(form: Form, profile: Profile): Program {
  const bodies = bodiesFor(profile);
  let body = bodies.get(form);
  if (!body) {
    body = compoundBody(form, profile);
    bodies.set(form, body);
  }
  return body;
}

/** A compound op is a call, and each form that is used has one function after `main`. Drivers inline them all. */
export class Calls {
  private readonly forms: Form[] = [];
  private readonly functions: number[] = [];
  /** For each function, its type and number of operands as one key, and the id of its function type. */
  private readonly signatures: number[] = [];
  private readonly types: number[] = [];
  private count = 0;

  constructor(
    private readonly w: Writer,
    private readonly translate: (value: Value, form: Form) => void,
  ) {}

  begin(): void {
    this.count = 0;
  }

  call(value: Value, form: Form): number {
    const { w } = this;
    const { program } = w;
    const type = typeOf(form);
    const b = program.b(value);
    const c = program.c(value);
    const first = w.read(program.a(value), type);
    const second = b ? w.read(b, type) : undefined;
    return w.op(Spv.FunctionCall, type, this.functionOf(form), first, second, c ? w.read(c, type) : undefined);
  }

  /** Writes the functions that were called. */
  define(): void {
    const { w } = this;
    const { program } = w;
    for (let index = 0; index < this.count; index++) this.defineFunction(index, bodyOf(this.forms[index], w.profile));
    w.program = program;
  }

  private functionOf(form: Form): number {
    const { forms, functions } = this;
    for (let index = 0; index < this.count; index++) if (forms[index] === form) return functions[index];
    forms[this.count] = form;
    functions[this.count] = this.w.newId();
    return functions[this.count++];
  }

  private defineFunction(index: number, body: Program): void {
    const { w } = this;
    const type = typeOf(this.forms[index]);
    const operands = body.uses.inputSlots.length;
    const output = (body.end - 1) as Value;
    w.beginFunction(body);
    if (w.debug) w.name(this.functions[index], formName(this.forms[index]));
    w.code.put(Spv.Function, w.type(type), this.functions[index], 0, this.functionType(index, type, operands));
    let value = body.start;
    for (; body.op(value) === Op.Input; value++) {
      const parameter = w.newId();
      w.code.put(Spv.FunctionParameter, w.type(type), parameter);
      w.define(value, type, parameter);
    }
    w.code.put(Spv.Label, w.newId());
    for (; value < output; value++) this.translate(value, body.form(value));
    w.code.put(Spv.ReturnValue, w.read(body.a(output), type));
    w.code.put(Spv.FunctionEnd);
  }

  /** A module may declare each function type only once. */
  private functionType(index: number, type: Type, operands: number): number {
    const { w, signatures, types } = this;
    signatures[index] = 4 * type + operands;
    const first = signatures.indexOf(signatures[index]);
    if (first < index) return types[first];
    types[index] = w.newType(Spv.TypeFunction, w.type(type));
    for (let operand = 0; operand < operands; operand++) w.globals.append(w.type(type));
    return types[index];
  }
}
