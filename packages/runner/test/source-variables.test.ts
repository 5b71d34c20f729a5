// Source code keeps phis in shared variables and inlines expressions. Both go wrong only in rare tangles of control flow.
import type { Builder, Program, Value, Variable } from "@shaderlift/ir";
import { Compare, Slot, Space } from "@shaderlift/ir/opcodes";
import { asWords, pick, type Random, range, seeded } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { interpreterHost, runJob } from "../src/index.ts";
import { onSourceCode } from "./hosts.ts";
import { build, jobOf, storage, words } from "./support.ts";

const INVOCATIONS = 16;
const VARIABLES = 5;
/** Each invocation has a word for each variable, and one to load and store on the way. */
const WORDS = VARIABLES + 1;

/** Copies, swaps and updates a few variables, in nested constructs. */
class Tangle {
  private readonly variables: Variable[];
  private readonly buffer: number;
  private readonly base: Value;

  constructor(
    private readonly b: Builder,
    private readonly random: Random,
  ) {
    const index = b.input(Slot.LocalIndex);
    this.buffer = storage(b, 0, 4 * WORDS * INVOCATIONS);
    this.base = b.imul(index, b.int(4 * WORDS));
    this.variables = range(VARIABLES).map(() => b.variable(b.imul(index, b.int(random() | 1))));
    this.block(3, false);
    for (const [at, variable] of this.variables.entries()) {
      b.store(Space.Buffer, b.iadd(this.base, b.int(4 * at + 4)), b.read(variable), this.buffer);
    }
  }

  private any(): Value {
    return this.b.read(pick(this.random, this.variables));
  }

  private condition(): Value {
    return this.b.icompare(
      pick(this.random, [Compare.Lt, Compare.Ge]),
      this.any(),
      this.b.iadd(this.any(), this.b.int(this.random() | 0)),
    );
  }

  private block(depth: number, inLoop: boolean): void {
    for (let count = this.random(3) + depth; count > 0; count--) this.statement(depth, inLoop);
  }

  private statement(depth: number, inLoop: boolean): void {
    const { b, random } = this;
    const [target, other] = [pick(random, this.variables), pick(random, this.variables)];
    const old = b.read(target);
    const kind = random(depth > 0 ? 10 : 6);
    if (kind === 0) {
      b.write(target, b.read(other));
      b.write(other, old);
    } else if (kind === 1) b.write(target, b.iadd(b.imul(old, b.int(5)), this.any()));
    else if (kind === 2) b.write(target, b.isub(this.any(), old));
    else if (kind === 3) b.write(target, b.xor(old, b.load(Space.Buffer, this.base, this.buffer)));
    else if (kind === 4) b.store(Space.Buffer, this.base, old, this.buffer);
    else if (kind === 5 && inLoop) b.breakIf(this.condition());
    else if (kind > 7) this.loop(depth);
    else if (kind > 5) {
      b.beginIf(this.condition());
      this.block(depth - 1, inLoop);
      if (kind === 7) b.beginElse();
      this.block(depth - 1, inLoop);
      b.endIf();
    }
  }

  private loop(depth: number): void {
    const { b } = this;
    const turns = b.variable(b.zero);
    const limit = b.and(this.any(), b.int(3));
    const testsFirst = this.random(2) === 0;
    b.beginLoop([turns, ...this.variables]);
    if (testsFirst) b.breakIf(b.icompare(Compare.Ge, b.read(turns), limit));
    this.block(depth - 1, true);
    b.write(turns, b.iadd(b.read(turns), b.int(1)));
    if (!testsFirst) b.breakIf(b.icompare(Compare.Gt, b.read(turns), limit));
    b.endLoop();
  }
}

function tangle(seed: number): Program {
  return build("compute", (b) => new Tangle(b, seeded(seed)), { groupSize: [INVOCATIONS, 1, 1] });
}

onSourceCode((run) => {
  test.each(range(24))("tangle %i gives what the interpreter gives", async (seed) => {
    const memory = [{ address: "0x0", data: words(range(WORDS * INVOCATIONS)) }];
    const job = await jobOf([tangle(seed)], { dispatch: { groups: [1, 1, 1] }, memory });
    const expected = await runJob(job, interpreterHost());
    expect(asWords((await run(job)).memory.regions[0].bytes)).toEqual(asWords(expected.memory.regions[0].bytes));
  });
});
