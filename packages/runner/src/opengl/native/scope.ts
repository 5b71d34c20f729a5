import { HostError } from "../../run/host-error.ts";
import { GL } from "../constants.ts";
import { type Api, received } from "./api.ts";

type Kind = "Buffers" | "Textures" | "Samplers" | "VertexArrays" | "Framebuffers" | "ProgramsARB";

const ERRORS: Record<number, string> = {
  [GL.INVALID_ENUM]: "an invalid enum",
  [GL.INVALID_VALUE]: "an invalid value",
  [GL.INVALID_OPERATION]: "an invalid operation",
  [GL.OUT_OF_MEMORY]: "no memory",
  [GL.INVALID_FRAMEBUFFER_OPERATION]: "an incomplete framebuffer",
};

/** The objects and the state of one run, which `close` undoes. */
export class Scope {
  readonly gl: Api;
  private readonly undo: (() => void)[] = [];

  constructor(gl: Api) {
    this.gl = gl;
  }

  /** The name of the object that `create` makes. */
  make(kind: Kind, create: (out: Uint32Array) => void): number {
    const name = received(create);
    this.defer(() => this.gl[`Delete${kind}`](1, Uint32Array.of(name)));
    return name;
  }

  enable(capability: number): void {
    this.gl.Enable(capability);
    this.defer(() => this.gl.Disable(capability));
  }

  defer(action: () => void): void {
    this.undo.push(action);
  }

  check(doing: string): void {
    const error = this.gl.GetError();
    if (error !== 0) throw new HostError(`OpenGL reported ${ERRORS[error] ?? `error ${error}`} while ${doing}`);
  }

  close(): void {
    for (const action of this.undo.splice(0).reverse()) action();
  }
}
