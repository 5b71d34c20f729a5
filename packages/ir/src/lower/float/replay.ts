// Runs a region from its script: one loop, with a case for each kind of instruction. However long the region is, a
// host's compiler then sees each emulation once, and has no value that it could share with the code that runs first.
import type { Builder } from "../../build/builder.ts";
import type { List } from "../../build/list.ts";
import { Op, Space, Type } from "../../opcodes.ts";
import { isWide, makeForm } from "../../ops/form.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { BufferResource } from "../../resources/types.ts";
import { lowestWord, oneIf } from "../integers.ts";
import { accesses } from "../memory/access.ts";
import type { ExactFloats } from "./exact-floats.ts";
import { isFloatOp } from "./host-floats.ts";
import { fixedBits, type Script, Step } from "./script.ts";

const LOAD = makeForm(Op.Load, Type.I32, Space.Local);
const STORE = makeForm(Op.Store, Type.Void, Space.Local);

function bufferOf(words: readonly number[]): BufferResource {
  return { binding: "storage", source: { kind: "data", words } };
}

export class Replay {
  private readonly b: Builder;
  private readonly buffer: number;
  /** The registers lie in local memory, after any that the shader uses. */
  private readonly base: number;

  constructor(
    private readonly pass: ExactFloats,
    /** The scripts of all regions. */
    private readonly words: List,
  ) {
    const { b, source } = pass;
    this.b = b;
    this.buffer = b.resources.buffer(bufferOf([]));
    this.base = source.uses.forms.some((form) => accesses(form, Space.Local)) ? (b.info.localBytes + 3) & ~3 : 0;
    b.info.localBytes = this.base;
  }

  /** Builds the loop for the latest script, and gives the values that it finds for `results`. */
  run(script: Script, start: Value, results: readonly Value[]): Value[] {
    const { b, pass, words } = this;
    b.info.localBytes = Math.max(b.info.localBytes, this.base + 4 * script.registerCount);
    for (const input of script.inputs) {
      this.store(b.int(script.registerOf(input)), input < start ? pass.map(input) : pass.copy(input));
    }
    const first = 4 * script.first;
    const counter = b.variable(b.zero);
    b.beginLoop([counter]);
    const offset = b.read(counter);
    b.breakIf(b.equal(offset, b.int(4 * words.length - first)));
    const word = (index: number): Value => b.loadConstant(this.buffer, offset, first + 4 * index);
    const half = (index: number): Value => b.bitExtract(word(index >> 1), b.int(16 * (index & 1)), b.int(16));
    const [kind, register, left, right] = [0, 1, 2, 3].map(half);
    const afterThreeWords = b.iadd(offset, b.int(12));
    b.write(counter, b.iadd(offset, b.int(8)));
    b.beginSwitch(kind);
    for (const [index, model] of script.models.entries()) {
      const hasThird = pass.source.c(model) !== NONE;
      b.beginCase([Step.Compute + index]);
      this.store(register, this.compute(model, [left, right, hasThird ? word(2) : NONE]));
      if (hasThird) b.write(counter, afterThreeWords);
    }
    b.beginCase([Step.Move]);
    this.store(register, this.load(left));
    b.beginCase([Step.Jump]);
    b.write(counter, word(1));
    b.beginCase([Step.JumpIfEqual]);
    b.write(counter, b.select(b.equal(this.load(register), word(2)), word(1), afterThreeWords));
    b.beginCase([]);
    this.store(register, word(1));
    b.endSwitch();
    b.endLoop();
    return results.map((result) => this.load(b.int(script.registerOf(result)), pass.source.type(result)));
  }

  /** Fills the buffer, after the last script. */
  finish(): void {
    this.b.resources.buffers[this.buffer] = bufferOf(this.words.toArray());
  }

  private compute(model: Value, registers: readonly Value[]): Value {
    const { b, pass } = this;
    const { source } = pass;
    const form = source.form(model);
    const [x, y, z] = registers.map((register, position) => {
      const operand = source.operand(model, position);
      return operand === NONE ? NONE : this.load(register, source.type(operand));
    });
    b.address = source.guestAddress(model);
    if (isFloatOp(form)) return pass.exact(form, x, y, z);
    const fixed = fixedBits(source, model);
    if (source.op(model) === Op.UDiv) return b.pure(form, x, b.int(fixed));
    return b.emit(form, fixed === -1 ? x : b.and(x, b.int(fixed)), y, z, source.immediate(model));
  }

  private address(register: Value, word: number): Value {
    const { b } = this;
    return b.iadd(b.shl(register, b.int(2)), b.int(this.base + 4 * word));
  }

  private load(register: Value, type = Type.I32): Value {
    const { b } = this;
    const low = b.emit(LOAD, this.address(register, 0));
    if (isWide(type)) return b.pack(low, b.emit(LOAD, this.address(register, 1)));
    return type === Type.Bool ? b.notEqual(low, b.zero) : low;
  }

  private store(register: Value, value: Value): void {
    const { b } = this;
    const type = b.type(value);
    b.emit(STORE, this.address(register, 0), type === Type.Bool ? oneIf(b, value) : lowestWord(b, value));
    if (isWide(type)) b.emit(STORE, this.address(register, 1), b.high(value));
  }
}
