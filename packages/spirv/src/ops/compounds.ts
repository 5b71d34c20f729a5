// A compound op is written in place, from a small program of its parts. A call would be shorter, but a driver takes far
// longer to inline it than we do.
import { compoundBody, type Form, type Profile, type Program, perProfile, typeOf, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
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

interface Translator {
  instruction(value: Value, form: Form): void;
}

export function compound(w: Writer, translator: Translator, value: Value, form: Form): number {
  const { program } = w;
  const type = typeOf(form);
  const body = bodyOf(form, w.profile);
  const first = w.read(program.a(value), type);
  const second = program.b(value) && w.read(program.b(value), type);
  const third = program.c(value) && w.read(program.c(value), type);
  w.enter(body);
  let part = body.start;
  for (; body.op(part) === Op.Input; part++) {
    w.define(part, type, part === body.start ? first : part === body.start + 1 ? second : third);
  }
  for (; part < body.end - 1; part++) translator.instruction(part, body.form(part));
  const result = w.read(body.a(part), type);
  w.leave(program);
  return result;
}
