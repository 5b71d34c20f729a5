// What instructions and the guest's state say of a texture or an image.

import { type ImageResource, NONE, type NumberKind, type Origin, ShaderError, type Value } from "@shaderlift/ir";
import { axesOf } from "@shaderlift/ir/backend";
import type { TextureState, TextureType } from "../state.ts";

/** What a `TextureType` stands for. */
export interface Shape extends Required<Pick<ImageResource, "dimension" | "arrayed" | "multisampled">> {
  readonly type: TextureType;
  readonly axes: number;
}

function shapeOf(type: TextureType, dimension: Shape["dimension"]): Shape {
  const multisampled = type.includes("multisample");
  return { type, dimension, axes: axesOf({ dimension }), arrayed: type.endsWith("array"), multisampled };
}

export const SHAPES: Readonly<Record<TextureType, Shape>> = {
  "1d": shapeOf("1d", "1d"),
  "1d-array": shapeOf("1d-array", "1d"),
  "2d": shapeOf("2d", "2d"),
  "2d-array": shapeOf("2d-array", "2d"),
  "2d-multisample": shapeOf("2d-multisample", "2d"),
  "2d-multisample-array": shapeOf("2d-multisample-array", "2d"),
  "3d": shapeOf("3d", "3d"),
  cube: shapeOf("cube", "cube"),
  "cube-array": shapeOf("cube-array", "cube"),
  buffer: shapeOf("buffer", "buffer"),
};

const SHAPES_BY_TYPE = new Map(Object.entries(SHAPES));

/** One way in which instructions see a binding. */
interface View {
  readonly shape: Shape;
  /** "sampled", "compare", or the format of a storage image. */
  readonly use: string;
  readonly image: number;
}

/** A handle, or an array of them, with what the guest's state says of it. */
export class Binding {
  /** The images that were made of it. */
  readonly views: View[] = [];
  /** The shape that the state gives it, and the one that an instruction last did. */
  readonly shape: Shape | undefined;
  usedAs: Shape | undefined = undefined;
  element: Value = NONE;
  /** Whether its state is among the dependencies. */
  recorded = false;

  constructor(
    readonly origins: readonly Origin[],
    readonly state: TextureState | undefined,
    /** The handle is a surface's. */
    readonly isImage: boolean,
    /** How dependencies name it. */
    readonly name: string,
  ) {
    this.shape = state?.type === undefined ? undefined : SHAPES_BY_TYPE.get(state.type);
    if (state?.type !== undefined && !this.shape)
      throw new ShaderError("malformed", `the texture type ${JSON.stringify(state.type)} is unknown`);
  }

  /** For instructions that do not say all of it. */
  shapeOr(guess: Shape): Shape {
    return this.shape ?? this.usedAs ?? guess;
  }

  /** The empty string if it is not known. */
  get format(): string {
    return this.state?.format ?? "";
  }

  imageFor(shape: Shape, use: string): number | undefined {
    for (const view of this.views) if (view.shape === shape && view.use === use) return view.image;
    return undefined;
  }
}

export function kindOf(format: string): NumberKind {
  return format.endsWith("uint") ? "uint" : format.endsWith("sint") ? "sint" : "float";
}
