import type { ReadOptions } from "shaderlift";
import { attempt, printable } from "../report.ts";
import { labelOf, loadCode, mapShaders } from "../shaders.ts";

export async function disasm(path: string, options: ReadOptions): Promise<void> {
  await attempt(path, async () => {
    // Instructions read the same in every stage.
    const shaders = await loadCode(path, { ...options, fallbackStage: "compute" });
    const listings = mapShaders(shaders, (shader) => {
      const label = labelOf(shader, shaders);
      return (label === undefined ? "" : `// ${printable(label)}\n`) + shader.disassemble();
    });
    process.stdout.write(listings.join("\n"));
  });
}
