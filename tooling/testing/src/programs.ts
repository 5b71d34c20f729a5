/** What is needed of the IR's `Program`, whose own tests use this package. */
interface Program<Op> {
  readonly start: number;
  readonly end: number;
  op(value: number): Op;
}

/** How many of a program's instructions have an op. */
export function count<Op>(program: Program<Op>, op: Op): number {
  let found = 0;
  for (let value = program.start; value < program.end; value++) if (program.op(value) === op) found++;
  return found;
}
