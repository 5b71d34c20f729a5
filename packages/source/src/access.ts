// Loads, stores and atomics. One that may leave its buffer calls a function that checks, so that it stays an expression.
import { type Form, formName, isFloat, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { possibleBits } from "@shaderlift/ir/backend";
import { AtomicOp, Mask, Op, Space, Type } from "@shaderlift/ir/opcodes";
import type { Memories, Memory } from "./buffers.ts";
import { unsignedLiteral } from "./literals.ts";
import { COMPONENTS, Shape, scalarOf } from "./shape.ts";
import { Spellings } from "./spellings.ts";
import { endCall, Level, type Writer } from "./writer.ts";

/** What selects each word of an array of rows. */
const WORDS = new Spellings((word) => `[${word >> 2}]${COMPONENTS[word & 3]}`);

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
    const field = memory.fieldAt?.get(offset);
    if (resource.binding === "storage") this.load(value, form);
    else if (address >= program.start) this.indexConstant(value, memory, minBytes);
    else if (offset >= minBytes) w.define(value, Shape.U32, "0u");
    else if (!field) w.define(value, memory.element, memory.array + WORDS.of(offset >> 2));
    else {
      const word = (offset - field.offset) >> 2;
      const part = field.rows > 1 ? WORDS.of(word) : field.shape > Shape.Lane ? COMPONENTS[word] : "";
      const text = memory.base + field.name + part;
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
    memory.loader ??= this.define(
      `load_${memory.name}`,
      element,
      guard(memory, zeroOf(element)),
      `return ${this.loaded(memory, form, place(memory, "offset >> 2u"))};`,
    );
    w.define(value, element, endCall(memory.loader, w.word(address)));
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
    memory.storer ??= this.define(
      `store_${memory.name}`,
      undefined,
      guard(memory, ""),
      `${this.stored(memory, form, place(memory, "offset >> 2u"), "value")};`,
      w.syntax.parameter("value", memory.element),
    );
    w.statement(value, endCall(memory.storer, w.settled(address, Shape.U32), data));
  }

  atomic(value: Value, form: Form): void {
    const { w } = this;
    const { program, syntax } = w;
    const memory = this.memories.of(value);
    if (isFloat(sourceOf(form)) || (form & Mask.Space) === Space.Local) w.refuse(value, formName(form));
    const wide = typeOf(form) === Type.I64;
    // OpenGL adds, exchanges and swaps 64 bits only if they are signed.
    const shape = wide ? Shape.S64 : Shape.U32;
    const swaps = (form & Mask.AtomicOp) === AtomicOp.CompareSwap;
    const data = w.settled(program.b(value), shape);
    const comparand = swaps ? w.settled(program.c(value), shape) : undefined;
    if (!memory.checked && !wide && !(swaps && syntax.swapBody)) {
      const target = place(memory, this.index(program.a(value), true));
      w.define(value, shape, syntax.atomic(form, target, data, comparand ?? ""));
      return;
    }
    memory.atomics ??= new Map();
    // Lowering leaves only one signedness of a minimum or maximum at each width.
    const kind = (form & Mask.AtomicOp) | shape;
    const start = memory.atomics.get(kind) ?? this.defineAtomic(memory, form, shape, swaps);
    memory.atomics.set(kind, start);
    w.define(value, shape, endCall(start, w.settled(program.a(value), Shape.U32), data, comparand));
  }

  private defineAtomic(memory: Memory, form: Form, shape: Shape, swaps: boolean): string {
    const { program, syntax } = this.w;
    const wide = shape === Shape.S64;
    const operation = formName(form)
      .split(".")
      .at(form & Mask.Sign ? -2 : -1);
    const target = wide ? `wide_${memory.name}[offset >> 3u]` : place(memory, "offset >> 2u");
    const check = memory.checked ? guard(memory, wide ? " 0l" : " 0u", wide ? "(offset | 4u)" : "offset") : "";
    const action =
      (swaps && syntax.swapBody?.(target, program.info.stage === "fragment")) ||
      `return ${syntax.atomic(form, target, "value", "expected")};`;
    const data = syntax.parameter("value", shape) + (swaps ? `, ${syntax.parameter("expected", shape)}` : "");
    return this.define(`atomic_${operation}${wide ? "64" : ""}_${memory.name}`, shape, check, action, data);
  }

  /** A function of a byte offset, and of any `data`. Gives the start of a call. */
  private define(name: string, result: Shape | undefined, check: string, action: string, data?: string): string {
    const { functions, syntax } = this.w;
    const offset = syntax.parameter("offset", Shape.U32);
    return functions.add(name, data ? `${offset}, ${data}` : offset, result, check ? `${check}\n  ${action}` : action);
  }

  private indexConstant(value: Value, memory: Memory, bytes: number): void {
    const { w } = this;
    memory.loader ??= this.define(
      `load_${memory.name}`,
      memory.element,
      `if (offset >= ${unsignedLiteral(bytes)}) { return${zeroOf(memory.element)}; }`,
      `return ${memory.array}[offset >> 4u][(offset >> 2u) & 3u];`,
    );
    w.define(value, memory.element, endCall(memory.loader, w.word(w.program.a(value))));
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
