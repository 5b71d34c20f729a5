// Needs: nothing. Guarantees: on a host where lanes cannot choose elements of an image array apart, every element is a
// constant. An op on a computed element becomes a switch with one case for each, the last taking any index past it.
// An emitter of source code writes that switch itself, unless the program asks about residency.
import type { Variable } from "../../build/variables.ts";
import { ImageOperand, Op, Type } from "../../opcodes.ts";
import { opOf } from "../../ops/form.ts";
import { asksResidency } from "../../ops/queries.ts";
import { OPS } from "../../ops/table.ts";
import { Rewriter } from "../../passes/rewriter.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import type { Lowering } from "../lowering.ts";

export const imageArrays: Lowering = {
  name: "image-arrays",
  concerns: (form, { nonUniformImages, sourceCode }) =>
    OPS[opOf(form)].list === "image" && !nonUniformImages && (!sourceCode || asksResidency(form)),
  run: (program) =>
    program.uses.images.some(({ elements }) => elements.length > 1) ? new ImageArrays(program).run() : program,
};

class ImageArrays extends Rewriter {
  /** The elements of each tuple that came out of a switch. */
  private readonly tuples = new Map<Value, Value[]>();
  /** One bit for each element of a tuple that is read. */
  private readonly extracted = new Map<Value, number>();

  constructor(source: Program) {
    super(source);
    for (let value = source.start; value < source.end; value++) {
      if (source.op(value) !== Op.Extract) continue;
      this.extracted.set(source.a(value), (this.extracted.get(source.a(value)) ?? 0) | (1 << source.immediate(value)));
    }
  }

  protected override visit(value: Value): Value {
    const { source } = this;
    const op = source.op(value);
    if (op === Op.Extract) return this.tuples.get(source.a(value))?.[source.immediate(value)] ?? this.copy(value);
    const computed = OPS[op].list === "image" && source.listed(value, ImageOperand.Element) >= source.start;
    return computed ? this.eachElement(value) : this.copy(value);
  }

  private eachElement(value: Value): Value {
    const { b, source } = this;
    const type = source.type(value);
    const image = source.immediate(value);
    const count = source.uses.images[image].elements.length;
    const operands = this.imageOperands(value);
    const read = this.extracted.get(value) ?? 0;
    const isScalar = type === Type.I32 || type === Type.I64;
    const first = isScalar ? b.constant(type, 0) : b.zero;
    const results: Variable[] = [first, b.zero, b.zero, b.zero, b.false].map((initial) => b.variable(initial));
    b.beginSwitch(operands[ImageOperand.Element]);
    for (let element = 0; element < count; element++) {
      b.beginCase(element < count - 1 ? [element] : []);
      operands[ImageOperand.Element] = b.int(element);
      const result = b.emitList(source.form(value), operands, image);
      if (isScalar) b.write(results[0], result);
      results.forEach((variable, index) => {
        if ((read >> index) & 1) b.write(variable, b.extract(result, index));
      });
    }
    b.endSwitch();
    if (type === Type.Tuple)
      this.tuples.set(
        value,
        results.map((variable) => b.read(variable)),
      );
    return isScalar ? b.read(results[0]) : NONE;
  }
}
