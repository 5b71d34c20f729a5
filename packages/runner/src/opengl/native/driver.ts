import { GL } from "../constants.ts";
import type { Plan, PlanResult } from "../plan.ts";
import type { Api } from "./api.ts";
import { type DeviceInfo, openContext } from "./context.ts";
import { draw } from "./draw.ts";
import { bindRange, usePrograms } from "./programs.ts";
import { createBuffer, type LocatedBuffer, locateBuffer, Resources } from "./resources.ts";
import { Scope } from "./scope.ts";

/** All that the host asks of the driver's process. */
export class Driver {
  private readonly info: DeviceInfo;
  private readonly scope: Scope;
  private reserved?: LocatedBuffer;

  constructor(deviceName?: string) {
    const { gl, info } = openContext(deviceName);
    this.info = info;
    this.scope = new Scope(gl);
    setConventions(gl);
    this.scope.check("opening the device");
  }

  describe(): DeviceInfo {
    return this.info;
  }

  /** Makes a buffer for the next plan ahead of it, and gives its device address. */
  reserve(size: number): bigint {
    const name = createBuffer(this.scope, size);
    const address = locateBuffer(this.scope, name);
    this.reserved = { name, address };
    return address;
  }

  /** Compiles one stage and throws it away. */
  load(language: Plan["language"], stage: Pick<Plan["stages"][number], "stage" | "text">): void {
    try {
      usePrograms(this.scope, language, [stage]);
    } finally {
      this.scope.close();
    }
  }

  execute(plan: Plan): PlanResult {
    const { scope } = this;
    try {
      usePrograms(scope, plan.language, plan.stages);
      const resources = new Resources(scope, plan, this.reserved);
      for (const { stage, buffers, units } of plan.stages) {
        for (const range of buffers) bindRange(scope, resources, plan, stage, range);
        scope.check("binding buffers");
        for (const unit of units) resources.bindUnit(unit);
        scope.check("binding images");
      }
      if (plan.work.kind === "draw") draw(scope, resources, plan.work);
      else scope.gl.DispatchCompute(...plan.work.groups);
      scope.gl.MemoryBarrier(GL.ALL_BARRIER_BITS);
      const result = resources.result();
      scope.check("running");
      return result;
    } finally {
      this.reserved = undefined;
      scope.close();
    }
  }
}

/** The state that makes OpenGL draw as `Target` says. Clip-space y = -1 is row 0 already. */
function setConventions(gl: Api): void {
  gl.PixelStorei(GL.PACK_ALIGNMENT, 1);
  gl.PixelStorei(GL.UNPACK_ALIGNMENT, 1);
  gl.ClipControl(GL.LOWER_LEFT, GL.ZERO_TO_ONE);
  gl.ProvokingVertex(GL.FIRST_VERTEX_CONVENTION);
  gl.PointParameteri(GL.POINT_SPRITE_COORD_ORIGIN, GL.LOWER_LEFT);
  gl.ClampColor(GL.CLAMP_VERTEX_COLOR, 0);
  gl.DepthFunc(GL.ALWAYS);
  gl.MinSampleShading(1);
  const always = [GL.DEPTH_TEST, GL.PROGRAM_POINT_SIZE, GL.POINT_SPRITE, GL.TEXTURE_CUBE_MAP_SEAMLESS];
  for (const capability of always) gl.Enable(capability);
}
