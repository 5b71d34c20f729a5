// Recompiles two Xbox 360 shaders in the page, binds them by reflection and draws them with WebGPU.
import type { Reflection } from "@shaderlift/ir";
import { emitWgsl } from "@shaderlift/wgsl";
import { assembleXenos, liftXenos, type XenosState, xenosGuestState } from "@shaderlift/xenos";

const floats = (...values: number[]): Uint8Array => new Uint8Array(Float32Array.from(values).buffer);

/** Takes each corner's position and colour from the constants that its index selects. */
const VERTEX = assembleXenos(`
  exec
    maxas r0._, r0.xx
  alloc position
  exec
    max oPos, c[0+a0], c[0+a0]
  alloc interpolators
  exece
    max o0, c[3+a0], c[3+a0]
`);
const POSITIONS = [0, 1, 0, 1, -1, -1, 0, 1, 1, -1, 0, 1];
const COLOURS = [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1];

/** Tints the interpolated colour. */
const PIXEL = assembleXenos(`
  alloc colors
  exece
    mul oC0, r0, c0
`);
const TINT = [1, 1, 0.5, 1];

function bindGroup(
  device: GPUDevice,
  layout: GPUBindGroupLayout,
  reflection: Reflection,
  state: XenosState,
): GPUBindGroup {
  const entries = reflection.buffers.map(({ index, resource: { source }, minBytes }) => {
    const buffer = device.createBuffer({ size: minBytes, usage: GPUBufferUsage.UNIFORM, mappedAtCreation: true });
    const range = buffer.getMappedRange();
    if (source.kind === "data") new Int32Array(range).set(source.words.slice(0, minBytes / 4));
    else if (source.kind === "state") {
      new Uint8Array(range).set(xenosGuestState(state).block(source.block)?.subarray(0, minBytes) ?? []);
    } else throw new Error(`This page cannot bind a ${source.kind} buffer.`);
    buffer.unmap();
    return { binding: index, resource: { buffer } };
  });
  return device.createBindGroup({ layout, entries });
}

async function draw(canvas: HTMLCanvasElement | null): Promise<void> {
  const device = await (await navigator.gpu?.requestAdapter())?.requestDevice();
  const context = canvas?.getContext("webgpu");
  if (!device || !context) throw new Error("This browser has no WebGPU.");
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  device.pushErrorScope("validation");

  const fragment = emitWgsl(liftXenos(PIXEL));
  const vertex = emitWgsl(liftXenos(VERTEX), undefined, { varyings: fragment.reflection.shader.inputs });
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: { module: device.createShaderModule({ code: vertex.text }) },
    fragment: { module: device.createShaderModule({ code: fragment.text }), targets: [{ format }] },
  });

  const encoder = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
  pass.setPipeline(pipeline);
  for (const [{ reflection }, floatConstants] of [
    [vertex, floats(...POSITIONS, ...COLOURS)],
    [fragment, floats(...TINT)],
  ] as const) {
    const [{ set }] = reflection.buffers;
    pass.setBindGroup(set, bindGroup(device, pipeline.getBindGroupLayout(set), reflection, { floatConstants }));
  }
  pass.draw(3);
  pass.end();
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
}

const message = await draw(document.querySelector("canvas")).then(() => "Drawn from Xenos machine code.", String);
document.querySelector("p")?.append(message);
