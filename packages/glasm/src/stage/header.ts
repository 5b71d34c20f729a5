// All that stands before the first instruction. It is written last, once the instructions have shown what they need.
import type { BufferBinding, GeometryState, ShaderInfo, Stage, TessellationState, Varying } from "@shaderlift/ir";
import { isFlat, requiredState } from "@shaderlift/ir/backend";
import { Slot } from "@shaderlift/ir/opcodes";
import { checkLimit, LIMITS } from "../limits.ts";
import { FEATURES } from "../text/features.ts";
import type { Output } from "../text/output.ts";
import { stencilOf } from "../text/template.ts";
import type { Writer } from "../writer.ts";

const FIRST_LINES: Readonly<Record<Stage, string>> = {
  compute: "!!NVcp5.0\n",
  vertex: "!!NVvp5.0\n",
  tessControl: "!!NVtcp5.0\n",
  tessEval: "!!NVtep5.0\n",
  geometry: "!!NVgp5.0\n",
  fragment: "!!NVfp5.0\n",
};

const POINTER = stencilOf("PARAM p$n0=program.local[$n0];\n");
const STORAGE = stencilOf("STORAGE s$n0[]={program.storage[$n0]};\nPARAM n$n0[]={program.storagelen[$n0]};\n");
/** Rows can be operands, and bytes can be indexed. */
const ROWS = stencilOf("BUFFER4 c$n0[]={program.buffer[$n0]};\n");
const INDEXED_ROWS = stencilOf("BUFFER4 c$n0[]={program.buffer[$n0]};\nCBUFFER k$n0[]={program.buffer[$n0]};\n");
const VERTEX_INPUT = stencilOf("ATTRIB a$n0=vertex.attrib[$n0];\n");
const FRAGMENT_INPUT = stencilOf("ATTRIB a$n0=fragment.attrib[$n0];\n");
const REGISTER = stencilOf(",R$n0");

/** The most that templates declare. */
const SCRATCH_REGISTERS = 10;

/** Adds each option to `requires`. */
export function writeHeader(w: Writer, requires: string[]): void {
  const { out } = w;
  const { info } = w.program;
  out.text(FIRST_LINES[info.stage]);
  let scratch = "";
  for (let set = out.features; set !== 0; set &= set - 1) {
    const { option, declaration = "" } = FEATURES[31 - Math.clz32(set & -set)];
    if (option) requires.push(option);
    scratch += declaration;
  }
  if (info.stage === "fragment" && info.earlyFragmentTests) requires.push("NV_early_fragment_tests");
  if (w.reflection.buffers.some(isStorageBinding)) requires.push("NV_shader_storage_buffer");
  for (const option of requires) out.text("OPTION ").text(option).text(";\n");
  declareStage(out, info);
  declareBuffers(w);
  declareInterface(w);
  for (const declaration of w.declarations) out.declare(declaration, 0);
  declareRegisters(w, w.usesLocal ? Math.max((info.localBytes + 3) >> 2, 1) : 0);
  out.text(scratch);
}

function isStorageBinding({ resource, pointer }: BufferBinding): boolean {
  return resource.binding === "storage" && !pointer;
}

const keyword = (name: string): string => name.toUpperCase().replace("-", "_");

function declareStage(out: Output, info: Readonly<ShaderInfo>): void {
  switch (info.stage) {
    case "compute": {
      const { groupSize, sharedBytes } = info;
      out
        .text("GROUP_SIZE ")
        .number(groupSize[0])
        .text(" ")
        .number(groupSize[1])
        .text(" ")
        .number(groupSize[2])
        .text(";\n");
      if (sharedBytes > 0)
        out
          .text("SHARED_MEMORY ")
          .number((sharedBytes + 3) & ~3)
          .text(";\nSHARED smem[]={program.sharedmem};\n");
      break;
    }
    case "tessControl":
      out.text("VERTICES_OUT ").number(requiredState(info, "patchVertices")).text(";\n");
      break;
    case "tessEval":
      out.text(tessellation(requiredState(info, "tessellation")));
      break;
    case "geometry":
      out.text(geometry(requiredState(info, "geometry")));
      break;
    default:
  }
}

function tessellation({ domain, spacing, output }: TessellationState): string {
  // The IR's domain has its origin at the upper left, and OpenGL's at the lower left.
  const order = output === "clockwise" ? "CCW" : "CW";
  const points = output === "points" ? "TESS_POINT_MODE;\n" : "";
  return `TESS_MODE ${keyword(domain)};\nTESS_SPACING ${keyword(spacing)};\nTESS_VERTEX_ORDER ${order};\n${points}`;
}

function geometry({ input, output, maxVertices, invocations }: GeometryState): string {
  const counts = `VERTICES_OUT ${Math.max(maxVertices, 1)};\nINVOCATIONS ${Math.max(invocations, 1)};\n`;
  return `PRIMITIVE_IN ${keyword(input)};\nPRIMITIVE_OUT ${keyword(output)};\n${counts}`;
}

function declareBuffers({ out, indexedConstants, reflection: { buffers } }: Writer): void {
  for (let at = 0; at < buffers.length; at++) {
    const { index, pointer, resource } = buffers[at];
    const indexed = ((indexedConstants >> index) & 1) !== 0;
    out.declare(pointer ? POINTER : resource.binding === "storage" ? STORAGE : indexed ? INDEXED_ROWS : ROWS, index);
  }
}

function declareInterface({ out, program, reflection: { inputs, outputs } }: Writer): void {
  const { stage } = program.info;
  for (const { location } of outputs.locations) checkLimit(location + 1, LIMITS.varyings, "outputs");
  if (outputs.builtins.includes("cullDistance")) checkDistances(program.uses.outputSlots);
  for (const { location, declared } of inputs.locations) {
    checkLimit(location + 1, stage === "vertex" ? LIMITS.vertexAttributes : LIMITS.varyings, "inputs");
    if (stage === "vertex") out.declare(VERTEX_INPUT, location);
    else if (stage === "fragment") qualify(out, declared).declare(FRAGMENT_INPUT, location);
  }
}

function checkDistances(slots: readonly number[]): void {
  const count = (first: Slot): number =>
    1 - first + (slots.findLast((slot) => slot >= first && slot < first + LIMITS.distances) ?? first - 1);
  checkLimit(count(Slot.ClipDistance) + count(Slot.CullDistance), LIMITS.distances, "clip and cull distances");
}

function qualify(out: Output, varying: Varying): Output {
  if (isFlat(varying)) return out.text("FLAT ");
  if (varying.sampling === "centroid") out.text("CENTROID ");
  if (varying.sampling === "sample") out.text("SAMPLE ");
  return varying.interpolation === "linear" ? out.text("NOPERSPECTIVE ") : out;
}

function declareRegisters({ out, registers: { words, longs } }: Writer, localWords: number): void {
  const needed = words.count + longs.count + localWords + SCRATCH_REGISTERS;
  checkLimit(needed, LIMITS.temporaries, localWords > 0 ? "registers and words of local memory" : "registers");
  out.text("TEMP T");
  for (let index = 0; index < words.count; index++) out.declare(REGISTER, index);
  if (localWords > 0) out.text(",lmem[").number(localWords).text("]");
  for (let index = 0; index < longs.count; index++) out.text(index === 0 ? ";\nLONG TEMP D" : ",D").number(index);
  out.text(";\n");
}
