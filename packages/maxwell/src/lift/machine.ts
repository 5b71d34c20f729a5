import { type Builder, type GuestState, ShaderError, type Stage, type Value, type Variable } from "@shaderlift/ir";
import { Type } from "@shaderlift/ir/opcodes";
import type { DriverAbi } from "../drivers.ts";
import type { FragmentOutputs } from "../header.ts";
import { Field, Form, type Instruction, PT } from "../isa/index.ts";
import type { MaxwellShader } from "../shader.ts";
import type { MaxwellState } from "../state.ts";
import type { Code } from "./code.ts";
import { ConstantBanks } from "./constants.ts";
import { Flags } from "./flags.ts";
import { Images } from "./images.ts";
import { Leftovers } from "./leftovers.ts";
import { StorageBuffers } from "./pointers.ts";
import { Products } from "./products.ts";
import type { WholeQuads } from "./quads.ts";
import { StageInterface } from "./stage.ts";

/** Guesses that a first translation may prove wrong. It then corrects them, and the shader is translated again. */
interface Guesses {
  /** A pointer into a storage buffer stays in that buffer all through a loop. */
  loopsKeepBuffers: boolean;
  /** The vertices of a geometry shader's input primitive, where the caller did not name it. */
  inputVertices: number;
  /** For a fragment shader with no header, once a first translation has found them. */
  outputs: FragmentOutputs | undefined;
}

/** What is to be translated. */
export interface Job {
  readonly shader: MaxwellShader;
  readonly state: MaxwellState;
  readonly guest: GuestState;
  readonly driver: DriverAbi;
  readonly code: Code;
  readonly guesses: Guesses;
}

const registerName = (index: number): string => `R${index}`;
const predicateName = (index: number): string => `P${index}`;

/** One guest thread, as the translation of an instruction sees it: its registers, and that instruction's operands. */
export class Machine {
  /** The instruction that is being translated. */
  readonly i: Instruction;
  readonly stage: Stage;
  readonly flags: Flags;
  readonly constants: ConstantBanks;
  readonly products = new Products();
  readonly buffers: StorageBuffers;
  readonly images: Images;
  /** Variables that loops must carry, besides registers, predicates and flags. */
  readonly hidden: Variable[] = [];
  readonly io: StageInterface;
  /** The result of the last reducing barrier, and where in shared memory it is gathered. */
  barrier: { readonly count: Variable; readonly verdict: Variable; readonly scratch: number } | undefined = undefined;
  /** The addresses of the barriers that are for several warps, but not all. */
  partialBarriers: Set<number> | undefined = undefined;
  /** Between SAM and RAM. */
  quads: WholeQuads | undefined = undefined;
  /** Where there are generic addresses: the result of the last `LEA.CC`, which goes with the flags. */
  readonly lowAddress: Variable | undefined;
  /** In a translation that only looks for a fragment shader's outputs. */
  readonly leftovers: Leftovers | undefined;
  readonly registerCount: number;
  readonly registers: Variable;
  readonly predicates: Variable;

  constructor(
    readonly b: Builder,
    readonly job: Job,
  ) {
    this.i = job.code.instruction;
    this.stage = job.shader.stage;
    this.leftovers =
      this.stage === "fragment" && !job.shader.header && !job.guesses.outputs ? new Leftovers(this.i) : undefined;
    this.registerCount = job.code.registerCount;
    this.registers = b.variable(b.zero, this.registerCount);
    this.predicates = b.variable(b.false, PT);
    b.nameRegisters(this.registers, this.registerCount, registerName);
    b.nameRegisters(this.predicates, PT, predicateName);
    this.flags = new Flags(b);
    this.lowAddress = job.driver.windows && b.variable(b.zero);
    this.constants = new ConstantBanks(b, job.shader.literals);
    this.buffers = new StorageBuffers(b, job, this.constants);
    this.images = new Images(b, job, this.constants);
    this.io = new StageInterface(b, job, this.hidden);
  }

  /** RZ reads as zero, and so does whatever follows it. */
  register(index: number): Value {
    this.leftovers?.noteRead(index);
    return index < this.registerCount ? this.b.read((this.registers + index) as Variable) : this.b.zero;
  }

  setRegister(index: number, value: Value): void {
    this.leftovers?.noteWrite(index);
    if (index < this.registerCount) this.b.write((this.registers + index) as Variable, value);
  }

  pair(index: number): Value {
    return this.b.pack(this.register(index), this.register(index + 1));
  }

  predicate(index: number, negated = false): Value {
    const { b } = this;
    if (index === PT) return b.bool(!negated);
    const value = b.read((this.predicates + index) as Variable);
    return negated ? b.not(value) : value;
  }

  setPredicate(index: number, value: Value): void {
    if (index !== PT) this.b.write((this.predicates + index) as Variable, value);
  }

  guard(): Value {
    return this.predicate(this.i.guard, this.i.has(Field.NotGuard));
  }

  pc(): Value {
    return this.predicate(this.i.get(Field.Pc), this.i.has(Field.NotPc));
  }

  operandA(): Value {
    return this.register(this.i.ra);
  }

  operandB(): Value {
    const { i } = this;
    if (i.form === Form.Constant) return this.constantOperand();
    return i.form === Form.Immediate ? this.b.int(i.get(Field.Immediate)) : this.register(i.rb);
  }

  operandC(): Value {
    return this.i.form === Form.RegisterConstant ? this.constantOperand() : this.register(this.i.rc);
  }

  /** Of 64 bits, an immediate is the high word. */
  wideOperandB(): Value {
    const { i } = this;
    if (i.form === Form.Constant) return this.wideConstantOperand();
    return i.form === Form.Immediate ? this.b.constant(Type.I64, 0, i.get(Field.Immediate)) : this.pair(i.rb);
  }

  wideOperandC(): Value {
    return this.i.form === Form.RegisterConstant ? this.wideConstantOperand() : this.pair(this.i.rc);
  }

  setResult(value: Value): void {
    this.setRegister(this.i.rd, value);
  }

  /** Writes one register or two. */
  setAnyResult(value: Value): void {
    const { b } = this;
    const rd = this.i.rd;
    const wide = b.bitsTypeOf(value) === Type.I64;
    this.setRegister(rd, wide ? b.low(value) : value);
    if (wide) this.setRegister(rd + 1, b.high(value));
  }

  /** Writes an integer result, and with .CC its zero and sign flags. */
  setResultAndFlags(value: Value, extended = false): void {
    if (this.i.has(Field.SetCC)) this.flags.setResult(value, extended);
    this.setResult(value);
  }

  private constantOperand(): Value {
    return this.constants.word(this.i.get(Field.Bank), this.i.get(Field.ConstantOffset));
  }

  /** A constant at an odd word is a high word alone. */
  private wideConstantOperand(): Value {
    const bank = this.i.get(Field.Bank);
    const offset = this.i.get(Field.ConstantOffset);
    const low = offset & 4 ? this.b.zero : this.constants.word(bank, offset);
    return this.b.pack(low, this.constants.word(bank, offset | 4));
  }
}

/** Refuses the current instruction. The caller of the translation adds its address and disassembly. */
export function refuse(reason: string): never {
  throw new ShaderError("unsupported", reason);
}

export function refuseInvalid(): never {
  throw new ShaderError("malformed", "the instruction is not one that Maxwell has");
}
