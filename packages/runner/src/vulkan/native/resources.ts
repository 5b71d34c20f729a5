import { VK } from "../constants.ts";
import type { BufferPlan, ImagePlan, Plan, PlanResult, SamplerPlan, ViewPlan } from "../plan.ts";
import { pointTo } from "./marshal.ts";
import type { MappedBuffer, Scope } from "./scope.ts";

interface Image {
  readonly handle: bigint;
  /** A staging buffer for each level. */
  readonly levels: readonly MappedBuffer[];
}

/** The buffers and images of a plan. Images stay in the general layout, so one barrier orders everything. */
export class Resources {
  private readonly scope: Scope;
  private readonly buffers = new Map<BufferPlan, MappedBuffer>();
  private readonly images = new Map<ImagePlan, Image>();

  constructor(scope: Scope, plan: Plan, reserved?: MappedBuffer) {
    this.scope = scope;
    for (const buffer of plan.buffers) {
      this.buffers.set(buffer, this.filled(buffer.bytes, buffer === plan.reserved ? reserved : undefined));
    }
    for (const image of plan.images) {
      const usage = image.usage | VK.IMAGE_USAGE_TRANSFER_SRC_BIT | VK.IMAGE_USAGE_TRANSFER_DST_BIT;
      const handle = scope.image({ ...image, usage, mipLevels: image.levels.length, samples: VK.SAMPLE_COUNT_1_BIT });
      this.images.set(image, { handle, levels: image.levels.map((level) => this.filled(level)) });
    }
  }

  buffer(plan: BufferPlan | undefined): bigint {
    return (plan && this.buffers.get(plan)?.handle) ?? 0n;
  }

  view({ image, viewType, format, usage, layerCount, levelCount, components }: ViewPlan): bigint {
    return this.scope.create("ImageView", {
      pNext: pointTo("ImageViewUsageCreateInfo", { usage }),
      image: this.images.get(image)?.handle,
      viewType,
      format,
      components,
      subresourceRange: { aspectMask: image.aspect, levelCount, layerCount },
    });
  }

  sampler({ customBorder, ...info }: SamplerPlan): bigint {
    const pNext = customBorder && pointTo("SamplerCustomBorderColorCreateInfoEXT", { customBorderColor: customBorder });
    return this.scope.create("Sampler", { ...info, pNext });
  }

  recordUploads(commands: bigint): void {
    const { vk } = this.scope.device;
    for (const [plan, { handle, levels }] of this.images) {
      const transition = pointTo("ImageMemoryBarrier", {
        dstAccessMask: VK.ACCESS_TRANSFER_WRITE_BIT,
        newLayout: VK.IMAGE_LAYOUT_GENERAL,
        image: handle,
        subresourceRange: { aspectMask: plan.aspect, levelCount: levels.length, layerCount: plan.arrayLayers },
      });
      const every = VK.PIPELINE_STAGE_ALL_COMMANDS_BIT;
      vk.CmdPipelineBarrier(commands, every, every, 0, 0, null, 0, null, 1, transition);
      levels.forEach((staging, level) => {
        vk.CmdCopyBufferToImage(commands, staging.handle, handle, VK.IMAGE_LAYOUT_GENERAL, 1, region(plan, level));
      });
    }
  }

  recordDownloads(commands: bigint): void {
    const { vk } = this.scope.device;
    for (const [plan, { handle, levels }] of this.images) {
      if (!plan.written) continue;
      levels.forEach((staging, level) => {
        vk.CmdCopyImageToBuffer(commands, handle, VK.IMAGE_LAYOUT_GENERAL, staging.handle, 1, region(plan, level));
      });
    }
  }

  /** Once the commands have run. */
  result(): PlanResult {
    const copy = ({ bytes }: MappedBuffer): Uint8Array => bytes.slice();
    return {
      buffers: [...this.buffers].map(([{ written }, buffer]) => (written ? copy(buffer) : undefined)),
      images: [...this.images].map(([{ written }, { levels }]) => (written ? levels.map(copy) : undefined)),
    };
  }

  private filled(bytes: Uint8Array, buffer = this.scope.buffer(bytes.length)): MappedBuffer {
    buffer.bytes.set(bytes);
    return buffer;
  }
}

function region({ aspect, arrayLayers, extent }: ImagePlan, mipLevel: number): unknown {
  return pointTo("BufferImageCopy", {
    imageSubresource: { aspectMask: aspect, mipLevel, layerCount: arrayLayers },
    imageExtent: extent.map((size) => Math.max(size >> mipLevel, 1)),
  });
}
