import {
  type BufferBinding,
  Builder,
  isFloat,
  isWide,
  makeForm,
  type Reflection,
  type Value,
  type Variable,
} from "@shaderlift/ir";
import { Denormals, Op, Space, Type } from "@shaderlift/ir/opcodes";
import type { Header } from "./header.ts";
import { readBinding, slotOf } from "./interface.ts";
import { componentsOf, demand, parseIndexed, parseOperand, type Statement } from "./syntax.ts";

/** What is read where the driver promises nothing. */
export const GARBAGE = 0x5bad_5bad;

const NUMBER = /^(0x[\da-f]+|\d[\d.]*(e-?\d+)?|INF|NAN)$/;

/** Registers, condition codes and operands. Registers have no type: an instruction's suffix says how to read them. */
export class Machine {
  readonly b: Builder;
  /** The buffer that a long register points into, if it came from a local parameter. */
  readonly pointers = new Map<string, BufferBinding>();
  /** The instruction that last wrote each destination. */
  readonly origins = new Map<string, string>();
  private readonly cells = new Map<string, Variable>();

  constructor(
    readonly header: Header,
    readonly reflection: Reflection,
  ) {
    this.b = new Builder(header.info);
    this.b.resources.buffers.push(...reflection.buffers.map(({ resource }) => resource));
    this.b.resources.images.push(...reflection.images.map(({ resource }) => resource));
    for (const [name, width] of [...header.temporaries, ["CC", ""]]) {
      const garbage = width === "LONG" ? this.b.constant(Type.I64, GARBAGE, GARBAGE) : this.b.int(GARBAGE);
      for (let at = 0; at < 4; at++) this.cells.set(name + at, this.b.variable(garbage));
    }
  }

  /** The variables that a statement may change. */
  written({ operands: [first = "CC"] }: Statement): Variable[] {
    const { base, swizzle } = parseOperand(first);
    const cells = [base, "CC"].flatMap((name) => componentsOf(swizzle).map((at) => this.cells.get(name + at)));
    return cells.filter((cell) => cell !== undefined);
  }

  /** One component of a source operand, after its swizzle. */
  read(text: string, type: Type, component = 0): Value {
    const { b } = this;
    const { base, swizzle, negated, absolute } = parseOperand(text);
    if (NUMBER.test(base)) return this.literal(base, negated, type);
    const at = componentsOf(swizzle)[swizzle.length === 1 ? 0 : component];
    if (base.startsWith("{")) return this.read(base.slice(1, -1).split(",")[at], type);
    const value = this.source(base, at, type);
    demand(isWide(b.bitsTypeOf(value)) === isWide(type), `${text} has another width`);
    if (!negated && !absolute) return value;
    demand(isFloat(type), `${text} has a modifier, and is not read as a float`);
    // A modifier is arithmetic, so it flushes.
    const flushed = type === Type.F32 ? b.emit(makeForm(Op.FMul, type, Denormals.Flush), value, b.float(1)) : value;
    const magnitude = absolute ? b.fabs(flushed, type) : flushed;
    return negated ? b.fneg(magnitude, type) : magnitude;
  }

  /** An index is a register's component, or a number that is not negative. */
  index(text: string): Value {
    demand(/^\d+$/.test(text) || this.header.temporaries.has(parseOperand(text).base), `${text} cannot be an index`);
    return this.read(text, Type.I32);
  }

  /** Computes every component that the destination's mask names, and only then writes them. */
  write(
    { name, operands: [destination], suffixes }: Statement,
    compute: (component: number) => Value | undefined,
  ): void {
    const { base, swizzle, condition } = parseOperand(destination);
    const results = componentsOf(swizzle).map((at) => ({ at, value: compute(at), when: this.test(condition, at) }));
    for (const { at, value, when } of results) {
      if (value === undefined) continue;
      this.origins.set(`${base}.${"xyzw"[at]}`, name);
      this.assign(base, at, value, when);
      if (suffixes.includes("CC")) this.assign("CC", at, value, when);
    }
  }

  test(condition = "TR", component = 0): Value {
    const { b } = this;
    const [rule, letter] = condition.split(".");
    // The interpreter's texels are always resident.
    if (rule === "TR" || rule === "NONRESIDENT") return b.bool(rule === "TR");
    demand(rule === "NE" || rule === "EQ", `the model has no condition ${rule}`);
    const set = b.notEqual(b.read(this.cell("CC", letter ? componentsOf(letter)[0] : component)), b.zero);
    return rule === "NE" ? set : b.not(set);
  }

  /** The IR's number for the buffer that a declared name is bound to. */
  buffer(name: string, keyword: string): number {
    const declared = this.header.names.get(name);
    demand(declared?.keyword === keyword, `${name} is no ${keyword}`);
    const [path, index] = parseIndexed(declared.binding) ?? [];
    const kind = path === "program.buffer" ? "uniform" : path === "program.local" ? "pointer" : "storage";
    const found = this.reflection.buffers.findIndex(
      (binding) => binding.index === Number(index) && (binding.pointer ? "pointer" : binding.resource.binding) === kind,
    );
    demand(found >= 0, `reflection has nothing to bind to ${declared.binding}`);
    return found;
  }

  /** The driver does not check a constant buffer's bounds. */
  constant(buffer: number, offset: Value): Value {
    const { b } = this;
    const inside = b.equal(
      b.imin(b.and(offset, b.int(~3)), b.int(this.reflection.buffers[buffer].minBytes - 4)),
      offset,
    );
    return b.select(inside, b.loadConstant(buffer, offset), b.int(GARBAGE));
  }

  /** A literal is a number, not bits: a float instruction converts even a hexadecimal one. */
  private literal(text: string, negated: boolean, type: Type): Value {
    const magnitude = text === "INF" ? Number.POSITIVE_INFINITY : Number(text);
    const number = negated ? -magnitude : magnitude;
    if (isFloat(type)) return this.b.floatOf(type, number);
    demand(Number.isInteger(number), `${text} is no integer`);
    return type === Type.I64 ? this.b.fromBits(type, BigInt.asUintN(64, BigInt(number))) : this.b.int(number | 0);
  }

  private source(base: string, at: number, type: Type): Value {
    const { b, header } = this;
    const [name, index] = parseIndexed(base) ?? [base];
    if (header.temporaries.get(name) === "ARRAY") return b.load(Space.Local, this.element(index, at));
    if (header.temporaries.has(name)) return b.read(this.cell(name, at));
    if (name.includes(".")) return readBinding(b, base, at);
    const declared = header.names.get(name);
    demand(declared && !isWide(type), `${name} is not declared`);
    if (declared.keyword === "BUFFER4")
      return this.constant(this.buffer(name, "BUFFER4"), b.int(16 * Number(index) + 4 * at));
    if (declared.binding.startsWith("program.")) {
      // The model keeps an address as an offset into its buffer.
      const isAddress = declared.binding.startsWith("program.local") && at < 2;
      return isAddress ? b.zero : b.bufferSize(this.buffer(name, "PARAM"));
    }
    return readBinding(b, declared.binding, at, index === undefined ? undefined : this.index(index));
  }

  private assign(base: string, at: number, value: Value, when: Value): void {
    const { b } = this;
    const [name, index] = parseIndexed(base) ?? [base];
    if (name.startsWith("result.")) b.output(slotOf(base, at), value);
    else if (this.header.temporaries.get(name) === "ARRAY") b.store(Space.Local, this.element(index, at), value);
    else {
      const cell = this.cell(name, at);
      demand(b.bitsTypeOf(value) === b.bitsTypeOf(b.read(cell)), `${base} has another width`);
      b.write(cell, b.select(when, value, b.read(cell)));
    }
  }

  private element(index: string | undefined, at: number): Value {
    demand(index !== undefined && at === 0, "the model has only the first component of an array's elements");
    return this.b.shl(this.index(index), this.b.int(2));
  }

  private cell(name: string, at: number): Variable {
    const cell = this.cells.get(name + at);
    demand(cell !== undefined, `${name} is not declared`);
    return cell;
  }
}
