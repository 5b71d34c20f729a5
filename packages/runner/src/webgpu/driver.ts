// Carries out plans on a WebGPU device. Node runs these sources as they are, so they use no enums.
import type { DeviceInfo, DrawPlan, Executor, Plan, PlanResult } from "./plan.ts";
import { Resources } from "./resources.ts";

/** Each is used if the device has it. */
const FEATURES = new Set([
  "bgra8unorm-storage",
  "clip-distances",
  "float32-filterable",
  "primitive-index",
  "texture-component-swizzle",
  "texture-compression-bc",
  "texture-compression-bc-sliced-3d",
  "texture-formats-tier1",
  "texture-formats-tier2",
]);

/** These concern a job's data and targets. What concerns shaders stays at WebGPU's defaults. */
const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxColorAttachmentBytesPerSample",
  "maxTextureDimension2D",
] as const;

export async function openDriver(gpu: GPU): Promise<Driver> {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error("WebGPU has no adapter here");
  const device = await adapter.requestDevice({
    requiredFeatures: [...adapter.features].filter((name) => FEATURES.has(name)) as GPUFeatureName[],
    requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, adapter.limits[name]])),
  });
  return new Driver(gpu, device);
}

export class Driver implements Executor {
  /** Node's WebGPU stops working once this is collected. */
  readonly gpu: GPU;
  private readonly device: GPUDevice;

  constructor(gpu: GPU, device: GPUDevice) {
    this.gpu = gpu;
    this.device = device;
  }

  async describe(): Promise<DeviceInfo> {
    const { adapterInfo, features } = this.device;
    const name = [adapterInfo.device || adapterInfo.architecture, adapterInfo.description].filter(Boolean).join(", ");
    return { name: name || "WebGPU", features: [...features] };
  }

  async execute(plan: Plan): Promise<PlanResult> {
    const { device } = this;
    const encoder = device.createCommandEncoder();
    const resources = new Resources(device, encoder);
    try {
      const readers = await this.checked(() => {
        this.record(plan, resources, encoder);
        const buffers = plan.buffers.map((buffer) => resources.readBuffer(buffer));
        const textures = plan.textures.map((texture) => resources.readTexture(texture));
        device.queue.submit([encoder.finish()]);
        return { buffers, textures };
      });
      return {
        buffers: await Promise.all(readers.buffers.map((read) => read())),
        textures: await Promise.all(readers.textures.map((read) => read())),
      };
    } finally {
      resources.destroy();
    }
  }

  close(): void {
    this.device.destroy();
  }

  /** Throws the first error that some calls cause. */
  private async checked<Result>(calls: () => Result): Promise<Result> {
    const { device } = this;
    const filters = ["validation", "out-of-memory", "internal"] as const;
    for (const filter of filters) device.pushErrorScope(filter);
    const [outcome] = await Promise.allSettled([(async () => calls())()]);
    const error = (await Promise.all(filters.map(() => device.popErrorScope()))).find(Boolean);
    if (error) throw new Error(`WebGPU: ${error.message.trim()}`);
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  private record({ stages, work }: Plan, resources: Resources, encoder: GPUCommandEncoder): void {
    const { device } = this;
    const modules = stages.map(({ code }) => device.createShaderModule({ code }));
    const bindGroupLayouts = stages.map(({ bindings, visibility }) =>
      device.createBindGroupLayout({ entries: bindings.map(({ layout }) => ({ ...layout, visibility })) }),
    );
    const groups = stages.map(({ bindings }, at) => {
      const entries = bindings.map(({ layout, resource }) => ({
        binding: layout.binding,
        resource: resources.binding(resource),
      }));
      return device.createBindGroup({ layout: bindGroupLayouts[at], entries });
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts });
    if (work.kind === "draw") {
      const pipeline = device.createRenderPipeline(describePipeline(work, layout, modules));
      draw(work, pipeline, groups, resources, encoder);
      return;
    }
    const pipeline = device.createComputePipeline({ layout, compute: { module: modules[0] } });
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, groups[0]);
    pass.dispatchWorkgroups(...work.groups);
    pass.end();
  }
}

function describePipeline(
  { primitive, attributes, colors, depth }: DrawPlan,
  layout: GPUPipelineLayout,
  [vertex, fragment]: readonly GPUShaderModule[],
): GPURenderPipelineDescriptor {
  // WebGPU has only eight vertex buffers, so all attributes of a vertex lie together.
  const places = attributes.map(({ location, format }, at) => ({ shaderLocation: location, format, offset: 16 * at }));
  const targets = colors.map(({ texture, writeMask }) => (writeMask ? { format: texture.format, writeMask } : null));
  return {
    layout,
    primitive,
    vertex: {
      module: vertex,
      buffers: places.length > 0 ? [{ arrayStride: 16 * places.length, attributes: places }] : [],
    },
    ...(fragment && { fragment: { module: fragment, targets } }),
    depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: "always" },
  };
}

function draw(
  { colors, depth, vertices, indices, vertexCount, instanceCount }: DrawPlan,
  pipeline: GPURenderPipeline,
  groups: readonly GPUBindGroup[],
  resources: Resources,
  encoder: GPUCommandEncoder,
): void {
  const pass = encoder.beginRenderPass({
    colorAttachments: colors.map(({ texture, writeMask }) =>
      writeMask ? { view: resources.texture(texture).createView(), loadOp: "load", storeOp: "store" } : null,
    ),
    depthStencilAttachment: { view: resources.texture(depth).createView(), depthLoadOp: "load", depthStoreOp: "store" },
  });
  pass.setPipeline(pipeline);
  for (const [at, group] of groups.entries()) pass.setBindGroup(at, group);
  pass.setVertexBuffer(0, resources.buffer(vertices));
  if (indices) {
    pass.setIndexBuffer(resources.buffer(indices), "uint32");
    pass.drawIndexed(vertexCount, instanceCount);
  } else pass.draw(vertexCount, instanceCount);
  pass.end();
}
