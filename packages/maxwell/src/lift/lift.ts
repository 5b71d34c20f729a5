import { Builder, type LiftOptions, type Program, ShaderError, shaderInfo, wordAt } from "@shaderlift/ir";
import { ControlStack, checkCodeSize, liftFlow, shaderToLift } from "@shaderlift/ir/frontend";
import { maxwellGuestState } from "../blocks.ts";
import { readMaxwell } from "../containers/read.ts";
import { DRIVERS, type DriverAbi } from "../drivers.ts";
import { GROUP_BYTES } from "../isa/index.ts";
import { disassembleInstruction } from "../isa/text/index.ts";
import type { MaxwellShader } from "../shader.ts";
import type { MaxwellState } from "../state.ts";
import { Code, instructionAt, Need } from "./code.ts";
import { MaxwellFlow } from "./flow.ts";
import { type Job, Machine } from "./machine.ts";
import { Entry } from "./stack.ts";
import { misplacedBarrier } from "./translate/barrier.ts";

const DRIVERS_BY_NAME = new Map(Object.entries(DRIVERS));

/** Translates a shader, or a file that holds one, into the IR. */
export function liftMaxwell(
  input: Uint8Array | MaxwellShader,
  state: MaxwellState = {},
  options?: LiftOptions,
): Program {
  const shader = shaderToLift(input, readMaxwell, options);
  checkCodeSize(shader.code);
  if (shader.unrelocated) throw new ShaderError("unsupported", "the code has relocations, so it must be loaded first");
  const guesses: Job["guesses"] = { loopsKeepBuffers: true, inputVertices: 3, outputs: undefined };
  const guest = maxwellGuestState(state, shader);
  for (;;) {
    const { inputVertices } = guesses;
    const job = { shader, state, guest, driver: driverOf(shader, state), code: sweep(shader), guesses };
    const t = translate(job, options);
    if (t.leftovers) guesses.outputs = t.leftovers.outputs();
    else if (!t.buffers.loopsKeptBuffers()) guesses.loopsKeepBuffers = false;
    else if (guesses.inputVertices === inputVertices) return finish(t);
    t.b.discard();
  }
}

function finish({ b, job, partialBarriers }: Machine): Program {
  const program = b.finish();
  const address = partialBarriers && misplacedBarrier(program, partialBarriers);
  if (address === undefined) return program;
  const reason = "on a host, some of a group's warps cannot meet from different branches";
  throw withSite(new ShaderError("unsupported", reason), job.code, address);
}

function driverOf(shader: MaxwellShader, state: MaxwellState): DriverAbi {
  const driver = state.driver ?? shader.driver ?? "nvn";
  if (typeof driver !== "string") return driver;
  const abi = DRIVERS_BY_NAME.get(driver);
  if (!abi) throw new ShaderError("malformed", `the driver ${JSON.stringify(driver)} is unknown`);
  return abi;
}

/** The first half of a dual vertex program is placed after the second. */
function prologueAddress({ code }: MaxwellShader): number {
  return Math.ceil(code.length / GROUP_BYTES) * GROUP_BYTES;
}

function sweep(shader: MaxwellShader): Code {
  let bytes = shader.code;
  if (shader.prologue) {
    bytes = new Uint8Array(prologueAddress(shader) + shader.prologue.code.length);
    bytes.set(shader.code);
    bytes.set(shader.prologue.code, prologueAddress(shader));
  }
  const code = new Code(bytes);
  code.sweep(0);
  if (shader.prologue) code.sweep(prologueAddress(shader));
  return code;
}

function translate(job: Job, options: LiftOptions | undefined): Machine {
  const { shader, state, code } = job;
  const info = shaderInfo({ stage: shader.stage, guestInstructions: code.instructionCount });
  if (shader.name !== undefined) info.name = shader.name;
  const b = new (options?.builder ?? Builder)(info, { state: job.guest, optimize: options?.optimize });
  const driver = state.driver ?? shader.driver;
  b.resources.depend("driver", typeof driver === "object" ? JSON.stringify(driver) : driver, "nvn");
  const t = new Machine(b, job);
  prepareMemory(t);
  const stack = new ControlStack();
  const start = instructionAt(0);
  // The first half's EXIT leads to the second.
  const entry = shader.prologue
    ? stack.push(Entry.Exit, start).blockAt(instructionAt(prologueAddress(shader)))
    : stack.blockAt(start);
  try {
    liftFlow(b, new MaxwellFlow(t), entry);
  } catch (error) {
    throw error instanceof ShaderError ? withSite(error, code, error.site.address ?? b.address) : error;
  }
  return t;
}

function prepareMemory(t: Machine): void {
  const { b } = t;
  const { code, driver } = t.job;
  // With the stack pointer known, so are the addresses of spilled registers.
  if (code.needs & Need.Local && driver.stackPointer !== undefined)
    t.constants.fix(driver.stackPointer, b.info.localBytes);
  if (code.needs & Need.BarrierResult && t.stage === "compute") {
    const scratch = 4 * Math.ceil(b.info.sharedBytes / 4);
    b.info.sharedBytes = scratch + 4;
    t.barrier = { count: b.variable(b.zero), verdict: b.variable(b.false), scratch };
    t.hidden.push(t.barrier.count, t.barrier.verdict);
  }
}

function withSite(error: ShaderError, code: Code, address: number): ShaderError {
  if (!code.holds(address)) return error;
  const instruction = disassembleInstruction(wordAt(code.bytes, address), wordAt(code.bytes, address + 4), address);
  return error.at({ address, instruction });
}
