import { GL } from "../constants.ts";
import type { DrawPlan, TargetPlan } from "../plan.ts";
import type { Resources } from "./resources.ts";
import type { Scope } from "./scope.ts";

const CLIP_DISTANCES = 8;

export function draw(scope: Scope, resources: Resources, plan: DrawPlan): void {
  const { gl } = scope;
  const { mode, patchVertices, vertexCount, instanceCount, indices, target } = plan;
  gl.BindVertexArray(scope.make("VertexArrays", (out) => gl.CreateVertexArrays(1, out)));
  for (const { location, type, buffer } of plan.attributes) {
    gl.BindBuffer(GL.ARRAY_BUFFER, resources.buffer(buffer).name);
    if (type === GL.FLOAT) gl.VertexAttribPointer(location, 4, type, 0, 0, 0);
    else gl.VertexAttribIPointer(location, 4, type, 0, 0);
    gl.EnableVertexAttribArray(location);
  }
  gl.BindFramebuffer(
    GL.FRAMEBUFFER,
    scope.make("Framebuffers", (out) => gl.CreateFramebuffers(1, out)),
  );
  if (target) attach(scope, resources, target);
  else {
    // Even a draw that is discarded needs a complete framebuffer.
    gl.FramebufferParameteri(GL.FRAMEBUFFER, GL.FRAMEBUFFER_DEFAULT_WIDTH, 1);
    gl.FramebufferParameteri(GL.FRAMEBUFFER, GL.FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    scope.enable(GL.RASTERIZER_DISCARD);
  }
  if (patchVertices) gl.PatchParameteri(GL.PATCH_VERTICES, patchVertices);
  scope.check("setting up the draw");
  if (indices) {
    gl.BindBuffer(GL.ELEMENT_ARRAY_BUFFER, resources.buffer(indices).name);
    gl.DrawElementsInstanced(mode, vertexCount, GL.UNSIGNED_INT, 0, instanceCount);
  } else gl.DrawArraysInstanced(mode, 0, vertexCount, instanceCount);
}

function attach(scope: Scope, resources: Resources, target: TargetPlan): void {
  const { gl } = scope;
  const { colors, depth, frontFace, clipDistances, perSample } = target;
  for (const [location, { texture, writeMask }] of colors.entries()) {
    gl.FramebufferTextureLayer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0 + location, resources.texture(texture), 0, 0);
    gl.ColorMaski(location, ...[0, 1, 2, 3].map((component) => (writeMask >> component) & 1));
  }
  gl.FramebufferTextureLayer(GL.FRAMEBUFFER, GL.DEPTH_ATTACHMENT, resources.texture(depth), 0, 0);
  gl.DrawBuffers(
    colors.length,
    Uint32Array.from(colors, (_, location) => GL.COLOR_ATTACHMENT0 + location),
  );
  gl.Viewport(0, 0, ...depth.levels[0].size.slice(0, 2));
  gl.FrontFace(frontFace);
  for (let at = 0; at < CLIP_DISTANCES; at++) if ((clipDistances >> at) & 1) scope.enable(GL.CLIP_DISTANCE0 + at);
  if (perSample) scope.enable(GL.SAMPLE_SHADING);
}
