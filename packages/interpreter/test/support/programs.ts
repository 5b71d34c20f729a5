import type { Program, ShaderInfo } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { bytesOf } from "@shaderlift/testing";
import { type Bindings, dispatch, type RunOptions } from "../../src/index.ts";

export const OUT = 'buffer0 {"binding":"storage","source":{"kind":"state","block":"out"}}';

export function shader(info: Partial<ShaderInfo>, body: string): Program {
  return parseIr(`shader ${JSON.stringify(info)}\n${body}`);
}

export const floats = (...values: number[]): Uint8Array => new Uint8Array(Float32Array.from(values).buffer);
export const words = (...values: number[]): Uint8Array => bytesOf(values);
export const asInts = (bytes: Uint8Array): number[] => [...new Int32Array(bytes.slice().buffer)];

/** A group of threads, in which `%id` is the local index. Each stores its `%result` in buffer 0. */
export function kernel(threads: number, body: string, info: Partial<ShaderInfo> = {}): Program {
  return shader(
    { stage: "compute", groupSize: [threads, 1, 1], ...info },
    `${OUT}
    %id = input.i32 localIndex
    %own = shl.i32 %id, 2
    ${body}
    store.buffer buffer0, %own, %result`,
  );
}

export function results(program: Program, options: RunOptions = {}, bindings: Bindings = {}): number[] {
  const out = new Uint8Array(4 * program.info.groupSize[0]);
  dispatch(program, { ...bindings, buffers: [out] }, [1, 1, 1], { strict: true, ...options });
  return asInts(out);
}
