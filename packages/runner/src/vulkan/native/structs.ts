// The Vulkan structures that the host fills in. A test compares them with the C headers.

/**
 * The `sType`, if there is one, then the fields that follow `pNext`. A field is `name` for a 32-bit word, `name:T`,
 * `name:T[length]`, `name:*T` for a pointer, or `name:#T` for a count followed by a pointer. Handles are `uint64`.
 */
export type Declaration = readonly [sType: number | null, ...fields: string[]];

export const STRUCTS = {
  ApplicationInfo: [0, "pApplicationName:str applicationVersion pEngineName:str engineVersion apiVersion"],
  InstanceCreateInfo: [
    1,
    "flags pApplicationInfo:*ApplicationInfo ppEnabledLayerNames:#str ppEnabledExtensionNames:#str",
  ],
  DeviceQueueCreateInfo: [2, "flags queueFamilyIndex pQueuePriorities:#float"],
  DeviceCreateInfo: [
    3,
    "flags pQueueCreateInfos:#DeviceQueueCreateInfo ppEnabledLayerNames:#str ppEnabledExtensionNames:#str",
    "pEnabledFeatures:*void",
  ],
  QueueFamilyProperties: [null, "queueFlags queueCount timestampValidBits minImageTransferGranularity:uint32[3]"],
  ExtensionProperties: [null, "extensionName:char[256] specVersion"],
  FormatProperties: [null, "linearTilingFeatures optimalTilingFeatures bufferFeatures"],
  MemoryType: [null, "propertyFlags heapIndex"],
  PhysicalDeviceMemoryProperties: [
    null,
    "memoryTypeCount memoryTypes:MemoryType[32] memoryHeapCount memoryHeaps:uint64[32]",
  ],
  MemoryRequirements: [null, "size:uint64 alignment:uint64 memoryTypeBits"],
  MemoryAllocateInfo: [5, "allocationSize:uint64 memoryTypeIndex"],
  MemoryAllocateFlagsInfo: [1000060000, "flags deviceMask"],
  BufferCreateInfo: [12, "flags size:uint64 usage sharingMode pQueueFamilyIndices:#uint32"],
  BufferViewCreateInfo: [13, "flags buffer:uint64 format offset:uint64 range:uint64"],
  BufferDeviceAddressInfo: [1000244001, "buffer:uint64"],
  ImageCreateInfo: [
    14,
    "flags imageType format extent:uint32[3] mipLevels arrayLayers samples tiling usage sharingMode",
    "pQueueFamilyIndices:#uint32 initialLayout",
  ],
  ImageSubresourceRange: [null, "aspectMask baseMipLevel levelCount baseArrayLayer layerCount"],
  ImageSubresourceLayers: [null, "aspectMask mipLevel baseArrayLayer layerCount"],
  ImageViewCreateInfo: [
    15,
    "flags image:uint64 viewType format components:uint32[4] subresourceRange:ImageSubresourceRange",
  ],
  ImageViewUsageCreateInfo: [1000117002, "usage"],
  SamplerCreateInfo: [
    31,
    "flags magFilter minFilter mipmapMode addressModeU addressModeV addressModeW mipLodBias:float anisotropyEnable",
    "maxAnisotropy:float compareEnable compareOp minLod:float maxLod:float borderColor unnormalizedCoordinates",
  ],
  SamplerCustomBorderColorCreateInfoEXT: [1000287000, "customBorderColor:uint32[4] format"],
  DescriptorSetLayoutBinding: [null, "binding descriptorType descriptorCount stageFlags pImmutableSamplers:*uint64"],
  DescriptorSetLayoutCreateInfo: [32, "flags pBindings:#DescriptorSetLayoutBinding"],
  DescriptorPoolSize: [null, "type descriptorCount"],
  DescriptorPoolCreateInfo: [33, "flags maxSets pPoolSizes:#DescriptorPoolSize"],
  DescriptorSetAllocateInfo: [34, "descriptorPool:uint64 pSetLayouts:#uint64"],
  DescriptorImageInfo: [null, "sampler:uint64 imageView:uint64 imageLayout"],
  DescriptorBufferInfo: [null, "buffer:uint64 offset:uint64 range:uint64"],
  WriteDescriptorSet: [
    35,
    "dstSet:uint64 dstBinding dstArrayElement descriptorCount descriptorType pImageInfo:*DescriptorImageInfo",
    "pBufferInfo:*DescriptorBufferInfo pTexelBufferView:*uint64",
  ],
  ShaderModuleCreateInfo: [16, "flags codeSize:size_t pCode:*uint32"],
  PipelineLayoutCreateInfo: [30, "flags pSetLayouts:#uint64 pPushConstantRanges:#void"],
  PipelineShaderStageCreateInfo: [18, "flags stage module:uint64 pName:str pSpecializationInfo:*void"],
  PipelineShaderStageRequiredSubgroupSizeCreateInfo: [1000225001, "requiredSubgroupSize"],
  ComputePipelineCreateInfo: [
    29,
    "flags stage:PipelineShaderStageCreateInfo layout:uint64 basePipelineHandle:uint64 basePipelineIndex",
  ],
  GraphicsPipelineCreateInfo: [
    28,
    "flags pStages:#PipelineShaderStageCreateInfo pVertexInputState:*PipelineVertexInputStateCreateInfo",
    "pInputAssemblyState:*PipelineInputAssemblyStateCreateInfo",
    "pTessellationState:*PipelineTessellationStateCreateInfo pViewportState:*PipelineViewportStateCreateInfo",
    "pRasterizationState:*PipelineRasterizationStateCreateInfo",
    "pMultisampleState:*PipelineMultisampleStateCreateInfo pDepthStencilState:*PipelineDepthStencilStateCreateInfo",
    "pColorBlendState:*PipelineColorBlendStateCreateInfo pDynamicState:*void layout:uint64 renderPass:uint64",
    "subpass basePipelineHandle:uint64 basePipelineIndex",
  ],
  VertexInputBindingDescription: [null, "binding stride inputRate"],
  VertexInputAttributeDescription: [null, "location binding format offset"],
  PipelineVertexInputStateCreateInfo: [
    19,
    "flags pVertexBindingDescriptions:#VertexInputBindingDescription",
    "pVertexAttributeDescriptions:#VertexInputAttributeDescription",
  ],
  PipelineInputAssemblyStateCreateInfo: [20, "flags topology primitiveRestartEnable"],
  PipelineTessellationStateCreateInfo: [21, "flags patchControlPoints"],
  Viewport: [null, "x:float y:float width:float height:float minDepth:float maxDepth:float"],
  Rect2D: [null, "offset:int32[2] extent:uint32[2]"],
  PipelineViewportStateCreateInfo: [22, "flags pViewports:#Viewport pScissors:#Rect2D"],
  PipelineRasterizationStateCreateInfo: [
    23,
    "flags depthClampEnable rasterizerDiscardEnable polygonMode cullMode frontFace depthBiasEnable",
    "depthBiasConstantFactor:float depthBiasClamp:float depthBiasSlopeFactor:float lineWidth:float",
  ],
  PipelineMultisampleStateCreateInfo: [
    24,
    "flags rasterizationSamples sampleShadingEnable minSampleShading:float pSampleMask:*uint32",
    "alphaToCoverageEnable alphaToOneEnable",
  ],
  PipelineDepthStencilStateCreateInfo: [
    25,
    "flags depthTestEnable depthWriteEnable depthCompareOp depthBoundsTestEnable stencilTestEnable front:uint32[7]",
    "back:uint32[7] minDepthBounds:float maxDepthBounds:float",
  ],
  PipelineColorBlendAttachmentState: [
    null,
    "blendEnable srcColorBlendFactor dstColorBlendFactor colorBlendOp srcAlphaBlendFactor dstAlphaBlendFactor",
    "alphaBlendOp colorWriteMask",
  ],
  PipelineColorBlendStateCreateInfo: [
    26,
    "flags logicOpEnable logicOp pAttachments:#PipelineColorBlendAttachmentState blendConstants:float[4]",
  ],
  AttachmentDescription: [
    null,
    "flags format samples loadOp storeOp stencilLoadOp stencilStoreOp initialLayout finalLayout",
  ],
  AttachmentReference: [null, "attachment layout"],
  SubpassDescription: [
    null,
    "flags pipelineBindPoint pInputAttachments:#AttachmentReference pColorAttachments:#AttachmentReference",
    "pResolveAttachments:*AttachmentReference pDepthStencilAttachment:*AttachmentReference",
    "pPreserveAttachments:#uint32",
  ],
  RenderPassCreateInfo: [
    38,
    "flags pAttachments:#AttachmentDescription pSubpasses:#SubpassDescription pDependencies:#void",
  ],
  FramebufferCreateInfo: [37, "flags renderPass:uint64 pAttachments:#uint64 width height layers"],
  RenderPassBeginInfo: [43, "renderPass:uint64 framebuffer:uint64 renderArea:Rect2D pClearValues:#void"],
  CommandPoolCreateInfo: [39, "flags queueFamilyIndex"],
  CommandBufferAllocateInfo: [40, "commandPool:uint64 level commandBufferCount"],
  CommandBufferBeginInfo: [42, "flags pInheritanceInfo:*void"],
  SubmitInfo: [
    4,
    "pWaitSemaphores:#uint64 pWaitDstStageMask:*uint32 pCommandBuffers:#uint64 pSignalSemaphores:#uint64",
  ],
  MemoryBarrier: [46, "srcAccessMask dstAccessMask"],
  ImageMemoryBarrier: [
    45,
    "srcAccessMask dstAccessMask oldLayout newLayout srcQueueFamilyIndex dstQueueFamilyIndex image:uint64",
    "subresourceRange:ImageSubresourceRange",
  ],
  BufferImageCopy: [
    null,
    "bufferOffset:uint64 bufferRowLength bufferImageHeight imageSubresource:ImageSubresourceLayers",
    "imageOffset:int32[3] imageExtent:uint32[3]",
  ],
} as const satisfies Record<string, Declaration>;
