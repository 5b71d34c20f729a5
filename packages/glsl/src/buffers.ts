import { opOf, type Program } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { type Memories, type Memory, Use, vectorOf } from "@shaderlift/source";
import type { Context } from "./context.ts";
import { GLSL } from "./syntax.ts";

/** Whether invocations pass data to each other through memory. Barriers order only what is coherent. */
export function isCoherent({ uses }: Program): boolean {
  return uses.forms.some((form) => opOf(form) === Op.Barrier || opOf(form) === Op.Fence);
}

/** Declares buffers, shared and local memory. */
export function declareBuffers(context: Context, memories: Memories, coherent: boolean): string {
  const { shared, local, bindings } = memories;
  const { info } = context.w.program;
  // Two ranges of guest memory may overlap, so one that is only read may still change.
  const changes = bindings.some(({ written }) => written);
  let text = "";
  memories.buffers.forEach((memory, index) => {
    const binding = bindings[index];
    const { name, uses } = memory;
    if (binding.resource.binding === "uniform") {
      const members = uniformMembers(memory, binding.minBytes);
      text += `${memories.legend(index)}layout(std140, ${context.binding(binding)}) uniform ${name}_block {${members}};\n`;
      return;
    }
    const ordering = uses & Use.Volatile ? "coherent volatile " : coherent && changes ? "coherent " : "";
    const start = `layout(std430, ${context.binding(binding)}) ${ordering}${binding.written ? "" : "readonly "}buffer`;
    memory.length = `uint(${name}.length())`;
    text += `${start} ${name}_block { ${GLSL.typeName(memory.element)} ${name}[]; };\n`;
    if (!(uses & Use.WideAtomics)) return;
    context.require(context.vulkan ? "GL_EXT_shader_atomic_int64" : "GL_NV_shader_atomic_int64");
    if (context.vulkan) context.require("GL_EXT_shader_explicit_arithmetic_types_int64");
    text += `${start} wide_${name}_block { int64_t wide_${name}[]; };\n`;
  });
  if (shared.uses) text += `shared ${words(shared, info.sharedBytes)}`;
  if (local.uses) text += words(local, info.localBytes);
  return text;
}

function uniformMembers({ name, element, fields }: Memory, bytes: number): string {
  if (!fields) return ` ${GLSL.typeName(vectorOf(element, 4))} ${name}[${bytes >> 4}]; `;
  let text = "\n";
  for (const { name, offset, shape, rows } of fields) {
    text += `  layout(offset = ${offset}) ${GLSL.typeName(shape)} ${name}${rows > 1 ? `[${rows}]` : ""};\n`;
  }
  return text;
}

function words({ name, element }: Memory, bytes: number): string {
  return `${GLSL.typeName(element)} ${name}[${Math.max((bytes + 3) >> 2, 1)}];\n`;
}
