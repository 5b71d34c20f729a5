// Turns the handle and shape of a texture or surface instruction into an image of the program.
import {
  type Builder,
  evaluateOrigin,
  type ImageResource,
  NONE,
  type NumberKind,
  type Origin,
  ShaderError,
  type Value,
} from "@shaderlift/ir";
import { maxwellGuestState, type TextureState, type TextureType } from "../state.ts";
import { constantOrigin } from "./constants.ts";
import { type Handles, traceHandle } from "./handles.ts";
import type { Job } from "./machine.ts";

export type Shape = Required<Pick<ImageResource, "dimension" | "arrayed" | "multisampled">>;

const shape = (dimension: Shape["dimension"], arrayed = false, multisampled = false): Shape => ({
  dimension,
  arrayed,
  multisampled,
});

export const SHAPES: Readonly<Record<TextureType, Shape>> = {
  "1d": shape("1d"),
  "1d-array": shape("1d", true),
  "2d": shape("2d"),
  "2d-array": shape("2d", true),
  "2d-multisample": shape("2d", false, true),
  "2d-multisample-array": shape("2d", true, true),
  "3d": shape("3d"),
  cube: shape("cube"),
  "cube-array": shape("cube", true),
  buffer: shape("buffer"),
};

/** One way in which instructions see a binding. */
interface View {
  readonly type: TextureType;
  /** "sampled", "compare", or the format of a storage image. */
  readonly use: string;
  readonly image: number;
}

/** A handle, or an array of them, with what the guest's state says of it. */
export class Binding {
  /** The images that were made of it. */
  readonly views: View[] = [];
  /** The type that an instruction last gave it. */
  usedAs: TextureType | undefined = undefined;
  element: Value = NONE;

  constructor(
    readonly origins: readonly Origin[],
    readonly state: TextureState | undefined,
    /** The handle is a surface's. */
    readonly isImage: boolean,
    /** How dependencies name it. */
    readonly name: string,
  ) {}

  imageFor(type: TextureType, use: string): number | undefined {
    for (const view of this.views) if (view.type === type && view.use === use) return view.image;
    return undefined;
  }
}

export function kindOf(format: string): NumberKind {
  return format.endsWith("uint") ? "uint" : format.endsWith("sint") ? "sint" : "float";
}

/** An origin as JSON. Nearly all are one word of a constant buffer, which a template writes several times faster. */
function nameOf(origin: Origin): string {
  const isWord = typeof origin === "object" && origin[0] === "state" && typeof origin[2] === "number";
  return isWord ? `["state","${origin[1] as string}",${origin[2] as number}]` : JSON.stringify(origin);
}

export class Images {
  private bindings: Map<number | string, Binding> | undefined = undefined;

  constructor(
    private readonly b: Builder,
    private readonly job: Job,
  ) {}

  /** The binding of a bound instruction. `surface` says which kind of handle to expect. */
  bound(slot: number, surface: boolean): Binding {
    this.bindings ??= new Map();
    const key = 2 * slot + (surface ? 1 : 0);
    let binding = this.bindings.get(key);
    if (!binding) {
      const origins = [constantOrigin(this.job.driver.handleBank, 4 * slot)];
      binding = this.describe({ origins, element: NONE }, surface);
      this.bindings.set(key, binding);
    }
    return binding;
  }

  bindless(handle: Value, surface: boolean): Binding {
    const { b } = this;
    const handles = traceHandle(b, handle);
    this.bindings ??= new Map();
    const key = `${surface} ${handles.origins.length > 1 ? JSON.stringify(handles.origins) : nameOf(handles.origins[0])}`;
    const binding = this.bindings.get(key) ?? this.describe(handles, surface);
    this.bindings.set(key, binding);
    const last = binding.origins.length - 1;
    binding.element = last > 0 ? b.imin(handles.element, b.int(last)) : NONE;
    return binding;
  }

  private describe({ origins, openEnded }: Handles, surface: boolean): Binding {
    const name = nameOf(origins[0]);
    const { state, shader } = this.job;
    if (!state.texture && !state.image && !openEnded) return new Binding(origins, undefined, surface, name);
    const guest = maxwellGuestState(state, shader);
    const handles = origins.map((origin) => (state.texture || state.image ? evaluateOrigin(origin, guest) : undefined));
    const lookUp = (isImage: boolean): (TextureState | undefined)[] =>
      handles.map((handle) =>
        handle === undefined ? undefined : (isImage ? state.image : state.texture)?.(handle >>> 0),
      );
    let found = lookUp(surface);
    // Queries use the texture instructions on images too.
    const isImage = surface || (!found.some(Boolean) && lookUp(true).some(Boolean));
    if (isImage !== surface) found = lookUp(true);
    const first = found.find(Boolean);
    if (first && !Object.hasOwn(SHAPES, first.type)) {
      throw new ShaderError("malformed", `the texture type ${JSON.stringify(first.type)} is unknown`);
    }
    if (!openEnded) return new Binding(origins, first, isImage, name);
    // A table ends after its last entry of the first one's type.
    const alike = (entry?: TextureState): boolean =>
      entry !== undefined && entry.type === first?.type && kindOf(entry.format) === kindOf(first.format);
    const length = this.b.resources.depend(`handles:${name}`, first && found.findLastIndex(alike) + 1, origins.length);
    return new Binding(origins.slice(0, length), first, isImage, name);
  }

  /** For instructions that do not say all of it. */
  typeOf(binding: Binding, guess: TextureType): TextureType {
    return binding.state?.type ?? binding.usedAs ?? guess;
  }

  /** The empty string if it is not known. */
  formatOf(binding: Binding): string {
    return binding.state?.format ?? "";
  }

  /** Whether the texture has other dimensions than the instruction says, so that it reads as zeros. */
  mismatches(binding: Binding, type: TextureType): boolean {
    const actual = binding.state && SHAPES[binding.state.type].dimension;
    if (!actual || actual === SHAPES[type].dimension || actual === "cube" || binding.origins.length > 1) return false;
    this.relyOn(binding, type);
    return true;
  }

  sampled(binding: Binding, type: TextureType, compare = false): number {
    const use = compare ? "compare" : "sampled";
    return binding.imageFor(type, use) ?? this.declare(binding, type, use);
  }

  /** `format` is the empty string for the image's own. */
  storage(binding: Binding, type: TextureType, format: string): number {
    return binding.imageFor(type, format) ?? this.declare(binding, type, format);
  }

  /** Records all that the translation may have used of a binding's state. */
  private relyOn({ state, isImage, name }: Binding, guess: TextureType): void {
    const { resources } = this.b;
    if (isImage)
      resources.depend(
        `image:${name}`,
        state?.format ? `${state.type} ${state.format}` : undefined,
        state?.type ?? guess,
      );
    else {
      const given = state && `${state.type} ${kindOf(state.format)}${state.unnormalized ? " unnormalized" : ""}`;
      resources.depend(`texture:${name}`, state?.format ? given : undefined, given ?? `${guess} float`);
    }
  }

  private declare(binding: Binding, type: TextureType, use: View["use"]): number {
    this.relyOn(binding, type);
    const { dimension, arrayed, multisampled } = SHAPES[type];
    const compare = use === "compare";
    const storage = !compare && use !== "sampled";
    const image = this.b.resources.image({
      binding: storage ? "storage" : "sampled",
      dimension,
      kind: compare ? "float" : kindOf(storage ? use : this.formatOf(binding)),
      arrayed,
      multisampled,
      compare,
      format: storage && use ? use : undefined,
      elements: binding.origins.map((origin) => ({ image: [origin] })),
    });
    binding.views.push({ type, use, image });
    binding.usedAs = type;
    return image;
  }
}
