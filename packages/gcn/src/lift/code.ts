// The instructions that can be reached, and what a translation must know of them before it starts.
import { ShaderError } from "@shaderlift/ir";
import { BranchIf, Encoding, Instruction, Opcode, Trait } from "../isa/index.ts";

/** What is known of the instruction at a word. */
export enum Mark {
  Seen = 1,
  Target = 2,
  /** It ends its block. */
  Jump = 4,
  /** It reads the other pixels of its quad. */
  Quad = 8,
  /** It is the second word of an instruction. */
  Inside = 16,
  /** It does nothing in a lane outside EXEC. */
  Plain = 32,
}

/** What the code does anywhere. */
export enum Does {
  WriteBuffers = 1,
  WriteImages = 2,
  ReadQuads = 4,
  SetMode = 8,
  ProjectCubes = 16,
  WriteLanes = 32,
  UseLds = 64,
  Fork = 128,
  ReadClock = 256,
  Swizzle = 512,
  ReadLanes = 1024,
  Append = 2048,
  CountLanes = 4096,
}

const OBEYS_EXEC = 0x8000;
const MARK_SHIFT = 16;
const JUMPS = Mark.Jump << MARK_SHIFT;
/** By opcode: what it `Does`, whether it obeys EXEC, and above those its `Mark`s. */
const DEEDS = new Int32Array(Opcode.Export + 1).fill(Mark.Seen << MARK_SHIFT);
DEEDS.fill(OBEYS_EXEC | (Mark.Seen << MARK_SHIFT), Opcode.VMov);
DEEDS[Opcode.Nop] |= OBEYS_EXEC;
DEEDS[Opcode.VWritelane] &= ~OBEYS_EXEC;
for (const [deed, ...opcodes] of [
  [JUMPS, Opcode.Invalid, Opcode.SEndpgm, Opcode.SBranch, Opcode.SSetpc, Opcode.SSwappc],
  [JUMPS | Does.Fork, Opcode.SForkImmediate, Opcode.SFork, Opcode.SJoin],
  [Does.ReadClock, Opcode.SMemtime],
  [Does.WriteBuffers, Opcode.BufferStore, Opcode.BufferStoreFormat, Opcode.BufferAtomic],
  [Does.WriteBuffers, Opcode.FlatStore, Opcode.FlatAtomic],
  [Does.WriteImages, Opcode.ImageStore, Opcode.ImageAtomic],
  [Does.ReadQuads, Opcode.ImageSample, Opcode.ImageGather, Opcode.ImageGetLod, Opcode.DsSwizzle, Opcode.SWqm],
  [Does.SetMode, Opcode.SSetreg, Opcode.SSetvskip],
  [Does.ProjectCubes, Opcode.VCubeid],
  [Does.Swizzle, Opcode.DsSwizzle],
  [Does.ReadLanes, Opcode.VReadlane],
  [Does.Append, Opcode.DsAppend, Opcode.DsConsume],
  [Does.CountLanes, Opcode.VMbcnt],
  [Does.WriteLanes, Opcode.VWritelane],
  [Does.UseLds, Opcode.DsRead, Opcode.DsWrite, Opcode.DsAtomic, Opcode.DsAppend, Opcode.DsConsume],
]) {
  for (const opcode of opcodes) DEEDS[opcode] |= deed | (deed & Does.ReadQuads ? Mark.Quad << MARK_SHIFT : 0);
}

export class Code {
  readonly cursor: Instruction;
  instructionCount = 0;
  does = 0;
  /** Where each call and indirect jump stands. */
  readonly transfers: number[] = [];
  private readonly callees: { readonly bytes: Uint8Array; readonly address: number }[] = [];
  readonly forks: number[] = [];
  private marks: Uint8Array;
  /** Some jump leads into the middle of an instruction. */
  private overlaps = false;

  constructor(bytes: Uint8Array) {
    this.cursor = new Instruction(bytes);
    this.marks = new Uint8Array((bytes.length >> 2) + 1);
    this.sweep(0);
  }

  get length(): number {
    return this.cursor.code.length;
  }

  /** Places a callee from elsewhere in guest memory after the code, once, and gives its address. */
  append(callee: Uint8Array): number {
    const placed = this.addressOf(callee);
    if (placed !== undefined) return placed;
    const { cursor } = this;
    const last = (cursor.code.length - 1) & ~3;
    // What follows would complete an instruction that is cut short.
    for (const address of [last - 4, last]) {
      if (this.has(address, Mark.Seen) && cursor.decode(address) === Opcode.Invalid) {
        throw new ShaderError("malformed", "the code ends in no valid instruction", { address });
      }
    }
    // One invalid word keeps the code before it from running on into it.
    const address = (cursor.code.length + 7) & ~3;
    const bytes = new Uint8Array(address + callee.length).fill(0xff);
    bytes.set(cursor.code);
    bytes.set(callee, address);
    const marks = new Uint8Array((bytes.length >> 2) + 1);
    marks.set(this.marks);
    cursor.code = bytes;
    this.marks = marks;
    this.callees.push({ bytes: callee, address });
    this.sweep(address);
    return address;
  }

  addressOf(callee: Uint8Array): number | undefined {
    return this.callees.find(({ bytes }) => bytes === callee)?.address;
  }

  has(address: number, mark: Mark): boolean {
    return (this.marks[address >> 2] & mark) !== 0;
  }

  /** The address of the last instruction of the block that starts at an address. */
  lastOfBlock(start: number): number {
    return this.skipWhile(start, Mark.Jump, 0);
  }

  /** The first instruction from an address on that is not `Mark.Plain`, or else the last of the block. */
  pastPlain(start: number): number {
    return this.skipWhile(start, Mark.Plain, Mark.Plain);
  }

  private skipWhile(start: number, mask: Mark, wanted: number): number {
    const { marks, cursor } = this;
    let last = start;
    while ((marks[last >> 2] & mask) === wanted) {
      let next = last + 4;
      // A second word may be a target too, of a jump into the middle of an instruction.
      if (!(marks[next >> 2] & Mark.Seen)) next += 4;
      else if (this.overlaps) {
        cursor.skim(last);
        next = cursor.next;
      }
      if (marks[next >> 2] & Mark.Target) break;
      last = next;
    }
    return last;
  }

  sweep(entry: number): void {
    const { marks, cursor } = this;
    const waiting = [entry];
    for (let start = waiting.pop(); start !== undefined; start = waiting.pop()) {
      let address = start;
      let deeds = 0;
      for (; !(deeds & JUMPS) && !(marks[address >> 2] & Mark.Seen); address = cursor.next) {
        deeds = DEEDS[cursor.skim(address)];
        const isPlain = deeds & OBEYS_EXEC && !cursor.has(Trait.CarryOut | Trait.ScalarResult);
        marks[address >> 2] |= (deeds >> MARK_SHIFT) | (isPlain ? Mark.Plain : 0);
        if (cursor.next > address + 4) {
          if (marks[(address >> 2) + 1] & Mark.Seen) this.overlaps = true;
          marks[(address >> 2) + 1] |= Mark.Inside;
        }
        this.does |= deeds;
        this.instructionCount++;
      }
      if (marks[start >> 2] & Mark.Inside) this.overlaps = true;
      marks[start >> 2] |= Mark.Target;
      if (deeds & JUMPS) this.follow(waiting);
      else marks[address >> 2] |= Mark.Target;
    }
  }

  private follow(waiting: number[]): void {
    const { cursor } = this;
    const { opcode, address, next } = cursor;
    if (opcode === Opcode.SSwappc || opcode === Opcode.SSetpc) this.transfers.push(address);
    if (opcode === Opcode.SFork || opcode === Opcode.SForkImmediate) this.forks.push(address);
    const { variant } = cursor.definition;
    const branches = opcode === Opcode.SBranch;
    if (branches ? variant !== BranchIf.Always : opcode >= Opcode.SSwappc) waiting.push(next);
    if (branches ? variant === BranchIf.Debugged : opcode !== Opcode.SForkImmediate) return;
    if (cursor.target < 0 || cursor.target >= this.length) {
      throw new ShaderError("malformed", "the branch leaves the code", { address });
    }
    waiting.push(cursor.target);
  }
}

/** Whether only the lanes in EXEC take part in it. */
export function obeysExec({ encoding, opcode }: Instruction): boolean {
  if (encoding < Encoding.Vop2) return opcode === Opcode.SSendmsg;
  return opcode !== Opcode.Nop;
}
