import { VK } from "../constants.ts";
import type { DescriptorPlan, StagePlan } from "../plan.ts";
import { type Info, pointTo } from "./marshal.ts";
import type { Resources } from "./resources.ts";
import type { Scope } from "./scope.ts";

export interface Descriptors {
  readonly layout: bigint;
  /** From set 0 on. */
  readonly sets: BigUint64Array;
}

/** Makes the pipeline layout and fills its descriptor sets. A set that no stage uses is empty. */
export function createDescriptors(scope: Scope, resources: Resources, stages: readonly StagePlan[]): Descriptors {
  const { vk, handle: device } = scope.device;
  const bindings = stages.flatMap(({ stage, bindings }) => bindings.map((binding) => ({ ...binding, stage })));
  const sets = new BigUint64Array(Math.max(0, ...bindings.map(({ set }) => set + 1)));
  const pSetLayouts = Array.from(sets, (_, number) =>
    scope.create("DescriptorSetLayout", {
      pBindings: bindings
        .filter(({ set }) => set === number)
        .map(({ index, descriptorType, descriptors, stage }) => ({
          binding: index,
          descriptorType,
          descriptorCount: descriptors.length,
          stageFlags: stage,
        })),
    }),
  );
  const layout = scope.create("PipelineLayout", { pSetLayouts });
  if (sets.length === 0) return { layout, sets };

  const descriptorPool = scope.create("DescriptorPool", {
    maxSets: sets.length,
    pPoolSizes: bindings.map((binding) => ({
      type: binding.descriptorType,
      descriptorCount: binding.descriptors.length,
    })),
  });
  vk.AllocateDescriptorSets(device, pointTo("DescriptorSetAllocateInfo", { descriptorPool, pSetLayouts }), sets);
  for (const { set, index, descriptorType, descriptors } of bindings) {
    descriptors.forEach((descriptor, dstArrayElement) => {
      const place = { dstSet: sets[set], dstBinding: index, dstArrayElement, descriptorCount: 1, descriptorType };
      const write = pointTo("WriteDescriptorSet", { ...place, ...contents(scope, resources, descriptor) });
      vk.UpdateDescriptorSets(device, 1, write, 0, null);
    });
  }
  return { layout, sets };
}

const WHOLE_SIZE = 2n ** 64n - 1n;

function contents(scope: Scope, resources: Resources, descriptor: DescriptorPlan): Info<"WriteDescriptorSet"> {
  switch (descriptor.kind) {
    case "range": {
      const { buffer, offset, size } = descriptor;
      return { pBufferInfo: { buffer: resources.buffer(buffer), offset, range: buffer ? size : WHOLE_SIZE } };
    }
    case "texels": {
      const { buffer, format } = descriptor;
      const view = scope.create("BufferView", { buffer: resources.buffer(buffer), format, range: buffer.bytes.length });
      return { pTexelBufferView: [view] };
    }
    case "image": {
      const sampler = descriptor.sampler && resources.sampler(descriptor.sampler);
      const imageView = resources.view(descriptor.view);
      return { pImageInfo: { sampler, imageView, imageLayout: VK.IMAGE_LAYOUT_GENERAL } };
    }
  }
}
