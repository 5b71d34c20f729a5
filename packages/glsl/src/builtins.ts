import type { Stage } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { Shape } from "@shaderlift/source";

export interface GlslBuiltin {
  readonly name: string;
  readonly scalar: Shape;
  /** Where it can be read, and where written. */
  readonly inputIn: readonly Stage[];
  readonly outputIn?: readonly Stage[];
  /** It is an array of scalars, not a vector. */
  readonly array?: boolean;
  /** Stages that see several vertices have one for each. */
  readonly perVertex?: boolean;
  readonly extension?: string;
}

const VERTEX: Stage[] = ["vertex"];
const FRAGMENT: Stage[] = ["fragment"];
const COMPUTE: Stage[] = ["compute"];
const TESSELLATION: Stage[] = ["tessControl", "tessEval"];
const ARRAYED: Stage[] = [...TESSELLATION, "geometry"];
const BEFORE_RASTER: Stage[] = [...ARRAYED, "vertex"];
const LAYERING: Stage[] = ["vertex", "tessEval", "geometry"];

export const DRAW_PARAMETERS = "GL_ARB_shader_draw_parameters";
export const SUBGROUPS = "GL_KHR_shader_subgroup_basic";

const { Bool, F32, S32, U32 } = Shape;
const entry = (name: string, scalar: Shape, inputIn: Stage[], more?: Partial<GlslBuiltin>): GlslBuiltin => ({
  name,
  scalar,
  inputIn,
  ...more,
});
const PER_VERTEX = { outputIn: BEFORE_RASTER, perVertex: true };
const LEVELS: Partial<GlslBuiltin> = { outputIn: ["tessControl"], array: true };

/** By the first slot of each of the IR's built-ins, with Vulkan's names. */
export const GLSL_BUILTINS: Readonly<Record<number, GlslBuiltin>> = {
  [Slot.Position]: entry("gl_Position", F32, ARRAYED, PER_VERTEX),
  [Slot.PointSize]: entry("gl_PointSize", F32, ARRAYED, PER_VERTEX),
  [Slot.Layer]: entry("gl_Layer", S32, FRAGMENT, { outputIn: LAYERING }),
  [Slot.ViewportIndex]: entry("gl_ViewportIndex", S32, FRAGMENT, { outputIn: LAYERING }),
  [Slot.ViewportMask]: entry("gl_ViewportMask", S32, [], {
    outputIn: LAYERING,
    array: true,
    extension: "GL_NV_viewport_array2",
  }),
  [Slot.PrimitiveId]: entry("gl_PrimitiveID", S32, [...ARRAYED, "fragment"], { outputIn: ["geometry"] }),
  [Slot.ClipDistance]: entry("gl_ClipDistance", F32, [...ARRAYED, "fragment"], { ...PER_VERTEX, array: true }),
  [Slot.CullDistance]: entry("gl_CullDistance", F32, [...ARRAYED, "fragment"], { ...PER_VERTEX, array: true }),
  [Slot.VertexIndex]: entry("gl_VertexIndex", S32, VERTEX),
  [Slot.InstanceIndex]: entry("gl_InstanceIndex", S32, VERTEX),
  [Slot.BaseVertex]: entry("gl_BaseVertexARB", S32, VERTEX, { extension: DRAW_PARAMETERS }),
  [Slot.BaseInstance]: entry("gl_BaseInstanceARB", S32, VERTEX, { extension: DRAW_PARAMETERS }),
  [Slot.DrawIndex]: entry("gl_DrawIDARB", S32, VERTEX, { extension: DRAW_PARAMETERS }),
  [Slot.InvocationId]: entry("gl_InvocationID", S32, ["tessControl", "geometry"]),
  [Slot.PatchVertices]: entry("gl_PatchVerticesIn", S32, TESSELLATION),
  [Slot.TessCoord]: entry("gl_TessCoord", F32, ["tessEval"]),
  [Slot.TessOuter]: entry("gl_TessLevelOuter", F32, ["tessEval"], LEVELS),
  [Slot.TessInner]: entry("gl_TessLevelInner", F32, ["tessEval"], LEVELS),
  [Slot.FragCoord]: entry("gl_FragCoord", F32, FRAGMENT),
  [Slot.FrontFacing]: entry("gl_FrontFacing", Bool, FRAGMENT),
  [Slot.HelperInvocation]: entry("started_as_helper", Bool, FRAGMENT),
  [Slot.PointCoord]: entry("gl_PointCoord", F32, FRAGMENT),
  [Slot.SampleIndex]: entry("gl_SampleID", S32, FRAGMENT),
  [Slot.SampleMask]: entry("gl_SampleMask", S32, FRAGMENT, { outputIn: FRAGMENT, array: true }),
  [Slot.SamplePosition]: entry("gl_SamplePosition", F32, FRAGMENT),
  [Slot.Depth]: entry("gl_FragDepth", F32, [], { outputIn: FRAGMENT }),
  [Slot.StencilReference]: entry("gl_FragStencilRefARB", S32, [], {
    outputIn: FRAGMENT,
    extension: "GL_ARB_shader_stencil_export",
  }),
  [Slot.LocalId]: entry("gl_LocalInvocationID", U32, COMPUTE),
  [Slot.LocalIndex]: entry("gl_LocalInvocationIndex", U32, COMPUTE),
  [Slot.GroupId]: entry("gl_WorkGroupID", U32, COMPUTE),
  [Slot.GroupCount]: entry("gl_NumWorkGroups", U32, COMPUTE),
  [Slot.LaneIndex]: entry("gl_SubgroupInvocationID", U32, [...BEFORE_RASTER, "fragment", "compute"], {
    extension: SUBGROUPS,
  }),
};
