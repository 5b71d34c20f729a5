import { Condition, Field, Instruction, Mnemonic, PT, RZ } from "../isa/index.ts";

/** What the first sweep notes about an instruction. */
export enum Mark {
  /** Something jumps to it. */
  Target = 1,
  /** It pushes on the control stack. */
  Push = 2,
  /** It may jump. */
  Jump = 4,
}

/** What must be prepared before any instruction is translated. */
export enum Need {
  Shared = 1,
  Local = 2,
  BarrierResult = 4,
  Stack = 8,
}

export const INSTRUCTION_BYTES = 8;
/** The most registers that one instruction writes in a row. */
const WIDEST_RESULT = 4;

/** The first instruction at or after an address: every fourth word is for the scheduler. */
export function instructionAt(address: number): number {
  return (address & 31) === 0 ? address + INSTRUCTION_BYTES : address;
}

export function after(address: number): number {
  return instructionAt(address + INSTRUCTION_BYTES);
}

export function before(address: number): number {
  return address - ((address & 31) === INSTRUCTION_BYTES ? 2 : 1) * INSTRUCTION_BYTES;
}

export function isUnconditional(instruction: Instruction): boolean {
  const guarded = instruction.get(Field.Guard) !== PT || instruction.has(Field.NotGuard);
  return !guarded && instruction.get(Field.Condition) === Condition.T;
}

let scratchMarks = new Uint8Array(4096);

/** A shader's instructions, with what one sweep over them tells. Only the newest `Code` has valid marks. */
export class Code {
  /** The instruction that was decoded last. */
  readonly instruction = new Instruction();
  /** One past the last whole instruction. */
  readonly end: number;
  instructionCount = 0;
  /** No register from this one up is written. */
  registerCount = 0;
  needs = 0;
  lastSwept = 0;
  /** Whether any instruction names an earlier one. */
  branchesBack = false;
  /** The address of the last instruction that reads an output attribute, or -1. */
  lastOutputRead = -1;
  private readonly view: DataView;
  private readonly marks: Uint8Array;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length - (bytes.length % INSTRUCTION_BYTES);
    const words = this.end / INSTRUCTION_BYTES;
    if (scratchMarks.length < words) scratchMarks = new Uint8Array(words);
    this.marks = scratchMarks.fill(0, 0, words);
  }

  decode(address: number): Mnemonic {
    return this.instruction.decode(this.view.getInt32(address, true), this.view.getInt32(address + 4, true));
  }

  /** Whether an address is that of a word of the code. */
  holds(address: number): boolean {
    return address >= 0 && instructionAt(address) < this.end && address % INSTRUCTION_BYTES === 0;
  }

  marksAt(address: number): number {
    return this.marks[address >> 3];
  }

  markTarget(address: number): void {
    if (this.holds(address)) this.marks[instructionAt(address) >> 3] |= Mark.Target;
  }

  /** Reads from `start` to the branch to itself that closes a program. */
  sweep(start: number): void {
    const { instruction, marks, end, view } = this;
    let furthest = 0;
    for (let address = instructionAt(start); address < end; address = after(address)) {
      this.instructionCount++;
      this.lastSwept = address;
      switch (instruction.glance(view.getInt32(address, true), view.getInt32(address + 4, true))) {
        case Mnemonic.BRA:
        case Mnemonic.CAL: {
          this.decode(address);
          marks[address >> 3] |= Mark.Jump;
          const target = this.noteTarget(address);
          if (target === address && furthest <= address && isUnconditional(instruction)) return;
          furthest = Math.max(furthest, target);
          break;
        }
        case Mnemonic.SSY:
        case Mnemonic.PBK:
        case Mnemonic.PCNT:
        case Mnemonic.PRET:
        case Mnemonic.PEXIT:
        case Mnemonic.PLONGJMP:
          marks[address >> 3] |= this.decode(address) === Mnemonic.Invalid ? Mark.Jump : Mark.Push;
          this.needs |= Need.Stack;
          furthest = instruction.has(Field.ConstantTarget) ? end : Math.max(furthest, this.noteTarget(address));
          break;
        case Mnemonic.BRX:
        case Mnemonic.JMP:
        case Mnemonic.JMX:
        case Mnemonic.JCAL:
          furthest = end;
          marks[address >> 3] |= Mark.Jump;
          break;
        case Mnemonic.SYNC:
        case Mnemonic.BRK:
        case Mnemonic.CONT:
        case Mnemonic.RET:
        case Mnemonic.EXIT:
        case Mnemonic.LONGJMP:
        case Mnemonic.Invalid:
          marks[address >> 3] |= Mark.Jump;
          break;
        default:
          this.noteUses(address);
      }
    }
  }

  private noteTarget(address: number): number {
    if (this.instruction.has(Field.ConstantTarget)) return this.end;
    const target = instructionAt(address + INSTRUCTION_BYTES + this.instruction.get(Field.Offset));
    this.markTarget(target);
    this.branchesBack ||= target < address;
    return target;
  }

  private noteUses(address: number): void {
    const { instruction } = this;
    this.noteWrite(instruction.peek(Field.Rd));
    switch (instruction.mnemonic) {
      case Mnemonic.TEXS:
      case Mnemonic.TLDS:
      case Mnemonic.TLD4S:
        this.noteWrite(instruction.peek(Field.Rd2));
        break;
      case Mnemonic.LDS:
      case Mnemonic.STS:
      case Mnemonic.ATOMS:
        this.needs |= Need.Shared;
        break;
      case Mnemonic.LDL:
      case Mnemonic.STL:
        this.needs |= Need.Local;
        break;
      case Mnemonic.LD:
      case Mnemonic.ST:
        this.needs |= Need.Shared | Need.Local;
        break;
      case Mnemonic.B2R:
        this.needs |= Need.BarrierResult;
        break;
      case Mnemonic.ALD:
        if (instruction.peek(Field.Output)) this.lastOutputRead = address;
        break;
      default:
    }
  }

  private noteWrite(register: number): void {
    if (register !== RZ && register + WIDEST_RESULT > this.registerCount) {
      this.registerCount = Math.min(register + WIDEST_RESULT, RZ);
    }
  }
}
