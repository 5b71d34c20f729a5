/** What a program must declare before it uses some of the language. */
export interface Feature {
  /** Matches the templates that use it. */
  readonly usedBy: RegExp;
  readonly option?: string;
  readonly declaration?: string;
}

const option = (name: string, usedBy: RegExp): Feature => ({ usedBy, option: name });

/** A template's needs are a set with one bit for each of these. */
export const FEATURES: readonly Feature[] = [
  // Templates keep what lies between their instructions in these scratch registers.
  { usedBy: /[ ,(][UV][.,)]/, declaration: "TEMP U,V;\n" },
  { usedBy: /\bP\.x/, declaration: "TEMP P;\n" },
  { usedBy: /\bO[.)]/, declaration: "TEMP O;\n" },
  { usedBy: /\b[AB]\.[xy]/, declaration: "LONG TEMP A,B;\n" },
  { usedBy: /\bH\.x/, declaration: "SHORT TEMP H,I,J;\n" },
  option("NV_shader_atomic_int64", /\bATOM\S*64/),
  option("NV_shader_atomic_float", /\bATOM\S*F32/),
  option("NV_shader_thread_group", /TGBALLOT|thread/),
  option("NV_shader_thread_shuffle", /SHFIDX/),
  option("ARB_derivative_control", /\bDD[XY]\./),
  option("ARB_draw_buffers", /result\.color/),
  option("ARB_cull_distance", /\.cull\[/),
  option("ARB_fragment_layer_viewport", /fragment\.(layer|viewport)/),
  option("NV_viewport_array2", /result\.(layer|viewport)/),
  option("EXT_shader_image_load_formatted", /LOADIM/),
  option("ARB_shader_image_size", /\bIMQ/),
  option("ARB_shader_texture_image_samples", /\b(TX|IM)QS/),
  option("NV_texture_multisample", /2DMS/),
  option("EXT_sparse_texture2", /\.(SPARSE|LODCLAMP)/),
  // The public language has no level or bias for these targets.
  option("NV_internal", /\bTX[LB].*SHADOW(CUBE|ARRAY2D|ARRAYCUBE)/),
];

export function featuresOf(source: string): number {
  return FEATURES.reduce((set, { usedBy }, index) => (usedBy.test(source) ? set | (1 << index) : set), 0);
}
