import { GL } from "../constants.ts";
import type { BufferPlan, Plan, PlanResult, SamplerPlan, TexturePlan, UnitPlan, ViewPlan } from "../plan.ts";
import type { Scope } from "./scope.ts";

/** Zeros, since a word that starts in a range is read whole, and an empty range still needs one. */
const PADDING = 16;

export function createBuffer(scope: Scope, size: number): number {
  const name = scope.make("Buffers", (out) => scope.gl.CreateBuffers(1, out));
  scope.gl.NamedBufferStorage(name, size + PADDING, null, GL.DYNAMIC_STORAGE_BIT);
  scope.gl.NamedBufferSubData(name, size, PADDING, new Uint8Array(PADDING));
  return name;
}

/** Makes a buffer resident, which may be done only once, and gives its device address. */
export function locateBuffer({ gl }: Scope, name: number): bigint {
  const address = new BigUint64Array(1);
  gl.MakeNamedBufferResidentNV(name, GL.READ_WRITE);
  gl.GetNamedBufferParameterui64vNV(name, GL.BUFFER_GPU_ADDRESS_NV, address);
  return address[0];
}

export interface LocatedBuffer {
  readonly name: number;
  address?: bigint;
}

/** The buffers and textures of a plan. Each is made and filled when it is first needed. */
export class Resources {
  private readonly scope: Scope;
  private readonly plan: Plan;
  private readonly reserved?: LocatedBuffer;
  private readonly buffers = new Map<BufferPlan, LocatedBuffer>();
  private readonly textures = new Map<TexturePlan, number>();

  constructor(scope: Scope, plan: Plan, reserved?: LocatedBuffer) {
    this.scope = scope;
    this.plan = plan;
    this.reserved = reserved;
    for (const buffer of plan.buffers) this.buffer(buffer);
  }

  buffer(plan: BufferPlan): LocatedBuffer {
    const known = this.buffers.get(plan);
    if (known) return known;
    const { bytes } = plan;
    const buffer = (plan === this.plan.reserved && this.reserved) || { name: createBuffer(this.scope, bytes.length) };
    this.scope.gl.NamedBufferSubData(buffer.name, 0, bytes.length, bytes);
    this.buffers.set(plan, buffer);
    return buffer;
  }

  address(plan: BufferPlan): bigint {
    const buffer = this.buffer(plan);
    buffer.address ??= locateBuffer(this.scope, buffer.name);
    return buffer.address;
  }

  texture(plan: TexturePlan): number {
    const known = this.textures.get(plan);
    if (known !== undefined) return known;
    const { gl } = this.scope;
    const { target, levels, format } = plan;
    const { internal, transfer } = format;
    const name = this.scope.make("Textures", (out) => gl.CreateTextures(target, 1, out));
    const flat = target === GL.TEXTURE_1D_ARRAY;
    if (flat) gl.TextureStorage2D(name, levels.length, internal, ...levels[0].size.slice(0, 2));
    else gl.TextureStorage3D(name, levels.length, internal, ...levels[0].size);
    for (const [level, { size, bytes }] of levels.entries()) {
      if (!transfer) gl.CompressedTextureSubImage3D(name, level, 0, 0, 0, ...size, internal, bytes.length, bytes);
      else if (flat) gl.TextureSubImage2D(name, level, 0, 0, size[0], size[1], ...transfer, bytes);
      else gl.TextureSubImage3D(name, level, 0, 0, 0, ...size, ...transfer, bytes);
    }
    this.textures.set(plan, name);
    return name;
  }

  bindUnit({ index, source, format, sampler }: UnitPlan): void {
    const { gl } = this.scope;
    const name = "texture" in source ? this.view(source) : this.texelBuffer(source, format);
    if (!sampler) {
      gl.BindImageTexture(index, name, 0, 1, 0, GL.READ_WRITE, format);
      return;
    }
    gl.BindTextureUnit(index, name);
    gl.BindSampler(index, this.sampler(sampler));
  }

  result(): PlanResult {
    const { gl } = this.scope;
    for (const plan of this.plan.buffers) {
      if (plan.written) gl.GetNamedBufferSubData(this.buffer(plan).name, 0, plan.bytes.length, plan.bytes);
    }
    for (const plan of this.plan.textures) {
      const { written, levels, format } = plan;
      if (!written || !format.transfer) continue;
      for (const [level, { bytes }] of levels.entries()) {
        gl.GetTextureImage(this.texture(plan), level, ...format.transfer, bytes.length, bytes);
      }
    }
    return {
      buffers: this.plan.buffers.map(({ written, bytes }) => (written ? bytes : undefined)),
      textures: this.plan.textures.map(({ written, levels }) =>
        written ? levels.map(({ bytes }) => bytes) : undefined,
      ),
    };
  }

  private view({ texture, target, layers, swizzle }: ViewPlan): number {
    const { gl } = this.scope;
    const name = this.scope.make("Textures", (out) => gl.GenTextures(1, out));
    gl.TextureView(name, target, this.texture(texture), texture.format.internal, 0, texture.levels.length, 0, layers);
    // An image unit takes only a texture that its own filters leave complete, and integers are never filtered.
    gl.TextureParameteriv(name, GL.TEXTURE_MIN_FILTER, Int32Array.of(GL.NEAREST_MIPMAP_NEAREST));
    gl.TextureParameteriv(name, GL.TEXTURE_MAG_FILTER, Int32Array.of(GL.NEAREST));
    if (swizzle) gl.TextureParameteriv(name, GL.TEXTURE_SWIZZLE_RGBA, Int32Array.from(swizzle));
    return name;
  }

  private texelBuffer(plan: BufferPlan, format: number): number {
    const { gl } = this.scope;
    const name = this.scope.make("Textures", (out) => gl.CreateTextures(GL.TEXTURE_BUFFER, 1, out));
    gl.TextureBufferRange(name, format, this.buffer(plan).name, 0, plan.bytes.length);
    return name;
  }

  private sampler({ parameters, border }: SamplerPlan): number {
    const { gl } = this.scope;
    const name = this.scope.make("Samplers", (out) => gl.CreateSamplers(1, out));
    for (const [parameter, value] of parameters) gl.SamplerParameterf(name, parameter, value);
    gl.SamplerParameterIuiv(name, GL.TEXTURE_BORDER_COLOR, Uint32Array.from(border));
    return name;
  }
}
