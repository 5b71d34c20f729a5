import { InputFiles } from "../files.ts";
import { attempt, fail, print, printable } from "../report.ts";
import { type InputOptions, labelOf, loadCode, mapShaders } from "../shaders.ts";

export async function disasm(path: string, options: InputOptions): Promise<void> {
  await attempt(path, async () => {
    const warn = (damage: Error): void => fail(path, damage.message);
    // Instructions read the same in every stage.
    const shaders = await loadCode(new InputFiles(path), { ...options, fallbackStage: "compute" }, warn);
    const listings = mapShaders(shaders, (shader) => {
      const label = labelOf(shader, shaders);
      return (label === undefined ? "" : `// ${printable(label)}\n`) + shader.disassemble();
    });
    print(listings.join("\n"));
  });
}
