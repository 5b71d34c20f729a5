// Finds which handles a register can hold, as functions of guest state.
import { type Builder, NONE, OPS, type Origin, possibleBits, type Value } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { refuse } from "./machine.ts";

/** The elements of a table whose index has no known bound: as many as a stage has bindings. */
const TABLE_LENGTH = 32;
const MAX_HANDLES = 256;
const MAX_STEPS = 256;

/** The handles that an instruction may use. */
export interface Handles {
  readonly origins: readonly Origin[];
  /** Which of them it does, where there are several. It may be past the last. */
  readonly element: Value;
  /** They are a table's first entries, and it may be shorter. */
  readonly openEnded?: boolean;
}

/** A load from a constant buffer at `start + (index << shift)`. */
interface Table {
  readonly start: number;
  readonly shift: number;
  readonly length: number;
  readonly scaledIndex: Value;
}

export function traceHandle(b: Builder, handle: Value): Handles {
  const single = b.resources.originOf(handle);
  if (single !== undefined) return { origins: [single], element: NONE };
  const search = new Search(b);
  const candidates = search.candidates(handle);
  const origins = candidates.map((candidate) => b.resources.originOf(candidate) ?? untraceable());
  if (origins.length === 0) untraceable();
  const { table } = search;
  if (table && !search.chooses && table.length === candidates.length) {
    return { origins, element: b.shr(table.scaledIndex, b.int(table.shift)), openEnded: true };
  }
  let element = b.zero;
  for (let index = 1; index < candidates.length; index++) {
    element = b.select(b.equal(handle, candidates[index]), b.int(index), element);
  }
  return { origins, element };
}

function untraceable(): never {
  return refuse("the handle does not come from constant buffers");
}

class Search {
  /** The table that was met, and whether anything else chooses among the candidates too. */
  table: Table | undefined = undefined;
  chooses = false;
  private steps = 0;
  private readonly assumed = new Map<Value, boolean>();

  constructor(private readonly b: Builder) {}

  /** Values that follow from guest state alone, one of which equals this one. They are built afresh, to be visible. */
  candidates(value: Value): Value[] {
    const { b } = this;
    const op = b.op(value);
    if (value === NONE) return [];
    if (op === Op.Const) return [value];
    if (++this.steps > MAX_STEPS) untraceable();
    if (op === Op.Copy) return this.candidates(b.a(value));
    if (op === Op.LoadConstant)
      return this.offsets(b.a(value)).map((offset) => b.loadConstant(b.immediate(value), offset));
    if (op === Op.Select) return this.either(b.a(value), b.b(value), b.c(value));
    if (op === Op.Phi && b.phiCondition(value) !== NONE) {
      return this.either(b.phiCondition(value), b.listed(value, 0), b.listed(value, 1));
    }
    // A loop that is still open has not said yet what comes round.
    if (op === Op.Phi && !(b.isLoopPhi(value) && b.listed(value, 1) === NONE)) {
      return this.union(
        Array.from({ length: b.listLength(value) }, (_, edge) => this.candidates(b.listed(value, edge))),
      );
    }
    if (!OPS[op].semantics) untraceable();
    let rows: Value[][] = [[]];
    for (let position = 0; position < b.operandCount(value); position++) {
      const choices = this.candidates(b.operand(value, position));
      rows = limited(rows.flatMap((row) => choices.map((choice) => [...row, choice])));
    }
    return rows.map(([x, y, z]) => b.emit(b.form(value), x, y, z));
  }

  /** What a register held before two complementary writes is no candidate, so each arm remembers its condition. */
  private either(condition: Value, whenTrue: Value, whenFalse: Value): Value[] {
    const { b, assumed } = this;
    if (b.op(condition) === Op.Not) return this.either(b.a(condition), whenFalse, whenTrue);
    if (assumed.has(condition)) return this.candidates(assumed.get(condition) ? whenTrue : whenFalse);
    const arms = [whenTrue, whenFalse].map((arm, index) => {
      assumed.set(condition, index === 0);
      return this.candidates(arm);
    });
    assumed.delete(condition);
    return this.union(arms);
  }

  private union(choices: readonly Value[][]): Value[] {
    this.chooses = true;
    return limited([...new Set(choices.flat())]);
  }

  private offsets(offset: Value): Value[] {
    const { b } = this;
    if (b.resources.originOf(offset) !== undefined) return [this.rebuilt(offset)];
    // Loads ignore the low bits.
    const exact =
      b.op(offset) === Op.And && b.isConstant(b.b(offset)) && b.word(b.b(offset)) === ~3 ? b.a(offset) : offset;
    const displaced = b.op(exact) === Op.IAdd && b.isConstant(b.b(exact));
    const scaledIndex = displaced ? b.a(exact) : exact;
    const start = displaced ? b.word(b.b(exact)) & ~3 : 0;
    const possible = possibleBits(b, scaledIndex) & ~3;
    const shift = 31 - Math.clz32(possible & -possible);
    const bounded = (possible >>> shift) + 1;
    const length = bounded <= MAX_HANDLES ? bounded : TABLE_LENGTH;
    if (this.table) this.chooses = true;
    this.table = { start, shift, length, scaledIndex };
    return Array.from({ length }, (_, index) => b.int(start + (index << shift)));
  }

  /** A copy of a value that follows from guest state. */
  private rebuilt(value: Value): Value {
    const { b } = this;
    if (value === NONE || b.isConstant(value)) return value;
    if (b.op(value) === Op.Copy) return this.rebuilt(b.a(value));
    return b.emit(
      b.form(value),
      this.rebuilt(b.a(value)),
      this.rebuilt(b.b(value)),
      this.rebuilt(b.c(value)),
      b.immediate(value),
    );
  }
}

function limited<Item>(items: Item[]): Item[] {
  return items.length <= MAX_HANDLES ? items : refuse(`the handle can be any of more than ${MAX_HANDLES}`);
}
