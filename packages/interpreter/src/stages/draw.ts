import { ShaderError, type Stage } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import type { RunOptions } from "../bindings.ts";
import { Machine } from "../machine/machine.ts";
import { Run, type Work } from "../machine/run.ts";
import type { DrawCall, DrawResult } from "./draw-call.ts";
import { shadeFragments } from "./fragment.ts";
import { shadeGeometry } from "./geometry.ts";
import type { Records } from "./records.ts";
import { shadePatches } from "./tessellation.ts";
import { shadeVertices } from "./vertex.ts";

/** Runs a graphics pipeline. Each stage finishes before the next begins. */
export function draw(call: DrawCall, options: RunOptions = {}): DrawResult {
  const run = new Run(options);
  return run.complete(drawWork(run, call));
}

export function* drawWork(run: Run, call: DrawCall): Work<DrawResult> {
  const machines: Partial<Record<Stage, Machine>> = {};
  for (const { program, bindings = {} } of call.stages) {
    const { stage } = program.info;
    if (stage === "compute") throw new ShaderError("malformed", "a compute shader cannot be drawn");
    if (machines[stage]) throw new ShaderError("malformed", `a draw has two ${stage} stages`);
    machines[stage] = new Machine(program, bindings, run);
  }
  const { vertex, tessControl, tessEval, geometry, fragment } = machines;
  if (!vertex) throw new ShaderError("malformed", "a draw needs a vertex stage");
  const patches = call.topology === "patches";
  if (patches !== !!tessControl || patches !== !!tessEval) {
    throw new ShaderError("malformed", "patches and the two tessellation stages must come together");
  }
  let mesh = yield* shadeVertices(vertex, call);
  if (tessControl && tessEval) mesh = yield* shadePatches(tessControl, tessEval, mesh);
  if (geometry) mesh = yield* shadeGeometry(geometry, mesh);
  if (!call.target) return { outputs: vectors(mesh.vertices, "position", Slot.Position, "varying"), ...run.result() };
  const outputs = fragment && vectors(yield* shadeFragments(fragment, mesh, call.target), "depth", Slot.Depth, "color");
  return { outputs: outputs ?? {}, ...run.result() };
}

/** One built-in vector and every generic one, each as four words a record. */
function vectors(records: Records, name: string, builtin: Slot, prefix: string): Record<string, Uint8Array> {
  const column = (first: number): Uint8Array => {
    const words = new Int32Array(4 * records.count);
    for (let at = 0; at < words.length; at++) words[at] = records.get(at >> 2, first + (at & 3));
    return new Uint8Array(words.buffer);
  };
  const outputs = { [name]: column(builtin) };
  for (const slot of records.slots) {
    if (slot >= Slot.Generic) outputs[`${prefix}${(slot - Slot.Generic) >> 2}`] ??= column(slot & ~3);
  }
  return outputs;
}
