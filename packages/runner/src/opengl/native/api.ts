// The EGL and OpenGL functions that the host calls.
import koffi from "koffi";
import { HostError } from "../../run/host-error.ts";

/** One letter a type: nothing, a word, a float, a 64-bit integer or handle, a pointer, a string or a list of strings. */
const TYPES: Record<string, string> = {
  v: "void",
  w: "uint32",
  f: "float",
  h: "uint64",
  p: "void *",
  s: "const char *",
  S: "const char **",
};

/** By name less `egl` or `gl`: the result, then the arguments. */
const EGL_FUNCTIONS = {
  QueryDevicesEXT: "w wpp",
  GetPlatformDisplayEXT: "h whp",
  Initialize: "w hpp",
  BindAPI: "w w",
  CreateContext: "h hhhp",
  MakeCurrent: "w hhhh",
};

const GL_FUNCTIONS = {
  GetError: "w ",
  GetString: "s w",
  GetStringi: "s ww",
  GetIntegerv: "v wp",
  Enable: "v w",
  Disable: "v w",
  PixelStorei: "v ww",
  MemoryBarrier: "v w",

  CreateBuffers: "v wp",
  DeleteBuffers: "v wp",
  NamedBufferStorage: "v whpw",
  NamedBufferSubData: "v whhp",
  GetNamedBufferSubData: "v whhp",
  BindBufferRange: "v wwwhh",
  BindBufferRangeNV: "v wwwhh",
  MakeNamedBufferResidentNV: "v ww",
  GetNamedBufferParameterui64vNV: "v wwp",

  GenTextures: "v wp",
  CreateTextures: "v wwp",
  DeleteTextures: "v wp",
  TextureStorage2D: "v wwwww",
  TextureStorage3D: "v wwwwww",
  TextureSubImage2D: "v wwwwwwwwp",
  TextureSubImage3D: "v wwwwwwwwwwp",
  CompressedTextureSubImage3D: "v wwwwwwwwwwp",
  GetTextureImage: "v wwwwwp",
  TextureView: "v wwwwwwww",
  TextureBufferRange: "v wwwhh",
  TextureParameteriv: "v wwp",
  BindTextureUnit: "v ww",
  BindImageTexture: "v wwwwwww",
  CreateSamplers: "v wp",
  DeleteSamplers: "v wp",
  SamplerParameterf: "v wwf",
  SamplerParameterIuiv: "v wwp",
  BindSampler: "v ww",

  CreateShader: "w w",
  DeleteShader: "v w",
  ShaderSource: "v wwSp",
  CompileShader: "v w",
  GetShaderiv: "v wwp",
  GetShaderInfoLog: "v wwpp",
  CreateProgram: "w ",
  DeleteProgram: "v w",
  AttachShader: "v ww",
  LinkProgram: "v w",
  GetProgramiv: "v wwp",
  GetProgramInfoLog: "v wwpp",
  UseProgram: "v w",
  GenProgramsARB: "v wp",
  DeleteProgramsARB: "v wp",
  BindProgramARB: "v ww",
  ProgramStringARB: "v wwws",
  ProgramLocalParameterI4uiNV: "v wwwwww",

  CreateVertexArrays: "v wp",
  DeleteVertexArrays: "v wp",
  BindVertexArray: "v w",
  EnableVertexAttribArray: "v w",
  BindBuffer: "v ww",
  VertexAttribPointer: "v wwwwwh",
  VertexAttribIPointer: "v wwwwh",
  CreateFramebuffers: "v wp",
  DeleteFramebuffers: "v wp",
  BindFramebuffer: "v ww",
  FramebufferParameteri: "v www",
  FramebufferTextureLayer: "v wwwww",
  DrawBuffers: "v wp",
  ColorMaski: "v wwwww",
  Viewport: "v wwww",
  ClipControl: "v ww",
  ClampColor: "v ww",
  FrontFace: "v w",
  DepthFunc: "v w",
  ProvokingVertex: "v w",
  PointParameteri: "v ww",
  PatchParameteri: "v ww",
  MinSampleShading: "v f",
  DispatchCompute: "v www",
  DrawArraysInstanced: "v wwww",
  DrawElementsInstanced: "v wwwhw",
};

type ResultOf<Name> = Name extends "GetString" | "GetStringi" ? string : number;
type Calls<Table> = { [Name in keyof Table]: (...args: unknown[]) => ResultOf<Name> };

export type Egl = Calls<typeof EGL_FUNCTIONS>;
export type Api = Calls<typeof GL_FUNCTIONS>;

/** The loader gives every function before any context exists, even those that no driver has. */
export function loadApis(): { egl: Egl; gl: Api } {
  const addressOf = openLoader().func("eglGetProcAddress", "void *", ["const char *"]);
  const load = <Table extends Record<string, string>>(prefix: string, table: Table): Calls<Table> => {
    const calls = Object.entries(table).map(([name, signature]) => {
      const [result, , ...parameters] = signature.split("").map((letter) => TYPES[letter]);
      const address = addressOf(prefix + name);
      if (!address) throw new HostError(`no OpenGL driver has ${prefix}${name}`);
      return [name, koffi.decode(address, koffi.proto(result, parameters))];
    });
    return Object.fromEntries(calls);
  };
  return { egl: load("egl", EGL_FUNCTIONS), gl: load("gl", GL_FUNCTIONS) };
}

/** koffi unloads a library once nothing refers to it, and functions that were found by address do not. */
let loader: ReturnType<typeof koffi.load> | undefined;

function openLoader(): ReturnType<typeof koffi.load> {
  try {
    loader ??= koffi.load("libEGL.so.1");
    return loader;
  } catch {
    throw new HostError("OpenGL needs libEGL.so.1, which did not load");
  }
}

/** The word that `call` writes through its pointer. */
export function received(call: (out: Uint32Array) => void): number {
  const out = new Uint32Array(1);
  call(out);
  return out[0];
}
