// Loads, stores and atomics. One that may leave its buffer calls a function that checks, so that it stays an expression.
import { type Form, formName, isFloat, possibleBits, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { AtomicOp, Mask, Op, Space, Type } from "@shaderlift/ir/opcodes";
import type { Memories, Memory } from "./buffers.ts";
import type { Parameter } from "./language.ts";
import { unsignedLiteral } from "./literals.ts";
import { COMPONENTS, Shape, scalarOf } from "./shape.ts";
import { Level, type Writer } from "./writer.ts";

const OFFSET: Parameter = ["offset", Shape.U32];

export class Access {
  constructor(
    private readonly w: Writer,
    private readonly memories: Memories,
  ) {}

  loadConstant(value: Value, form: Form): void {
    const { w, memories } = this;
    const { program } = w;
    const memory = memories.of(value);
    const { resource, minBytes } = memories.bindings[program.immediate(value)];
    const address = program.a(value);
    const offset = (program.word(address) & ~3) >>> 0;
    const component = COMPONENTS[(offset >> 2) & 3];
    const field = memory.fields && memory.fieldAt.get(offset);
    if (resource.binding === "storage") this.load(value, form);
    else if (address >= program.start) this.indexConstant(value, memory, minBytes);
    else if (offset >= minBytes) w.define(value, Shape.U32, "0u");
    else if (!field) w.define(value, memory.element, `${memory.array}[${offset >> 4}]${component}`);
    else {
      const row = field.rows > 1 ? `[${(offset - field.offset) >> 4}]` : "";
      const text = memory.base + field.name + row + (field.shape > Shape.Lane ? component : "");
      w.define(value, scalarOf(field.shape), text);
    }
  }

  bufferSize(value: Value): void {
    const { w, memories } = this;
    const index = w.program.immediate(value);
    const { resource, minBytes } = memories.bindings[index];
    if (resource.binding === "uniform") w.define(value, Shape.U32, unsignedLiteral(minBytes));
    else w.define(value, Shape.U32, `${memories.buffers[index].length} * 4u`, Level.Product);
  }

  load(value: Value, form: Form): void {
    const { w } = this;
    const memory = this.memories.of(value);
    const { element } = memory;
    const address = w.program.a(value);
    if (!memory.checked) {
      w.define(value, element, this.loaded(memory, form, place(memory, this.index(address))));
      return;
    }
    const name = `load_${memory.name}`;
    if (!w.functions.has(name)) {
      const word = this.loaded(memory, form, place(memory, "offset >> 2u"));
      w.addFunction(name, [OFFSET], element, [guard(memory, zeroOf(element)), `return ${word};`]);
    }
    w.define(value, element, `${name}(${w.word(address)})`);
  }

  store(value: Value, form: Form): void {
    const { w } = this;
    const memory = this.memories.of(value);
    const address = w.program.a(value);
    if (form & Mask.StoreSize) w.refuse(value, formName(form));
    const data = w.settled(w.program.b(value), memory.element);
    if (!memory.checked) {
      w.statement(value, this.stored(memory, form, place(memory, this.index(address, true)), data));
      return;
    }
    const name = `store_${memory.name}`;
    if (!w.functions.has(name)) {
      const body = [guard(memory, ""), `${this.stored(memory, form, place(memory, "offset >> 2u"), "value")};`];
      w.addFunction(name, [OFFSET, ["value", memory.element]], undefined, body);
    }
    w.statement(value, `${name}(${w.settled(address, Shape.U32)}, ${data})`);
  }

  atomic(value: Value, form: Form): void {
    const { w } = this;
    const { program, syntax } = w;
    const memory = this.memories.of(value);
    if (isFloat(sourceOf(form)) || (form & Mask.Space) === Space.Local) w.refuse(value, formName(form));
    const wide = typeOf(form) === Type.I64;
    const shape = wide ? Shape.U64 : Shape.U32;
    const swaps = (form & Mask.AtomicOp) === AtomicOp.CompareSwap;
    const data = w.settled(program.b(value), shape);
    const comparand = swaps ? w.settled(program.c(value), shape) : undefined;
    if (!memory.checked && !wide && !(swaps && syntax.swapBody)) {
      const target = place(memory, this.index(program.a(value), true));
      w.define(value, shape, syntax.atomic(form, target, data, comparand ?? ""));
      return;
    }
    const name = `atomic_${formName(form)
      .split(".")
      .at(form & Mask.Sign ? -2 : -1)}${wide ? "64" : ""}_${memory.name}`;
    if (!w.functions.has(name)) {
      const target = wide ? `wide_${memory.name}[offset >> 3u]` : place(memory, "offset >> 2u");
      const body = (swaps && syntax.swapBody?.(target, program.info.stage === "fragment")) || [
        `return ${syntax.atomic(form, target, "value", "expected")};`,
      ];
      const parameters: Parameter[] = [OFFSET, ["value", shape], ["expected", shape]];
      const check = memory.checked ? [guard(memory, wide ? " 0ul" : " 0u", wide ? "(offset | 4u)" : "offset")] : [];
      w.addFunction(name, parameters.slice(0, swaps ? 3 : 2), shape, [...check, ...body]);
    }
    w.define(value, shape, w.call(name, w.settled(program.a(value), Shape.U32), data, comparand));
  }

  private indexConstant(value: Value, memory: Memory, bytes: number): void {
    const { w } = this;
    const name = `load_${memory.name}`;
    if (!w.functions.has(name)) {
      const check = `if (offset >= ${unsignedLiteral(bytes)}) { return${zeroOf(memory.element)}; }`;
      const word = `return ${memory.array}[offset >> 4u][(offset >> 2u) & 3u];`;
      w.addFunction(name, [OFFSET], memory.element, [check, word]);
    }
    w.define(value, memory.element, `${name}(${w.word(w.program.a(value))})`);
  }

  /** A byte address as an index of words. */
  private index(address: Value, settled = false): string {
    const { w } = this;
    const { program } = w;
    if (address < program.start) return `${program.word(address) >>> 2}u`;
    const count = w.isInlined(address) && program.op(address) === Op.Shl ? program.b(address) : address;
    const scaled =
      count < program.start && program.word(count) === 2 && possibleBits(program, program.a(address)) >>> 30 === 0;
    const source = scaled ? program.a(address) : address;
    const loosest = scaled ? Level.Choice : Level.Unary;
    const text = settled ? w.settled(source, Shape.U32, loosest) : w.read(source, Shape.U32, loosest);
    return scaled ? text : `${text} >> 2u`;
  }

  private loaded(memory: Memory, form: Form, word: string): string {
    return isAtomic(memory, form) ? this.w.syntax.atomicLoad(word) : word;
  }

  private stored(memory: Memory, form: Form, word: string, data: string): string {
    return isAtomic(memory, form) ? this.w.syntax.atomicStore(word, data) : `${word} = ${data}`;
  }
}

/** Shared memory cannot be declared volatile. */
function isAtomic({ atomic }: Memory, form: Form): boolean {
  return atomic || ((form & Mask.Coherence) !== 0 && (form & Mask.Space) === Space.Shared);
}

function place({ array, base }: Memory, index: string): string {
  return base ? `${array}[${base} + (${index})]` : `${array}[${index}]`;
}

/** `result` has a space before it, if it is not empty. */
function guard({ length }: Memory, result: string, offset = "offset"): string {
  return `if ((${offset} >> 2u) >= ${length}) { return${result}; }`;
}

function zeroOf(shape: Shape): string {
  return shape === Shape.F32 ? " 0.0" : " 0u";
}
