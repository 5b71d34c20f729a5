import {
  type Form,
  formName,
  loweredRoutine,
  NONE,
  OPS,
  operandType,
  opOf,
  type Profile,
  type Program,
  type Reflection,
  reflect,
  routineForms,
  sourceOf,
  typeOf,
  type Value,
} from "@shaderlift/ir";
import { Mask, Op, Slot, Type } from "@shaderlift/ir/opcodes";
import { Access } from "./access.ts";
import { arithmetic, call } from "./arithmetic.ts";
import { Memories } from "./buffers.ts";
import { Control } from "./control.ts";
import type { Language, Parameter, Syntax } from "./language.ts";
import { Shape, shapeOfType } from "./shape.ts";
import { Writer } from "./writer.ts";

/** A function that computes one compound or float op exactly. */
interface Routine {
  readonly name: string;
  /** Its own definition comes last. */
  readonly functions: ReadonlyMap<string, string>;
  readonly usesInt64: boolean;
}

const PARAMETERS = "abc";

/** Writes the bodies of lowered programs, one after another, in one walk each. */
export class Printer {
  readonly w: Writer;
  readonly memories: Memories;
  /** Whether the program or a function that it calls computes on 64-bit integers. */
  usesInt64 = false;
  private readonly control: Control;
  private readonly access: Access;
  /** The names of the routines that this program calls. */
  private readonly called = new Map<Form, string>();
  private readonly routines = new WeakMap<Profile, Map<Form, Routine>>();
  private routinePrinter?: Printer;

  constructor(syntax: Syntax, program: Program, profile: Profile) {
    this.w = new Writer(syntax, program, profile);
    this.memories = new Memories(this.w);
    this.control = new Control(this.w);
    this.access = new Access(this.w, this.memories);
  }

  /** Between this and `print`, a language names its own things and completes `memories`. */
  begin(program: Program, profile: Profile, reflection: Reflection): void {
    const { w, called } = this;
    w.begin(program, profile);
    this.control.begin();
    this.memories.begin(reflection);
    this.usesInt64 = profile.int64 && program.uses.forms.some(computesOnInt64);
    if (called.size > 0) called.clear();
    for (const form of routineForms(program, profile)) {
      const routine = this.routine(form, profile);
      called.set(form, routine.name);
      for (const [name, definition] of routine.functions) w.functions.set(name, definition);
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
      const routine = this.called.size > 0 ? this.called.get(form) : undefined;
      if (routine === undefined) arithmetic(w, value, op, form);
      else call(w, value, routine, resultOf(form), shapeOfType(sourceOf(form), (form & Mask.Sign) !== 0));
      return;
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
    const known = this.routines.get(profile) ?? new Map<Form, Routine>();
    const routine = known.get(form) ?? this.printRoutine(form, profile);
    this.routines.set(profile, known.set(form, routine));
    return routine;
  }

  private printRoutine(form: Form, profile: Profile): Routine {
    const program = loweredRoutine(form, profile);
    this.routinePrinter ??= new Printer(this.w.syntax, program, profile);
    const printer = this.routinePrinter;
    const { w } = printer;
    const result = resultOf(form);
    const parameters = OPS[opOf(form)].operands.map(
      (_, at): Parameter => [PARAMETERS[at], shapeOfType(operandType(form, at), (form & Mask.Sign) !== 0)],
    );
    printer.begin(program, { ...profile, sourceCode: false }, reflect(program, []));
    printer.print({
      instruction(value, op) {
        if (op === Op.Input) {
          const [name, shape] = parameters[(program.immediate(value) - Slot.Generic) >> 2];
          w.define(value, shape, name);
        } else w.statement(value, `return ${returned(w, program.a(value), result)}`);
      },
    });
    const name = routineName(form);
    const definition = `${w.syntax.signature(name, parameters, result)} {${w.lines.join()}\n}`;
    return { name, functions: new Map(w.functions).set(name, definition), usesInt64: printer.usesInt64 };
  }
}

function resultOf(form: Form): Shape {
  return shapeOfType(typeOf(form), (form & Mask.Sign) !== 0);
}

/** A routine gives a boolean as a choice of 1 or 0. */
function returned(w: Writer, value: Value, result: Shape): string {
  const { program } = w;
  if (result !== Shape.Bool) return w.settled(value, result);
  const chosen = w.isInlined(value) && program.op(value) === Op.Select ? program.b(value) : NONE;
  if (chosen !== NONE && chosen < program.start && program.word(chosen) === 1 && program.c(value) < program.start) {
    return w.settled(program.a(value), Shape.Bool);
  }
  return `(${w.settled(value, Shape.U32)}) != 0u`;
}

/** Such as `fmul_flush`, `fadd_f16_up`, `fma_exact` and `swapbytes`. */
function routineName(form: Form): string {
  const parts = formName(form).split(".");
  const shown =
    typeOf(form) === sourceOf(form) || opOf(form) === Op.FCompare ? parts.filter((part) => part !== "f32") : parts;
  return shown.length === 1 && opOf(form) !== Op.SwapBytes ? `${shown[0]}_exact` : shown.join("_");
}

function computesOnInt64(form: Form): boolean {
  const op = opOf(form);
  const moves = op === Op.Const || op === Op.Pack || op === Op.Low || op === Op.High;
  return !moves && (typeOf(form) === Type.I64 || sourceOf(form) === Type.I64);
}
