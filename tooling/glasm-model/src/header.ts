import {
  type GeometryState,
  type Reflection,
  type ShaderInfo,
  type Stage,
  shaderInfo,
  type TessellationState,
} from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { demand, parseIndexed, type Statement } from "./syntax.ts";

const STAGES: Record<string, Stage> = {
  cp: "compute",
  vp: "vertex",
  tcp: "tessControl",
  tep: "tessEval",
  gp: "geometry",
  fp: "fragment",
};

const DECLARATION =
  /^(OPTION|GROUP_SIZE|SHARED|VERTICES_OUT|INVOCATIONS|TESS_|PRIMITIVE_|STORAGE|CBUFFER|BUFFER4|PARAM|ATTRIB|TEMP|LONG|SHORT|FLAT|CENTROID|SAMPLE|NOPERSPECTIVE)/;

/** What the driver rejects without an option. */
const OPTIONS: readonly [string, RegExp][] = [
  ["NV_shader_storage_buffer", /^STORAGE/],
  ["NV_shader_atomic_int64", /^ATOM\w*\.(MIN|MAX|AND|OR|XOR)\.[US]64/],
  ["NV_shader_atomic_float", /^ATOM\w*\.\w+\.F32/],
  ["NV_shader_thread_group", /^TGBALLOT|\.thread(id|eqmask)|\.helperthread/],
  ["NV_shader_thread_shuffle", /^SHF/],
  ["ARB_derivative_control", /\.(FINE|COARSE)/],
  ["ARB_draw_buffers", /result\.color\[/],
  ["ARB_cull_distance", /\.cull\[/],
  ["ARB_fragment_layer_viewport", /fragment\.(layer|viewport)/],
  ["EXT_shader_image_load_formatted", /^LOADIM(\.SPARSE)?\.[FUS]\b/],
  ["ARB_shader_image_size", /^IMQ /],
  ["ARB_shader_texture_image_samples", /^(TX|IM)QS/],
  ["NV_texture_multisample", /texture.*2DMS/],
  ["EXT_sparse_texture2", /\.SPARSE|\.LODCLAMP/],
  ["NV_internal", /^TX[LB].*,SHADOW(CUBE|ARRAY2D|ARRAYCUBE)/],
];

export interface Header {
  readonly info: ShaderInfo;
  /** Each register, and what stood before `TEMP`. */
  readonly temporaries: ReadonlyMap<string, string>;
  /** What each other name is bound to, and the keyword that declared it. */
  readonly names: ReadonlyMap<string, { readonly keyword: string; readonly binding: string }>;
  readonly body: readonly Statement[];
}

/** Takes from reflection only what a host does: the kinds of number in the interface. */
export function readHeader(target: string, statements: readonly Statement[], { shader }: Reflection): Header {
  const declarations = statements.filter(({ text }) => DECLARATION.test(text)).map(({ text }) => text);
  const body = statements.slice(declarations.length);
  demand(body.length <= 65_536, "too many instructions");
  const setting = (keyword: string): string | undefined =>
    declarations.find((text) => text.startsWith(`${keyword} `))?.slice(keyword.length + 1);
  for (const [option, needs] of OPTIONS) {
    const user = statements.find(({ text }) => needs.test(text));
    demand(!user || declarations.includes(`OPTION ${option}`), `${user?.text} needs ${option}`);
  }

  const [x = 1, y = 1, z = 1] = setting("GROUP_SIZE")?.split(" ").map(Number) ?? [];
  const info = shaderInfo({
    stage: STAGES[target],
    groupSize: [x, y, z],
    sharedBytes: Number(setting("SHARED_MEMORY") ?? 0),
    inputs: { ...shader.inputs },
    outputs: shader.outputs,
    earlyFragmentTests: declarations.includes("OPTION NV_early_fragment_tests"),
    ...primitiveState(STAGES[target], setting, declarations.includes("TESS_POINT_MODE")),
  });

  const temporaries = new Map<string, string>();
  const names = new Map<string, { keyword: string; binding: string }>();
  for (const text of declarations) {
    const [, width, list] = /^(\w*) ?TEMP (.*)/.exec(text) ?? [];
    for (const name of list?.split(",") ?? []) {
      const array = parseIndexed(name);
      if (array) info.localBytes = 4 * Number(array[1]);
      temporaries.set(array?.[0] ?? name, array ? "ARRAY" : width);
    }
    const [, qualifiers, keyword, name, binding] = /^(.*?)(\w+) (\w+)(?:\[\d*\])?=\{?(.*?)\}?$/.exec(text) ?? [];
    if (name === undefined) continue;
    demand(!names.has(name), `${name} is declared twice`);
    names.set(name, { keyword, binding });
    if (binding.startsWith("fragment.attrib")) qualify(info, Number(parseIndexed(binding)?.[1]), qualifiers);
  }
  demand(temporaries.size + info.localBytes / 4 <= 4096, "too many temporaries");
  return { info, temporaries, names, body };
}

function qualify({ inputs }: ShaderInfo, location: number, qualifiers: string): void {
  const has = (word: string): boolean => qualifiers.includes(word);
  const slot = Slot.Generic + 4 * location;
  const { kind = "float" } = inputs[slot] ?? {};
  demand(kind === "float" || has("FLAT"), "the driver interpolates whatever is not FLAT");
  inputs[slot] = {
    kind,
    interpolation: has("FLAT") ? "flat" : has("NOPERSPECTIVE") ? "linear" : "smooth",
    sampling: has("CENTROID") ? "centroid" : has("SAMPLE") ? "sample" : "center",
  };
}

function primitiveState(
  stage: Stage,
  setting: (keyword: string) => string | undefined,
  points: boolean,
): Partial<ShaderInfo> {
  const word = (keyword: string): string | undefined => setting(keyword)?.toLowerCase().replace("_", "-");
  const vertices = Number(setting("VERTICES_OUT"));
  if (stage === "tessControl") return { patchVertices: vertices };
  if (stage === "geometry") {
    const counts = { maxVertices: vertices, invocations: Number(setting("INVOCATIONS")) };
    return { geometry: { input: word("PRIMITIVE_IN"), output: word("PRIMITIVE_OUT"), ...counts } as GeometryState };
  }
  if (stage !== "tessEval") return {};
  const domain = word("TESS_MODE");
  // OpenGL's domain is the mirror image of the IR's.
  const winding = word("TESS_VERTEX_ORDER") === "ccw" ? "clockwise" : "counterclockwise";
  const output = points ? "points" : domain === "isolines" ? "lines" : winding;
  return { tessellation: { domain, spacing: word("TESS_SPACING"), output } as TessellationState };
}
