import type { Program, ShaderInfo } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { type Bindings, dispatch, type RunOptions } from "../../src/index.ts";

export const OUT = 'buffer0 {"binding":"storage","source":{"kind":"state","block":"out"}}';

export function shader(info: Partial<ShaderInfo>, body: string): Program {
  return parseIr(`shader ${JSON.stringify(info)}\n${body}`);
}

export function bytesOf(array: ArrayBufferView): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export const floats = (...values: number[]): Uint8Array => bytesOf(Float32Array.from(values));
export const words = (...values: number[]): Uint8Array => bytesOf(Int32Array.from(values));
export const asFloats = (bytes: Uint8Array): number[] => [...new Float32Array(bytes.slice().buffer)];
export const asWords = (bytes: Uint8Array): number[] => [...new Int32Array(bytes.slice().buffer)];

export function range<Item>(length: number, item: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => item(index));
}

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
  return asWords(out);
}
