// Calls and indirect jumps. A target must follow from the program counter or from guest state, and callees are inlined.
import {
  type Block,
  type ControlStack,
  evaluateOrigin,
  joinWords,
  type Origin,
  ShaderError,
  wordAt,
} from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { Data, Instruction, Opcode } from "../isa/index.ts";
import type { VertexInput } from "../shader.ts";
import type { GcnState } from "../state.ts";
import type { Job, Machine } from "./machine.ts";
import { distanceFromCode, setProgramCounter } from "./memory/program-counter.ts";
import { lackState, refuse } from "./refuse.ts";

const CALL = 0;
const MAX_ATTRIBUTES = 32;
const MAX_CALLEE_BYTES = 0x10000;
/** In place of a target: vertex attributes stand in for the fetch shader. */
const DECLARED_INPUTS = -1;

export class Calls {
  /** A target was found that this translation did not follow. */
  discovered = false;

  constructor(private readonly t: Machine) {}

  /** For the instruction at the cursor. Until its target is known, it leads nowhere. */
  successors(stack: ControlStack): Block[] {
    const { i, job } = this.t;
    const target = job.guesses.targets.get(i.address);
    if (target === DECLARED_INPUTS) return [stack.blockAt(i.next)];
    if (target !== undefined) return [(i.opcode === Opcode.SSwappc ? stack.push(CALL, i.next) : stack).blockAt(target)];
    return i.opcode === Opcode.SSetpc && stack.below ? [stack.below.blockAt(stack.target)] : [];
  }

  /** Checks that the instruction at the cursor leads where `successors` said, or else finds out where it does. */
  transfer(stack: ControlStack): void {
    const { t } = this;
    const { b, i, job, code } = t;
    const { address, next, opcode, dst } = i;
    const low = t.lowWord(i.src0, Data.B64);
    const high = t.highWord(i.src0, Data.B64);
    if (opcode === Opcode.SSwappc) setProgramCounter(t, dst, next);
    const expected = job.guesses.targets.get(address);
    if (expected === DECLARED_INPUTS) {
      this.readDeclaredInputs();
      return;
    }
    const offset = distanceFromCode(t, low);
    if (b.isConstant(offset)) {
      const target = b.word(offset);
      const returns = opcode === Opcode.SSetpc && stack.below !== undefined;
      if (target === (expected ?? (returns ? stack.target : undefined))) return;
      if (expected !== undefined) refuse("it leads to more than one place");
      this.discoverInCode(address, target);
      return;
    }
    const lowOrigin = b.resources.originOf(low);
    const highOrigin = b.resources.originOf(high);
    if (lowOrigin === undefined || highOrigin === undefined) refuse("its target is known only at run time");
    const callee = readCallee(job.state, this.peek(lowOrigin), this.peek(highOrigin));
    if (!callee) lackState("the code that it calls was not given");
    b.resources.depend(`callee:${JSON.stringify([lowOrigin, highOrigin])}`, wordsInHex(callee), "");
    if (expected === undefined) this.discover(address, code.append(callee));
    else if (callee.some((byte, at) => byte !== code.cursor.code[expected + at]))
      refuse("it leads to more than one place");
  }

  /** Where the `s_cbranch_g_fork` at the cursor leads. */
  forkTarget(): number {
    const { t } = this;
    const { b, i } = t;
    const { address } = i;
    const offset = distanceFromCode(t, t.lowWord(i.src1, Data.B64));
    const expected = t.job.guesses.targets.get(address);
    if (!b.isConstant(offset)) return refuse("its target is known only at run time");
    if (expected === undefined) this.discoverInCode(address, b.word(offset));
    else if (expected !== b.word(offset)) refuse("it leads to more than one place");
    i.decode(address);
    return b.word(offset);
  }

  private discoverInCode(address: number, target: number): void {
    const { code } = this.t;
    if (target < 0 || target >= code.length || target & 3) refuse("it leads out of the code");
    code.sweep(target);
    this.discover(address, target);
  }

  private peek(origin: Origin): number | undefined {
    return evaluateOrigin(origin, this.t.job.guest);
  }

  private discover(address: number, target: number): void {
    this.t.job.guesses.targets.set(address, target);
    this.discovered = true;
  }

  private readDeclaredInputs(): void {
    const { b, vectors, job } = this.t;
    b.resources.depend("fetchShader", undefined, "attributes");
    for (const { semantic, register, components } of job.shader.vertexInputs ??
      usualInputs(this.t.settings.vectorCount)) {
      if (semantic >= MAX_ATTRIBUTES || components > 4)
        throw new ShaderError("malformed", "a vertex input is out of range");
      for (let at = 0; at < components; at++) vectors.set(register + at, b.input(Slot.Generic + 4 * semantic + at));
    }
  }
}

/** Four components each, from v4 up. */
function usualInputs(vectorCount: number): VertexInput[] {
  const length = Math.min(vectorCount / 4 - 1, MAX_ATTRIBUTES);
  return Array.from({ length }, (_, semantic) => ({ semantic, register: 4 + 4 * semantic, components: 4 }));
}

/** Nearly every call is the one to a fetch shader whose address is in user data. Knowing that saves a translation. */
export function guessFetchShader({ code, state, shader, guesses }: Job): void {
  const i = code.cursor;
  const [address] = code.transfers;
  if (code.transfers.length !== 1 || shader.stage !== "vertex" || i.decode(address) !== Opcode.SSwappc) return;
  const register = i.src0;
  for (let at = 0; at < address; at = i.next) {
    i.decode(at);
    if (i.dstCount > 0 && i.dst <= register + 1 && i.dst + i.dstCount > register) return;
  }
  const callee = readCallee(state, state.userData?.[register], state.userData?.[register + 1]);
  if (callee) guesses.targets.set(address, code.append(callee));
  else if (!state.userData || shader.vertexInputs) guesses.targets.set(address, DECLARED_INPUTS);
}

/** The code up to its last return. */
function readCallee({ fetchShader, memoryWord }: GcnState, low?: number, high?: number): Uint8Array | undefined {
  if (fetchShader) return fetchShader;
  if (!memoryWord || low === undefined || high === undefined) return undefined;
  const start = joinWords(low, high);
  const i = new Instruction(new Uint8Array(256));
  let length = 0;
  const extend = (): boolean => {
    const word = memoryWord(start + BigInt(length));
    if (word === undefined) return false;
    if (length === i.code.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(i.code);
      i.code = larger;
    }
    for (let shift = 0; shift < 32; shift += 8) i.code[length++] = word >> shift;
    return true;
  };
  for (let farthest = 0; length < MAX_CALLEE_BYTES; ) {
    const address = length;
    if (!extend()) return undefined;
    const opcode = i.decode(address);
    // An instruction at the very end of the array seems cut short.
    if ((i.next > length || (opcode === Opcode.Invalid && length === i.code.length)) && !extend()) return undefined;
    if (opcode === Opcode.SBranch) farthest = Math.max(farthest, i.target);
    const ends = opcode === Opcode.SSetpc || opcode === Opcode.SEndpgm || i.decode(address) === Opcode.Invalid;
    if (ends && length > farthest) return i.code.subarray(0, length);
  }
  throw new ShaderError("limit", `a callee is longer than ${MAX_CALLEE_BYTES} bytes`);
}

function wordsInHex(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 4) text += (wordAt(bytes, at) >>> 0).toString(16).padStart(8, "0");
  return text;
}
