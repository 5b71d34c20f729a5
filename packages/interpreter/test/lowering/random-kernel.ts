// Seeded kernels with divergent ifs, switches, loops and returns around ops that join the lanes of a wave.
import type { Builder, BuilderOptions, Program, ShaderInfo, Value, Variable } from "@shaderlift/ir";
import { Compare, Scope, Slot, Space } from "@shaderlift/ir/opcodes";
import { type Random, seeded } from "@shaderlift/testing";
import { invocation, kernel, storage } from "./kernel.ts";

export const REGISTERS = 4;

/** With `lockstep`, the lanes of a wave also share memory with no barrier. */
export function randomKernel(
  seed: number,
  info: Partial<ShaderInfo>,
  lockstep: boolean,
  options?: BuilderOptions,
): Program {
  const b = kernel({ ...info, sharedBytes: lockstep ? 1024 : 0 }, options);
  return new Generator(b, seeded(seed), lockstep).build();
}

class Generator {
  private readonly registers: Variable[];
  private readonly lane: Value;

  constructor(
    private readonly b: Builder,
    private readonly random: Random,
    private readonly lockstep: boolean,
  ) {
    this.lane = b.input(Slot.LaneIndex);
    this.registers = Array.from({ length: REGISTERS }, () => b.variable(this.mix(invocation(b))));
  }

  /** On a real host, shared memory starts with anything in it. */
  private clearShared(): void {
    const { b } = this;
    const [x, y, z] = b.info.groupSize;
    for (let first = 0; first < b.info.sharedBytes; first += 4 * x * y * z) {
      b.store(Space.Shared, b.iadd(b.shl(b.input(Slot.LocalIndex), b.int(2)), b.int(first)), b.zero);
    }
    b.barrier(Scope.Workgroup);
  }

  build(): Program {
    if (this.lockstep) this.clearShared();
    this.block(0, false);
    this.block(0, false);
    this.save();
    return this.b.finish();
  }

  private mix(value: Value): Value {
    const { b } = this;
    const product = b.imul(b.iadd(value, b.int(this.random())), b.int(this.random() | 1));
    return b.xor(product, b.shr(product, b.int(15)));
  }

  private register(): Value {
    return this.b.read(this.registers[this.random(REGISTERS)]);
  }

  private set(value: Value): void {
    const { b } = this;
    b.write(this.registers[this.random(REGISTERS)], this.mix(b.iadd(value, this.register())));
  }

  /** A number that differs by lane, by wave or by group. */
  private choice(): Value {
    const { b } = this;
    const kind = this.random(5);
    if (kind === 0 && b.info.stage === "compute") return this.mix(b.input(Slot.GroupId));
    return kind === 1 ? b.readFirst(this.register()) : this.mix(this.register());
  }

  private condition(): Value {
    const { b } = this;
    return b.icompare(Compare.Lt, b.and(this.choice(), b.int(63)), b.int([1, 16, 32, 32, 60][this.random(5)]));
  }

  private save(): void {
    const { b } = this;
    this.registers.forEach((register, index) => {
      const address = b.iadd(b.imul(invocation(b), b.int(4 * REGISTERS)), b.int(4 * index));
      b.store(Space.Buffer, address, b.read(register), storage(b, "out"));
    });
  }

  private block(depth: number, canBreak: boolean): void {
    const { b, random } = this;
    for (let count = 1 + random(3); count > 0; count--) {
      if (depth < 3 && random(2)) this.construct(depth + 1, canBreak);
      else this.statement();
    }
    if (depth === 0 || random(5) > 0) return;
    if (canBreak && random(3)) b.break();
    else {
      this.save();
      b.return();
    }
  }

  private construct(depth: number, canBreak: boolean): void {
    const { b, random } = this;
    const kind = random(4);
    if (kind === 0) {
      const turns = b.variable(b.and(this.choice(), b.int(3)));
      b.beginLoop([turns, ...this.registers]);
      b.breakIf(b.equal(b.read(turns), b.zero));
      b.write(turns, b.isub(b.read(turns), b.int(1)));
      this.block(depth, true);
      b.endLoop();
    } else if (kind === 1) {
      b.beginSwitch(b.and(this.choice(), b.int(3)));
      for (const values of [[0], [1, 3], []]) {
        b.beginCase(values);
        this.block(depth, false);
      }
      b.endSwitch();
    } else {
      b.beginIf(this.condition());
      this.block(depth, canBreak);
      if (kind === 2) {
        b.beginElse();
        this.block(depth, canBreak);
      }
      b.endIf();
    }
  }

  /** The lane if it is active, and else this one. */
  private activeLane(lane: Value): Value {
    const { b } = this;
    const active = b.shr(b.pack(b.ballot(b.true, 0), b.ballot(b.true, 1)), lane);
    return b.select(b.equal(b.and(b.low(active), b.int(1)), b.zero), this.lane, lane);
  }

  private statement(): void {
    const { b, random, lane } = this;
    const other = b.and(this.register(), b.int(b.info.waveSize - 1));
    const asWord = (condition: Value): Value => b.select(condition, b.int(5), b.int(9));
    const slot = (index: Value): Value => b.shl(b.iadd(b.isub(b.input(Slot.LocalIndex), lane), index), b.int(2));
    const statements = [
      () => this.set(b.shuffle(this.register(), this.activeLane(other))),
      () => this.set(b.quadShuffle(this.register(), b.and(this.activeLane(b.xor(lane, b.int(random(4)))), b.int(3)))),
      () => this.set(b.ballot(this.condition(), random(2))),
      () => this.set(asWord(b.any(this.condition()))),
      () => this.set(asWord(b.inverseBallot(this.register(), this.register()))),
      () => this.set(b.readFirst(this.register())),
      () => this.save(),
      () => b.barrier(Scope.Wave),
      () => b.store(Space.Shared, slot(lane), this.register()),
      () => this.set(b.load(Space.Shared, slot(other))),
      () => {
        b.store(Space.Shared, slot(b.xor(lane, b.int(random(32)))), this.register());
        this.set(b.load(Space.Shared, slot(other)));
      },
    ];
    statements[random(statements.length - (this.lockstep ? 0 : 3))]();
  }
}
