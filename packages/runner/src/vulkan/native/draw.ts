import { VK } from "../constants.ts";
import type { DrawPlan, ImagePlan, TargetPlan } from "../plan.ts";
import { type Info, pointTo } from "./marshal.ts";
import type { Resources } from "./resources.ts";
import type { Scope } from "./scope.ts";

/** Makes a graphics pipeline out of `shaders` and the plan's fixed state, and records the draw. */
export function recordDraw(
  scope: Scope,
  resources: Resources,
  commands: bigint,
  draw: DrawPlan,
  shaders: Info<"GraphicsPipelineCreateInfo">,
): void {
  const { vk } = scope.device;
  const { target, indices, vertexCount, instanceCount } = draw;
  const images = target ? [...target.colors.map(({ image }) => image), target.depth] : [];
  const [width, height] = target?.depth.extent ?? [1, 1];
  const renderPass = createRenderPass(scope, images);
  const pAttachments = images.map((image) =>
    resources.view({ ...image, image, viewType: VK.IMAGE_VIEW_TYPE_2D, layerCount: 1, levelCount: 1 }),
  );
  const framebuffer = scope.create("Framebuffer", { renderPass, pAttachments, width, height, layers: 1 });
  const pipeline = scope.pipeline("Graphics", {
    ...shaders,
    ...vertexState(draw),
    ...(target && fragmentState(target)),
    renderPass,
  });

  const renderArea = { extent: [width, height] };
  vk.CmdBeginRenderPass(commands, pointTo("RenderPassBeginInfo", { renderPass, framebuffer, renderArea }), 0);
  vk.CmdBindPipeline(commands, VK.PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  draw.attributes.forEach(({ buffer }, binding) => {
    vk.CmdBindVertexBuffers(commands, binding, 1, BigUint64Array.of(resources.buffer(buffer)), BigUint64Array.of(0n));
  });
  if (indices) {
    vk.CmdBindIndexBuffer(commands, resources.buffer(indices), 0, VK.INDEX_TYPE_UINT32);
    vk.CmdDrawIndexed(commands, vertexCount, instanceCount, 0, 0, 0);
  } else vk.CmdDraw(commands, vertexCount, instanceCount, 0, 0);
  vk.CmdEndRenderPass(commands);
}

/** The last image, if there is any, is the depth target. Each is loaded and stored. */
function createRenderPass(scope: Scope, images: readonly ImagePlan[]): bigint {
  const layout = VK.IMAGE_LAYOUT_GENERAL;
  const references = images.map((_, attachment) => ({ attachment, layout }));
  return scope.create("RenderPass", {
    pAttachments: images.map(({ format }) => ({
      format,
      samples: VK.SAMPLE_COUNT_1_BIT,
      initialLayout: layout,
      finalLayout: layout,
    })),
    pSubpasses: [{ pColorAttachments: references.slice(0, -1), pDepthStencilAttachment: references.at(-1) }],
  });
}

function vertexState({
  attributes,
  topology,
  patchControlPoints,
  target,
}: DrawPlan): Info<"GraphicsPipelineCreateInfo"> {
  return {
    pVertexInputState: {
      pVertexBindingDescriptions: attributes.map((_, binding) => ({ binding, stride: 16 })),
      pVertexAttributeDescriptions: attributes.map(({ location, format }, binding) => ({ location, binding, format })),
    },
    pInputAssemblyState: { topology },
    pTessellationState: patchControlPoints ? { patchControlPoints } : undefined,
    pRasterizationState: { rasterizerDiscardEnable: Number(!target), frontFace: target?.frontFace, lineWidth: 1 },
  };
}

function fragmentState({ colors, depth }: TargetPlan): Info<"GraphicsPipelineCreateInfo"> {
  const [width, height] = depth.extent;
  return {
    pViewportState: { pViewports: [{ width, height, maxDepth: 1 }], pScissors: [{ extent: [width, height] }] },
    pMultisampleState: { rasterizationSamples: VK.SAMPLE_COUNT_1_BIT },
    pDepthStencilState: { depthTestEnable: 1, depthWriteEnable: 1, depthCompareOp: VK.COMPARE_OP_ALWAYS },
    pColorBlendState: { pAttachments: colors.map(({ writeMask }) => ({ colorWriteMask: writeMask })) },
  };
}
