import koffi from "koffi";
import { HostError } from "../../run/host-error.ts";
import { VK } from "../constants.ts";
import { type ObjectKind, received } from "./api.ts";
import type { Device } from "./device.ts";
import { type Filled, type Info, pointTo, query } from "./marshal.ts";

export interface MappedBuffer {
  readonly handle: bigint;
  readonly bytes: Uint8Array;
}

const MAPPABLE = VK.MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK.MEMORY_PROPERTY_HOST_COHERENT_BIT;

const EVERY_BUFFER_USAGE =
  VK.BUFFER_USAGE_TRANSFER_SRC_BIT |
  VK.BUFFER_USAGE_TRANSFER_DST_BIT |
  VK.BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
  VK.BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |
  VK.BUFFER_USAGE_UNIFORM_BUFFER_BIT |
  VK.BUFFER_USAGE_STORAGE_BUFFER_BIT |
  VK.BUFFER_USAGE_INDEX_BUFFER_BIT |
  VK.BUFFER_USAGE_VERTEX_BUFFER_BIT;

/** Creates the Vulkan objects of one run, and destroys them together. */
export class Scope {
  readonly device: Device;
  private readonly cleanups: (() => void)[] = [];

  constructor(device: Device) {
    this.device = device;
  }

  close(): void {
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
  }

  create<Kind extends ObjectKind>(kind: Kind, info: Info<`${Kind}CreateInfo`>): bigint {
    const { vk, handle: device } = this.device;
    const handle = received((out) => vk[`Create${kind}`](device, pointTo(`${kind}CreateInfo`, info), null, out));
    this.cleanups.push(() => vk[`Destroy${kind}`](device, handle, null));
    return handle;
  }

  pipeline<Kind extends "Compute" | "Graphics">(kind: Kind, info: Info<`${Kind}PipelineCreateInfo`>): bigint {
    const { vk, handle: device } = this.device;
    const infos = pointTo(`${kind}PipelineCreateInfo`, info);
    const handle = received((out) => vk[`Create${kind}Pipelines`](device, 0, 1, infos, null, out));
    this.cleanups.push(() => vk.DestroyPipeline(device, handle, null));
    return handle;
  }

  /** A buffer of zeros for any use. */
  buffer(size: number, addressed = false): MappedBuffer {
    const { vk, handle: device } = this.device;
    const usage = EVERY_BUFFER_USAGE | (addressed ? VK.BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
    // Vulkan has no empty buffers.
    const handle = this.create("Buffer", { size: Math.max(size, 4), usage });
    const needs = query("MemoryRequirements", (out) => vk.GetBufferMemoryRequirements(device, handle, out));
    const memory = this.allocate(needs, MAPPABLE, addressed);
    vk.BindBufferMemory(device, handle, memory, 0);
    const address = received((out) => vk.MapMemory(device, memory, 0, needs.size, 0, out));
    return { handle, bytes: new Uint8Array(koffi.view(address, needs.size)).fill(0).subarray(0, size) };
  }

  image(info: Info<"ImageCreateInfo">): bigint {
    const { vk, handle: device } = this.device;
    const handle = this.create("Image", info);
    const needs = query("MemoryRequirements", (out) => vk.GetImageMemoryRequirements(device, handle, out));
    vk.BindImageMemory(device, handle, this.allocate(needs, 0, false), 0);
    return handle;
  }

  /** Takes the device's own memory while there is some. */
  private allocate(needs: Filled<"MemoryRequirements">, flags: number, addressed: boolean): bigint {
    const { vk, handle: device, memoryTypes } = this.device;
    const pNext = pointTo("MemoryAllocateFlagsInfo", { flags: addressed ? VK.MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0 });
    const out = new BigUint64Array(1);
    for (const wanted of [flags | VK.MEMORY_PROPERTY_DEVICE_LOCAL_BIT, flags]) {
      for (const [memoryTypeIndex, { propertyFlags }] of memoryTypes.entries()) {
        if (!((needs.memoryTypeBits >>> memoryTypeIndex) & 1) || (propertyFlags & wanted) !== wanted) continue;
        const info = pointTo("MemoryAllocateInfo", { pNext, allocationSize: needs.size, memoryTypeIndex });
        if (vk.AllocateMemory(device, info, null, out) !== VK.SUCCESS) continue;
        this.cleanups.push(() => vk.FreeMemory(device, out[0], null));
        return out[0];
      }
    }
    throw new HostError(`the device has no room for ${needs.size} more bytes`);
  }
}
