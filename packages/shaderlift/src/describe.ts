import type { BufferBinding, ImageBinding, Origin, Reflection, StageInterface } from "@shaderlift/ir";

/** One thing that reflection says, for people to read. */
export type Fact = readonly [heading: string, text: string];

/** Reflection as short lines for people. */
export function describeReflection(reflection: Reflection): Fact[] {
  return factsOf(reflection).filter(([, text]) => text !== "");
}

function factsOf({ shader, buffers, images, inputs, outputs, dependencies, requires }: Reflection): Fact[] {
  return [
    ["instructions", String(shader.guestInstructions)],
    ["group size", shader.stage === "compute" ? shader.groupSize.join(" x ") : ""],
    ["shared memory", shader.sharedBytes ? `${shader.sharedBytes} bytes` : ""],
    ["local memory", shader.localBytes ? `${shader.localBytes} bytes` : ""],
    ["inputs", describeInterface(inputs)],
    ["outputs", describeInterface(outputs)],
    ...buffers.map((buffer): Fact => [`buffer ${buffer.set}.${buffer.index}`, describeBuffer(buffer)]),
    ...images.map((image): Fact => [`image ${image.set}.${image.index}`, describeImage(image)]),
    ...dependencies
      .filter(({ assumed }) => assumed)
      .map(({ query, answer }): Fact => ["assumes", `${describeOrigin(query)} = ${answer}`]),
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
