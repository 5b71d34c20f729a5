// Runs a kernel's source through NVIDIA's own compiler and driver.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import koffi from "koffi";
import type { Kernel } from "./kernels.ts";

/** Gives bare float operations a rounding mode, as the Maxwell code had, so that both sides fuse the same ones. */
export async function compileToPtx({ source }: Kernel): Promise<string> {
  const { stdout } = await promisify(execFile)("nvcc", ["-ptx", "-o", "-", source], { maxBuffer: 2 ** 26 });
  return stdout.replaceAll(/\b(add|sub|mul)\.(f32|f64)\b/g, "$1.rn.$2");
}

const SIGNATURES = {
  cuInit: ["uint32"],
  cuDevicePrimaryCtxRetain: ["void *", "int32"],
  cuCtxSetCurrent: ["uint64"],
  cuModuleLoadData: ["void *", "str"],
  cuModuleGetFunction: ["void *", "uint64", "str"],
  cuMemAlloc_v2: ["void *", "size_t"],
  cuMemcpyHtoD_v2: ["uint64", "void *", "size_t"],
  cuMemcpyDtoH_v2: ["void *", "uint64", "size_t"],
  cuLaunchKernel: ["uint64", ...Array<string>(7).fill("uint32"), "uint64", "void *", "void *"],
  cuEventCreate: ["void *", "uint32"],
  cuEventRecord: ["uint64", "uint64"],
  cuEventSynchronize: ["uint64"],
  cuEventElapsedTime: ["void *", "uint64", "uint64"],
};

type Name = keyof typeof SIGNATURES;

export interface CudaRun {
  /** Each region after one launch of the job. */
  readonly memory: readonly Uint8Array[];
  /** The microseconds of each of several launches with so many groups along z. */
  time(layers: number, runs: number): number[];
}

/** The first GPU. What is made on it lasts as long as the process. */
export class Cuda {
  private readonly library = koffi.load(process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1");

  constructor() {
    this.call("cuInit", 0);
    this.call("cuCtxSetCurrent", this.create("cuDevicePrimaryCtxRetain", 0));
  }

  run({ job, parameters }: Kernel, ptx: string): CudaRun {
    const entry = this.create("cuModuleGetFunction", this.create("cuModuleLoadData", ptx), "k");
    const regions = job.memory.map(({ data }) => ({ data, address: this.create("cuMemAlloc_v2", data.length) }));
    const values = Buffer.from(parameters);
    const offsets = regions.map(({ data, address }, index) => {
      this.call("cuMemcpyHtoD_v2", address, data, data.length);
      return values.writeBigUInt64LE(address, 8 * index) - 8;
    });
    for (let at = 8 * regions.length; at < values.length; at += 4) offsets.push(at);
    const { groups = [], groupSize = [] } = job.dispatch ?? {};
    const launch = (layers: number): void => {
      const pointers = BigUint64Array.from(offsets, (offset) => koffi.address(values) + BigInt(offset));
      this.call("cuLaunchKernel", entry, groups[0], groups[1], layers, ...groupSize, 0, 0, pointers, null);
    };
    launch(1);
    return {
      memory: regions.map(({ data, address }) => {
        const bytes = new Uint8Array(data.length);
        this.call("cuMemcpyDtoH_v2", bytes, address, bytes.length);
        return bytes;
      }),
      time: (layers, runs) => Array.from({ length: runs }, () => this.micros(() => launch(layers))),
    };
  }

  private micros(launch: () => void): number {
    const start = this.create("cuEventCreate", 0);
    const end = this.create("cuEventCreate", 0);
    // The first launch keeps the GPU busy while the second is queued.
    launch();
    this.call("cuEventRecord", start, 0);
    launch();
    this.call("cuEventRecord", end, 0);
    this.call("cuEventSynchronize", end);
    const milliseconds = new Float32Array(1);
    this.call("cuEventElapsedTime", milliseconds, start, end);
    return 1000 * milliseconds[0];
  }

  private create(name: Name, ...args: unknown[]): bigint {
    const out = new BigUint64Array(1);
    this.call(name, out, ...args);
    return out[0];
  }

  private call(name: Name, ...args: unknown[]): void {
    const status: number = this.library.func(name, "int32", SIGNATURES[name])(...args);
    if (status !== 0) throw new Error(`${name} failed with CUDA error ${status}`);
  }
}
