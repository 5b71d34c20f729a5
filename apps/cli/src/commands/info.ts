import type { Reflection } from "@shaderlift/ir";
import { describeReflection, type Shader, TARGETS } from "shaderlift";
import { InputFiles } from "../files.ts";
import { attempt, count, fail, print, printable } from "../report.ts";
import { type InputOptions, loadCode } from "../shaders.ts";

interface Description extends Pick<Shader, "isa" | "format" | "stage" | "name"> {
  readonly codeBytes: number;
  /** As SPIR-V for the default host. A shader that is refused has none. */
  readonly reflection?: Reflection;
}

export async function info(path: string, options: InputOptions & { json?: boolean }): Promise<void> {
  const warn = (damage: Error): void => fail(path, damage.message);
  const shaders = await attempt(path, () => loadCode(new InputFiles(path), options, warn));
  if (!shaders) return;
  const emit = await TARGETS.spirv.load();
  const descriptions: Description[] = [];
  for (const { isa, format, stage, name, code, lift } of shaders) {
    const reflection = await attempt(path, () => emit(lift()).reflection);
    descriptions.push({ isa, format, stage, name, codeBytes: code.length, reflection });
  }
  print(
    options.json
      ? `${JSON.stringify({ input: path, shaders: descriptions }, null, 2)}\n`
      : descriptions.map(describe).join("\n"),
  );
}

function describe({ isa, format, stage, name, codeBytes, reflection }: Description): string {
  const title = `${isa} ${stage} shader${name ? ` ${JSON.stringify(name)}` : ""} (${format}, ${count(codeBytes, "byte")})`;
  const rows = reflection ? describeReflection(reflection) : [];
  const lines = [title, ...rows.map(([heading, text]) => `  ${heading.padEnd(14)}${text}`)];
  return lines.map((line) => `${printable(line)}\n`).join("");
}
