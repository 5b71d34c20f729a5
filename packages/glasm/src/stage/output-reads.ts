// Guarantees: only tessellation control reads an output. In GLASM's other stages they cannot be read, so each is kept
// in a variable too.
import { opOf, type Program, Rewriter, type Value, type Variable } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";

export function withoutOutputReads(program: Program): Program {
  const reads = program.uses.forms.some((form) => opOf(form) === Op.ReadOutput);
  return reads && program.info.stage !== "tessControl" ? new OutputReads(program).run() : program;
}

class OutputReads extends Rewriter {
  private readonly copies = new Map<number, Variable>();

  constructor(source: Program) {
    super(source);
    for (let value = source.start; value < source.end; value++) {
      const slot = source.immediate(value);
      if (source.op(value) === Op.ReadOutput && !this.copies.has(slot))
        this.copies.set(slot, this.b.variable(this.b.zero));
    }
    this.carried.push(...this.copies.values());
  }

  protected override visit(value: Value): Value {
    const { b, source } = this;
    const op = source.op(value);
    const copy = op === Op.Output || op === Op.ReadOutput ? this.copies.get(source.immediate(value)) : undefined;
    if (copy === undefined) return this.copy(value);
    if (op === Op.ReadOutput) return b.read(copy);
    b.write(copy, this.operand(value, 0));
    return this.copy(value);
  }
}
