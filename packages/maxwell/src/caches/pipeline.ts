// What the emulators' caches have in common: pipelines of shaders, and the registers that they were drawn with.
import {
  COMPARE_FUNCTIONS,
  type FeedbackOutput,
  type GeometryState,
  type NumberKind,
  type PipelineState,
  ShaderError,
  type Stage,
  type TessellationState,
} from "@shaderlift/ir";
import { Attribute, Header } from "../header.ts";
import { attributeSlot, NO_SLOT } from "../lift/slots.ts";
import type { MaxwellShader } from "../shader.ts";
import type { MaxwellState, TextureState } from "../state.ts";

/** Guest state as plain data. `cachedState` turns it into what `liftMaxwell` takes. */
export interface RecordedState extends Omit<MaxwellState, "texture" | "image" | "constantWord"> {
  /** The words of constant buffers that the emulator read, by `wordKey`. */
  readonly words?: Readonly<Record<string, number>>;
  /** By the low 20 bits of their handles. */
  readonly textures?: Readonly<Record<number, TextureState>>;
}

export interface CachedShader {
  readonly shader: MaxwellShader;
  readonly state: RecordedState;
  /** For `applyPipelineState`: the alpha test, which today's hosts lack. */
  readonly pipeline?: PipelineState;
}

export interface CacheOptions {
  /** With this, damage is reported here and the shaders that are whole are still read. Without it, it is thrown. */
  readonly onDamage?: (error: ShaderError) => void;
}

export const wordKey = (bank: number, offset: number): string => `${bank}:${offset}`;

/** The rest of a handle chooses the sampler. */
export const TEXTURE_BITS = 0xf_ffff;

export function cachedState({ words, textures, ...settings }: RecordedState): MaxwellState {
  const texture = (handle: number): TextureState | undefined => textures?.[handle & TEXTURE_BITS];
  return { texture, image: texture, constantWord: (bank, offset) => words?.[wordKey(bank, offset)], ...settings };
}

/** A transform feedback buffer. */
export interface Capture {
  readonly buffer: number;
  readonly stream: number;
  readonly stride: number;
  /** For each word of a vertex, the attribute's address divided by 4. */
  readonly attributes: Uint8Array;
}

/** What a cache says of a draw. Numbers are those of the GPU's registers. */
export interface Draw {
  readonly topology?: number;
  readonly tessellation?: TessellationState;
  readonly earlyFragmentTests?: boolean;
  readonly negateY?: boolean;
  readonly attributeKinds?: readonly NumberKind[];
  readonly targetKinds?: readonly NumberKind[];
  /** `compare` counts from 0 for never to 7 for always. */
  readonly alphaTest?: { readonly compare: number; readonly reference: number };
  readonly captures?: readonly Capture[];
}

/** Gathers the shaders of pipelines. Pipelines share most of them, so each is kept once for each state that concerns it. */
export class CacheContents {
  readonly shaders: CachedShader[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly options: CacheOptions) {}

  /** The stages come in the order that they run. Equal names mean equal code. */
  add(stages: readonly CachedShader[], draw: Draw = {}): void {
    const lastBeforeRaster = stages.findLast(({ shader }) => shader.stage !== "fragment");
    const tessellation = stages.some(({ shader }) => shader.stage === "tessEval") ? draw.tessellation : undefined;
    stages.forEach((stage, at) => {
      const { shader } = stage;
      // On Node 20, each object that starts with a spread and then gains fields gets a hidden class of its own.
      const state: RecordedState = {
        feedback: stage === lastBeforeRaster ? draw.captures?.flatMap(feedbackOf) : undefined,
        ...stage.state,
        ...stageState(shader, { ...draw, tessellation }, stages[at - 1]?.shader),
      };
      const pipeline = shader.stage === "fragment" ? alphaTestOf(draw) : undefined;
      // Code with absolute jumps cannot move, and other code does not mind where it is.
      const identity = JSON.stringify([shader.name, { ...state, codeAddress: 0 }, pipeline]);
      if (this.seen.has(identity)) return;
      this.seen.add(identity);
      this.shaders.push({ shader, state, pipeline });
    });
  }

  /** Reads a part of the cache, and tells whether it was whole. */
  attempt(read: () => void): boolean {
    try {
      read();
      return true;
    } catch (error) {
      if (!(error instanceof ShaderError) || !this.options.onDamage) throw error;
      this.options.onDamage(error);
      return false;
    }
  }
}

function stageState(shader: MaxwellShader, draw: Draw, previous?: MaxwellShader): RecordedState {
  if (!shader.header) return {};
  const header = new Header(shader.header);
  const yDirection = draw.negateY === undefined ? undefined : draw.negateY ? -1 : 1;
  const byStage: Partial<Record<Stage, () => RecordedState>> = {
    vertex: () => ({ attributeKinds: used(draw.attributeKinds, (location) => readsLocation(shader, location)) }),
    tessEval: () => ({ tessellation: draw.tessellation, previousHeader: previous?.header }),
    geometry: () => ({ topology: primitivesOf(draw), previousHeader: previous?.header }),
    fragment: () => ({
      earlyFragmentTests: draw.earlyFragmentTests,
      targetKinds: used(draw.targetKinds, (target) => ((header.targets >> (4 * target)) & 15) !== 0),
    }),
  };
  return { yDirection, ...byStage[shader.stage]?.() };
}

function used(kinds: readonly NumberKind[] | undefined, isUsed: (location: number) => boolean) {
  return kinds && Object.fromEntries([...kinds.entries()].filter(([location]) => isUsed(location)));
}

function readsLocation({ header, prologue }: MaxwellShader, location: number): boolean {
  const reads = (at: number): boolean => !!header && new Header(header).reads(Attribute.Generic + 16 * location + at);
  return [0, 4, 8, 12].some(reads) || (!!prologue && readsLocation(prologue, location));
}

function primitivesOf({ topology, tessellation }: Draw): GeometryState["input"] | undefined {
  if (tessellation) {
    const { output } = tessellation;
    return output === "points" || output === "lines" ? output : "triangles";
  }
  if (topology === undefined) return undefined;
  if (topology <= 3) return topology === 0 ? "points" : "lines";
  if (topology === 10 || topology === 11) return "lines-adjacency";
  return topology === 12 || topology === 13 ? "triangles-adjacency" : "triangles";
}

function feedbackOf({ buffer, stream, stride, attributes }: Capture): FeedbackOutput[] {
  return Array.from(attributes, (word, at) => {
    return { slot: attributeSlot(4 * word, 0), buffer, offset: 4 * at, stride, stream };
  }).filter(({ slot }) => slot !== NO_SLOT);
}

function alphaTestOf({ alphaTest }: Draw): PipelineState | undefined {
  const compare = alphaTest && COMPARE_FUNCTIONS[alphaTest.compare];
  return compare && compare !== "always" ? { alphaTest: { compare, reference: alphaTest.reference } } : undefined;
}
