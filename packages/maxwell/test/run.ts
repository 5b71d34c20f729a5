// Assembles short programs and runs them on the interpreter.
import { type Bindings, type BoundImage, dispatch, draw } from "@shaderlift/interpreter";
import { evaluateOrigin, type GuestState, type Program, type Stage, verify } from "@shaderlift/ir";
import { asWords, bytesOf } from "@shaderlift/testing";
import { expect } from "vitest";
import {
  assembleMaxwell,
  liftMaxwell,
  type MaxwellShader,
  type MaxwellState,
  maxwellGuestState,
} from "../src/index.ts";

export function floatBits(...values: number[]): number[] {
  return [...new Uint32Array(Float32Array.from(values).buffer)];
}

export function floatsOf(words: readonly number[]): number[] {
  return [...new Float32Array(Uint32Array.from(words).buffer)];
}

export function shaderOf(source: string, stage: Stage = "compute", more: Partial<MaxwellShader> = {}): MaxwellShader {
  return { format: "code", stage, code: assembleMaxwell(source), driver: "deko3d", ...more };
}

export function lifted(shader: MaxwellShader, state?: MaxwellState, optimize = true): Program {
  const program = liftMaxwell(shader, state, { optimize });
  verify(program);
  return program;
}

/** Guest memory holds two storage buffers of 1024 bytes. The first starts off the hosts' alignment. */
const MEMORY_HIGH = 7;
const BUFFER_OFFSETS = [0x10, 0x500];

function driverBank(): Uint8Array {
  const bank = new Uint8Array(0x800);
  bank.set(bytesOf(BUFFER_OFFSETS.flatMap((offset) => [offset, MEMORY_HIGH, 1024, 0])), 0x140);
  // Texture n of compute has handle n + 1, and image n has handle n + 0x21.
  bank.set(bytesOf(Array.from({ length: 40 }, (_, index) => index + 1)), 0xa0);
  return bank;
}

function bind(program: Program, guest: GuestState, memory: Uint8Array, images: Setup["images"] = {}): Bindings {
  const word = (origin: Parameters<typeof evaluateOrigin>[0]): number => evaluateOrigin(origin, guest) ?? 0;
  return {
    buffers: program.uses.buffers.map(({ source }) => {
      if (source.kind === "memory") return memory.subarray(word(source.low), word(source.low) + word(source.size));
      if (source.kind === "data") return bytesOf(source.words);
      return (source.kind === "state" && guest.block(source.block)) || new Uint8Array();
    }),
    images: program.uses.images.map(({ elements }) => elements.map(({ image }) => images[word(image[0])])),
    memory: [{ address: BigInt(MEMORY_HIGH) << 32n, data: memory }],
  };
}

export interface Setup {
  readonly threads?: number;
  readonly state?: MaxwellState;
  readonly shader?: Partial<MaxwellShader>;
  /** By handle. */
  readonly images?: Readonly<Record<number, BoundImage>>;
}

export interface Outcome {
  readonly program: Program;
  /** The words of each storage buffer. */
  readonly buffers: number[][];
}

/** Runs a compute shader with `inputs` in c[2], both optimised and not, and requires the two to agree. */
export function runCompute(source: string, inputs: readonly number[] = [], setup: Setup = {}): Outcome {
  const shader = shaderOf(source, "compute", setup.shader);
  const state: MaxwellState = {
    groupSize: [setup.threads ?? 1, 1, 1],
    sharedBytes: 256,
    localBytes: 64,
    ...setup.state,
    constantBuffers: { 0: driverBank(), 2: bytesOf(inputs), ...setup.state?.constantBuffers },
  };
  const [plain, optimised] = [false, true].map((optimize) => {
    const program = lifted(shader, state, optimize);
    const memory = new Uint8Array(0x1000);
    const images = optimize ? setup.images : structuredClone(setup.images);
    dispatch(program, bind(program, maxwellGuestState(state, shader), memory, images), [1, 1, 1], { strict: true });
    return { program, buffers: BUFFER_OFFSETS.map((offset) => asWords(memory.subarray(offset, offset + 1024))) };
  });
  expect(optimised.buffers).toEqual(plain.buffers);
  return optimised;
}

/** Starts with the inputs in R4 to R11, and ends by storing R0 to R3 of each thread. */
export function kernel(body: string): string {
  const loads = Array.from({ length: 8 }, (_, index) => `MOV R${4 + index}, c[0x2][${4 * index}];`);
  return `${loads.join("\n")}
    ${body}
    finish:
    S2R R20, SR_TID.X;
    ISCADD R20.CC, R20, c[0x0][0x140], 0x4;
    IADD.X R21, RZ, c[0x0][0x144];
    STG.E.128 [R20], R0;
    EXIT;`;
}

/** R0 to R3 after a kernel's body, in one thread. */
export function results(body: string, inputs: readonly number[] = [], setup?: Setup): number[] {
  return runCompute(kernel(body), inputs, setup).buffers[0].slice(0, 4);
}

/** R0 of each thread. */
export function perThread(body: string, threads: number, inputs: readonly number[] = [], setup?: Setup): number[] {
  const [words] = runCompute(kernel(body), inputs, { ...setup, threads }).buffers;
  return Array.from({ length: threads }, (_, thread) => words[4 * thread]);
}

export interface Drawing {
  readonly topology?: "triangles" | "patches";
  /** By location: four floats for each vertex. */
  readonly attributes: readonly (readonly number[])[];
  readonly size?: number;
  readonly state?: MaxwellState;
}

/** Draws one primitive, and gives each output as floats. */
export function runDraw(shaders: readonly MaxwellShader[], drawing: Drawing): Record<string, number[]> {
  const { attributes, size, state = {}, topology = "triangles" } = drawing;
  const vertexCount = attributes[0].length / 4;
  const stages = shaders.map((shader) => {
    const program = lifted(shader, state);
    return { program, bindings: bind(program, maxwellGuestState(state, shader), new Uint8Array()) };
  });
  const { outputs } = draw(
    {
      stages,
      topology,
      vertexCount,
      patchVertices: topology === "patches" ? vertexCount : undefined,
      attributes: new Map(attributes.map((values, location) => [location, bytesOf(floatBits(...values))])),
      target: size ? { width: size, height: size } : undefined,
    },
    { strict: true },
  );
  return Object.fromEntries(Object.entries(outputs).map(([name, bytes]) => [name, floatsOf(asWords(bytes))]));
}
