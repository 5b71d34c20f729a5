import type { DispatchPlan } from "../../run/dispatch-plan.ts";
import { VK } from "../constants.ts";
import type { Plan, PlanResult, StagePlan } from "../plan.ts";
import { received } from "./api.ts";
import { createDescriptors } from "./descriptors.ts";
import { type Device, type DeviceInfo, openDevice } from "./device.ts";
import { recordDraw } from "./draw.ts";
import { type Filled, type Info, pointTo, query } from "./marshal.ts";
import { Resources } from "./resources.ts";
import { type MappedBuffer, Scope } from "./scope.ts";

/** All that the host asks of the driver's process. */
export class Driver {
  private readonly device: Device;
  private readonly scope: Scope;
  private reserved?: MappedBuffer;

  constructor(deviceName?: string) {
    this.device = openDevice(deviceName);
    this.scope = new Scope(this.device);
  }

  describe(): DeviceInfo {
    return this.device.info;
  }

  formatFeatures(format: number): Filled<"FormatProperties"> {
    const { vk, physical } = this.device;
    return query("FormatProperties", (out) => vk.GetPhysicalDeviceFormatProperties(physical, format, out));
  }

  /** Makes a buffer for the next plan ahead of it, and gives its device address. */
  reserve(size: number): bigint {
    const { vk, handle } = this.device;
    this.reserved = this.scope.buffer(size, true);
    const info = pointTo("BufferDeviceAddressInfo", { buffer: this.reserved.handle });
    return BigInt(vk.GetBufferDeviceAddress(handle, info));
  }

  execute(plan: Plan): PlanResult {
    const { vk, queue } = this.device;
    try {
      const resources = new Resources(this.scope, plan, this.reserved);
      const commands = this.beginCommands();
      resources.recordUploads(commands);
      this.recordBarrier(commands);
      this.recordWork(commands, plan, resources);
      this.recordBarrier(commands);
      resources.recordDownloads(commands);
      this.recordBarrier(commands);
      const { work, timedRuns } = plan;
      const stopwatch = timedRuns && work.kind === "dispatch" ? this.recordTimed(commands, work, timedRuns) : undefined;
      vk.EndCommandBuffer(commands);
      vk.QueueSubmit(queue, 1, pointTo("SubmitInfo", { pCommandBuffers: [commands] }), 0);
      vk.QueueWaitIdle(queue);
      return { ...resources.result(), micros: stopwatch?.() };
    } finally {
      this.reserved = undefined;
      this.scope.close();
    }
  }

  private beginCommands(): bigint {
    const { vk, handle, queueFamily } = this.device;
    const commandPool = this.scope.create("CommandPool", { queueFamilyIndex: queueFamily });
    const info = pointTo("CommandBufferAllocateInfo", { commandPool, commandBufferCount: 1 });
    const commands = received((out) => vk.AllocateCommandBuffers(handle, info, out));
    vk.BeginCommandBuffer(commands, pointTo("CommandBufferBeginInfo", {}));
    return commands;
  }

  private recordWork(commands: bigint, { stages, work }: Plan, resources: Resources): void {
    const { scope } = this;
    const { vk } = this.device;
    const { layout, sets } = createDescriptors(scope, resources, stages);
    const bindPoint = work.kind === "draw" ? VK.PIPELINE_BIND_POINT_GRAPHICS : VK.PIPELINE_BIND_POINT_COMPUTE;
    if (sets.length > 0) vk.CmdBindDescriptorSets(commands, bindPoint, layout, 0, sets.length, sets, 0, null);
    const pStages = stages.map((stage) => this.createStage(stage));
    if (work.kind === "draw") recordDraw(scope, resources, commands, work, { pStages, layout });
    else {
      vk.CmdBindPipeline(commands, bindPoint, scope.pipeline("Compute", { stage: pStages[0], layout }));
      vk.CmdDispatch(commands, ...work.groups);
    }
  }

  /** Repeats the dispatch between timestamps. Once the commands have run, the function gives microseconds. */
  private recordTimed(commands: bigint, { groups }: DispatchPlan, runs: number): () => number[] {
    const { vk, handle, info } = this.device;
    const ticks = new BigUint64Array(2 * runs);
    const pool = this.scope.create("QueryPool", { queryType: VK.QUERY_TYPE_TIMESTAMP, queryCount: ticks.length });
    vk.CmdResetQueryPool(commands, pool, 0, ticks.length);
    for (let run = 0; run < runs; run++) {
      vk.CmdWriteTimestamp(commands, VK.PIPELINE_STAGE_ALL_COMMANDS_BIT, pool, 2 * run);
      vk.CmdDispatch(commands, ...groups);
      vk.CmdWriteTimestamp(commands, VK.PIPELINE_STAGE_ALL_COMMANDS_BIT, pool, 2 * run + 1);
      this.recordBarrier(commands);
    }
    return () => {
      vk.GetQueryPoolResults(handle, pool, 0, ticks.length, ticks.byteLength, ticks, 8, VK.QUERY_RESULT_64_BIT);
      const microsPerTick = info.properties.limits.timestampPeriod / 1000;
      return Array.from({ length: runs }, (_, run) => Number(ticks[2 * run + 1] - ticks[2 * run]) * microsPerTick);
    };
  }

  private createStage({ stage, words, subgroupSize }: StagePlan): Info<"PipelineShaderStageCreateInfo"> {
    const module = this.scope.create("ShaderModule", { codeSize: words.byteLength, pCode: words });
    const pinned = pointTo("PipelineShaderStageRequiredSubgroupSizeCreateInfo", { requiredSubgroupSize: subgroupSize });
    return { pNext: subgroupSize ? pinned : undefined, stage, module, pName: "main" };
  }

  /** Everything before it is visible to everything after it, and to the host. */
  private recordBarrier(commands: bigint): void {
    const barrier = pointTo("MemoryBarrier", {
      srcAccessMask: VK.ACCESS_MEMORY_WRITE_BIT,
      dstAccessMask: VK.ACCESS_MEMORY_READ_BIT | VK.ACCESS_MEMORY_WRITE_BIT | VK.ACCESS_HOST_READ_BIT,
    });
    const every = VK.PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const { vk } = this.device;
    vk.CmdPipelineBarrier(commands, every, every | VK.PIPELINE_STAGE_HOST_BIT, 0, 1, barrier, 0, null, 0, null);
  }
}
