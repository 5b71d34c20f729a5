import { type Form, opOf, type Profile, type Program, type Reflection, typeOf, type Value } from "@shaderlift/ir";
import { computesOnInt64, perProfile, routineForms } from "@shaderlift/ir/backend";
import { Op, Type } from "@shaderlift/ir/opcodes";
import { Access } from "./access.ts";
import { arithmetic, call } from "./arithmetic.ts";
import { Memories } from "./buffers.ts";
import { Control } from "./control.ts";
import type { Language, Syntax } from "./language.ts";
import { printRoutine, type Routine } from "./routines.ts";
import { Writer } from "./writer.ts";

/** Writes the bodies of lowered programs, one after another, in one walk each. */
export class Printer {
  readonly w: Writer;
  readonly memories: Memories;
  /** Whether the program or a function that it calls computes on 64-bit integers. */
  usesInt64 = false;
  private readonly control: Control;
  private readonly access: Access;
  /** The forms that this program has routines for, and those routines. */
  private called: readonly Form[] = [];
  private readonly routines: Routine[] = [];
  /** By op: 1 if any of those forms has it. */
  private readonly calledOps = new Uint8Array(Op.Cos + 1);
  private readonly routinesFor = perProfile(() => new Map<Form, Routine>());
  private routinePrinter?: Printer;

  constructor(syntax: Syntax, program: Program, profile: Profile) {
    this.w = new Writer(syntax, program, profile);
    this.memories = new Memories(this.w);
    this.control = new Control(this.w);
    this.access = new Access(this.w, this.memories);
  }

  /** Between this and `print`, a language names its own things and completes `memories`. */
  begin(program: Program, profile: Profile, reflection: Reflection): void {
    const { w } = this;
    w.begin(program, profile);
    this.control.begin();
    this.memories.begin(reflection);
    this.usesInt64 = profile.int64 && program.uses.forms.some(needsInt64);
    for (const form of this.called) this.calledOps[opOf(form)] = 0;
    this.called = routineForms(program, profile);
    for (let at = 0; at < this.called.length; at++) {
      const routine = this.routine(this.called[at], profile);
      this.calledOps[opOf(this.called[at])] = 1;
      this.routines[at] = routine;
      w.functions.use(routine);
      this.usesInt64 ||= routine.usesInt64;
    }
  }

  /** Adds the program's lines to the writer's. */
  print(language: Language): void {
    const { program } = this.w;
    for (let value = program.start; value < program.end; value++)
      this.instruction(value, program.form(value), language);
  }

  private instruction(value: Value, form: Form, language: Language): void {
    const { w, control, access } = this;
    const op = opOf(form);
    if (op >= Op.And && op <= Op.Cos) {
      const at = this.calledOps[op] ? this.called.indexOf(form) : -1;
      if (at < 0) return arithmetic(w, value, op, form);
      const { start, result, parameters } = this.routines[at];
      return call(w, value, start, result, parameters[0], parameters[parameters.length - 1]);
    }
    switch (op) {
      case Op.Phi:
        return w.hold(value);
      case Op.Extract:
      case Op.Select:
        return arithmetic(w, value, op, form);
      case Op.If:
        return control.beginIf(value);
      case Op.Else:
        return control.beginElse(value);
      case Op.EndIf:
        return control.endIf(value);
      case Op.Loop:
        return control.beginLoop(value);
      case Op.Break:
        return control.break(value);
      case Op.EndLoop:
        return control.endLoop(value);
      case Op.Switch:
        return control.beginSwitch(value);
      case Op.Case:
        return control.beginCase(value);
      case Op.EndSwitch:
        return control.endSwitch(value);
      case Op.LoadConstant:
        return access.loadConstant(value, form);
      case Op.BufferSize:
        return access.bufferSize(value);
      case Op.Load:
        return access.load(value, form);
      case Op.Store:
        return access.store(value, form);
      case Op.Atomic:
        return access.atomic(value, form);
      default:
        return language.instruction(value, op, form);
    }
  }

  private routine(form: Form, profile: Profile): Routine {
    const known = this.routinesFor(profile);
    let routine = known.get(form);
    if (!routine) {
      this.routinePrinter ??= new Printer(this.w.syntax, this.w.program, profile);
      routine = printRoutine(this.routinePrinter, form, profile);
      known.set(form, routine);
    }
    return routine;
  }
}

function needsInt64(form: Form): boolean {
  return computesOnInt64(form) || (typeOf(form) === Type.I64 && (opOf(form) === Op.Phi || opOf(form) === Op.Select));
}
