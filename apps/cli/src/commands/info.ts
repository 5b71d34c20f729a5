import type { BufferBinding, ImageBinding, Origin, Reflection, StageInterface } from "@shaderlift/ir";
import { type ReadOptions, type Shader, TARGETS } from "shaderlift";
import { attempt, count, printable } from "../report.ts";
import { loadCode } from "../shaders.ts";

interface Description extends Pick<Shader, "isa" | "format" | "stage" | "name"> {
  readonly codeBytes: number;
  /** As SPIR-V for the default host. A shader that is refused has none. */
  readonly reflection?: Reflection;
}

export async function info(path: string, options: ReadOptions & { json?: boolean }): Promise<void> {
  const shaders = await attempt(path, () => loadCode(path, options));
  if (!shaders) return;
  const emit = await TARGETS.spirv.load();
  const descriptions: Description[] = [];
  for (const { isa, format, stage, name, code, lift } of shaders) {
    const reflection = await attempt(path, () => emit(lift()).reflection);
    descriptions.push({ isa, format, stage, name, codeBytes: code.length, reflection });
  }
  process.stdout.write(
    options.json
      ? `${JSON.stringify({ input: path, shaders: descriptions }, null, 2)}\n`
      : descriptions.map(describe).join("\n"),
  );
}

type Row = readonly [heading: string, text: string];

function describe({ isa, format, stage, name, codeBytes, reflection }: Description): string {
  const title = `${isa} ${stage} shader${name ? ` ${JSON.stringify(name)}` : ""} (${format}, ${count(codeBytes, "byte")})`;
  const rows = (reflection ? rowsOf(reflection) : []).filter(([, text]) => text !== "");
  const lines = [title, ...rows.map(([heading, text]) => `  ${heading.padEnd(14)}${text}`)];
  return lines.map((line) => `${printable(line)}\n`).join("");
}

function rowsOf({ shader, buffers, images, inputs, outputs, dependencies, requires }: Reflection): Row[] {
  return [
    ["instructions", String(shader.guestInstructions)],
    ["group size", shader.stage === "compute" ? shader.groupSize.join(" x ") : ""],
    ["shared memory", shader.sharedBytes ? count(shader.sharedBytes, "byte") : ""],
    ["local memory", shader.localBytes ? count(shader.localBytes, "byte") : ""],
    ["inputs", describeInterface(inputs)],
    ["outputs", describeInterface(outputs)],
    ...buffers.map((buffer): Row => [`buffer ${buffer.set}.${buffer.index}`, describeBuffer(buffer)]),
    ...images.map((image): Row => [`image ${image.set}.${image.index}`, describeImage(image)]),
    ...dependencies
      .filter(({ assumed }) => assumed)
      .map(({ query, answer }): Row => ["assumes", `${describeOrigin(query)} = ${answer}`]),
    ["requires", requires.join(", ")],
  ];
}

function describeInterface({ builtins, locations }: StageInterface): string {
  const generic = locations.map(({ location, patch, components }) => {
    const lanes = ["x", "y", "z", "w"].filter((_, lane) => components & (1 << lane)).join("");
    return `${patch ? "patch" : "generic"}${location}.${lanes}`;
  });
  return [...builtins, ...generic].join(", ");
}

function describeBuffer({ resource: { binding, source }, written }: BufferBinding): string {
  const holds =
    source.kind === "state"
      ? source.block
      : source.kind === "memory"
        ? `memory at ${describeOrigin(source.low)}`
        : source.kind;
  return `${binding}${written ? ", written" : ""}: ${holds}`;
}

function describeImage({ resource, written }: ImageBinding): string {
  const { binding, dimension, arrayed, kind, elements } = resource;
  const handles = elements.map(({ image }) => describeOrigin(image[0])).join(", ");
  return `${binding} ${dimension}${arrayed ? " array" : ""} of ${kind}${written ? ", written" : ""}: ${handles}`;
}

function describeOrigin(origin: Origin | string): string {
  if (typeof origin === "string") return origin;
  if (typeof origin === "number") return `0x${(origin >>> 0).toString(16)}`;
  const [first, ...rest] = origin.map(describeOrigin);
  return first === "state" ? `${rest[0]}[${rest[1]}]` : `${first}(${rest.join(", ")})`;
}
