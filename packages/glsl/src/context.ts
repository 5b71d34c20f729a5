import type { BindingPoint } from "@shaderlift/ir";
import type { Writer } from "@shaderlift/source";

/** What the parts of the emitter share about the shader in the making. */
export class Context {
  vulkan = false;
  /** The extensions that it uses. */
  requires: string[] = [];

  constructor(readonly w: Writer) {}

  require(extension: string): void {
    if (!this.requires.includes(extension)) this.requires.push(extension);
  }

  /** For a `layout`. */
  binding({ set, index }: BindingPoint): string {
    return this.vulkan ? `set = ${set}, binding = ${index}` : `binding = ${index}`;
  }
}
