import { type BufferBinding, type Program, type Reflection, reflect } from "@shaderlift/ir";
import { FIRST_OPENGL_INDICES, openGlNumbering } from "@shaderlift/ir/backend";
import { checkLimit, LIMITS } from "./limits.ts";

/** Numbers a program's resources as OpenGL does. A buffer that finds no binding of its kind becomes a pointer. */
export function reflectBindings(
  program: Program,
  requires: readonly string[],
  first = FIRST_OPENGL_INDICES,
  pointers = false,
): Reflection {
  const reflection = reflect(
    program,
    requires,
    openGlNumbering(first.uniformBuffers > 0 ? { ...first, uniformBuffers: 0 } : first),
  );
  let textures = 0;
  for (const { resource, index } of reflection.images) {
    if (resource.binding === "sampled") textures += resource.elements.length;
    else checkLimit(index + resource.elements.length, LIMITS.imageUnits, "storage images");
  }
  checkLimit(textures, LIMITS.textures, "textures");
  const storageBindings = pointers ? 0 : LIMITS.storageBuffers;
  const fits = ({ resource, index }: BufferBinding): boolean =>
    index < (resource.binding === "uniform" ? LIMITS.constantBuffers : storageBindings);
  if (reflection.buffers.every(fits)) return reflection;
  let parameters = 0;
  const buffers = reflection.buffers.map((binding) =>
    fits(binding) ? binding : { ...binding, index: parameters++, pointer: true },
  );
  checkLimit(parameters, LIMITS.localParameters, "pointers to buffers");
  return { ...reflection, buffers };
}
