import type { OpenGlIndices } from "@shaderlift/ir/backend";
import { HostError } from "../../run/host-error.ts";
import { EGL, GL } from "../constants.ts";
import { type Api, type Egl, loadApis, received } from "./api.ts";

export interface DeviceInfo {
  readonly renderer: string;
  readonly version: string;
  readonly extensions: ReadonlySet<string>;
  /** Of `GL_KHR_shader_subgroup`, or 0 without its ballots, votes, shuffles and quads. */
  readonly subgroupSize: number;
  readonly storageAlignment: number;
  readonly maxSharedBytes: number;
  readonly maxInvocations: number;
  readonly bindings: OpenGlIndices;
}

const MAX_DEVICES = 16;

const SUBGROUP_FEATURES =
  GL.SUBGROUP_FEATURE_BASIC_BIT_KHR |
  GL.SUBGROUP_FEATURE_VOTE_BIT_KHR |
  GL.SUBGROUP_FEATURE_BALLOT_BIT_KHR |
  GL.SUBGROUP_FEATURE_SHUFFLE_BIT_KHR |
  GL.SUBGROUP_FEATURE_QUAD_BIT_KHR;

/** Makes a context current on the first device whose name holds `wanted`, with real GPUs first. */
export function openContext(wanted = ""): { gl: Api; info: DeviceInfo } {
  const { egl, gl } = loadApis();
  const devices = new BigUint64Array(MAX_DEVICES);
  const count = received((out) => egl.QueryDevicesEXT(MAX_DEVICES, devices, out));
  const found: { use: () => void; info: DeviceInfo }[] = [];
  for (const device of devices.subarray(0, count)) {
    const use = createContext(egl, device);
    if (!use) continue;
    use();
    const info = describe(gl);
    if (!info.renderer.toLowerCase().includes(wanted.toLowerCase())) continue;
    if (!/llvmpipe|softpipe/.test(info.renderer)) return { gl, info };
    found.push({ use, info });
  }
  if (found.length === 0) throw new HostError(`no device${wanted && ` named ${wanted}`} has OpenGL 4.5`);
  found[0].use();
  return { gl, info: found[0].info };
}

/** Gives what makes it current. Assembly programs belong to the compatibility profile. */
function createContext(egl: Egl, device: bigint): (() => void) | undefined {
  const display = egl.GetPlatformDisplayEXT(EGL.PLATFORM_DEVICE_EXT, device, null);
  if (!display || !egl.Initialize(display, null, null) || !egl.BindAPI(EGL.OPENGL_API)) return undefined;
  const version = [EGL.CONTEXT_MAJOR_VERSION, 4, EGL.CONTEXT_MINOR_VERSION, 5];
  const profile = [EGL.CONTEXT_OPENGL_PROFILE_MASK, EGL.CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT];
  const context = egl.CreateContext(display, 0, 0, Int32Array.of(...version, ...profile, EGL.NONE));
  return context ? () => void egl.MakeCurrent(display, 0, 0, context) : undefined;
}

function describe(gl: Api): DeviceInfo {
  const integer = (name: number): number => received((out) => gl.GetIntegerv(name, out));
  const names = Array.from({ length: integer(GL.NUM_EXTENSIONS) }, (_, at) => gl.GetStringi(GL.EXTENSIONS, at));
  const features = names.includes("GL_KHR_shader_subgroup") ? integer(GL.SUBGROUP_SUPPORTED_FEATURES_KHR) : 0;
  return {
    renderer: gl.GetString(GL.RENDERER),
    version: gl.GetString(GL.VERSION),
    extensions: new Set(names),
    subgroupSize: (features & SUBGROUP_FEATURES) === SUBGROUP_FEATURES ? integer(GL.SUBGROUP_SIZE_KHR) : 0,
    storageAlignment: integer(GL.SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
    maxSharedBytes: integer(GL.MAX_COMPUTE_SHARED_MEMORY_SIZE),
    maxInvocations: integer(GL.MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
    bindings: {
      uniformBuffers: integer(GL.MAX_UNIFORM_BUFFER_BINDINGS),
      storageBuffers: integer(GL.MAX_SHADER_STORAGE_BUFFER_BINDINGS),
      textures: integer(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS),
      images: integer(GL.MAX_IMAGE_UNITS),
    },
  };
}
