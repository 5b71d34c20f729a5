// Vertex shaders. Random instructions work on r1 to r3, and r4.x holds the vertex's fuel.
import { base64, pick, type Random } from "@shaderlift/testing";
import { assembleXenos } from "../../../../packages/xenos/src/index.ts";
import { SCALAR_OPS, ScalarSources, VECTOR_OPS, VERTEX_FORMATS } from "../../../../packages/xenos/src/isa/table.ts";
import { edgeBytes } from "../edges.ts";
import { type Generator, guestSamples, MEMORY_ADDRESS, WORDS_EACH } from "./generator.ts";
import { type Dialect, tangle } from "./tangle.ts";

function usable<Entry extends { name: string }>(table: readonly (Entry | undefined)[]): Entry[] {
  return table.filter((entry) => entry !== undefined).filter(({ name }) => !name.startsWith("kill"));
}

const VECTORS = usable(VECTOR_OPS);
const SCALARS = usable(SCALAR_OPS);
const FORMATS = usable(VERTEX_FORMATS);
/** This constant is all ones. */
const ONES = 255;

const maybe = (random: Random, odds: number, text: string): string => (random(odds) === 0 ? text : "");
const predicate = (random: Random): string => pick(random, ["(p0) ", "(!p0) "]);
const boolean = (random: Random): string => `${maybe(random, 2, "!")}b${random(256)}`;
const register = (random: Random): string => `r${1 + random(3)}`;
const lanes = (random: Random, count: number, letters = "xyzw"): string =>
  Array.from({ length: count }, () => pick(random, letters.split(""))).join("");
const destination = (random: Random): string =>
  `${register(random)}.${["x", "y", "z", "w"].map((lane) => (random(2) ? lane : "_")).join("")}`;

function operand(random: Random, count: number, mayIndex: boolean): string {
  const constant = mayIndex && random(2) ? `c[${random(256)}+${pick(random, ["a0", "aL"])}]` : `c${random(16)}`;
  const place = random(3) ? `r${maybe(random, 5, "_abs")}${random(24) ? 1 + random(3) : "[1+aL]"}` : constant;
  return `${maybe(random, 4, "-")}${place}.${lanes(random, count)}`;
}

function vector(random: Random, most = 3): string {
  const { name, sources } = pick(
    random,
    VECTORS.filter((entry) => entry.sources <= most),
  );
  const operands = Array.from({ length: sources }, (_, at) => operand(random, 4, at === 0));
  return `${name}${maybe(random, 5, "_sat")} ${[destination(random), ...operands].join(", ")}`;
}

function scalar(random: Random): string {
  const { name, sources } = pick(random, SCALARS);
  const operands = {
    [ScalarSources.None]: [],
    [ScalarSources.One]: [operand(random, 1, false)],
    [ScalarSources.Two]: [operand(random, 2, false)],
    [ScalarSources.ConstantAndRegister]: [
      `c${random(16)}.${lanes(random, 1)}`,
      `${register(random)}.${lanes(random, 1)}`,
    ],
  }[sources];
  return `${name}${maybe(random, 5, "_sat")} ${[destination(random), ...operands].join(", ")}`;
}

function fetch(random: Random): string {
  const index = random(2) ? "r0.x" : `${register(random)}.${lanes(random, 1)}`;
  const options = [
    `DataFormat=FMT_${pick(random, FORMATS).name}, Stride=${1 + random(16)}, Offset=${random(8)}`,
    maybe(random, 2, ", Signed=true"),
    maybe(random, 2, ", NumFormat=integer"),
    maybe(random, 3, ", SignedRFMode=nozero"),
    maybe(random, 3, ", RoundIndex=true"),
    maybe(random, 3, `, ExpAdjust=${random(64) - 32}`),
  ];
  return `vfetch_full ${register(random)}.${lanes(random, 4, "xyzw01_")}, ${index}, vf${random(4)}, ${options.join("")}`;
}

const DIALECT: Dialect = {
  statement(random) {
    const exec = pick(random, ["exec", "exec", "exec", "exec", `${predicate(random)}exec`, `cexec ${boolean(random)}`]);
    const guard = maybe(random, 4, predicate(random));
    const pair = (): string => `${vector(random, 2)}\n+ ${guard}${scalar(random)}`;
    return `${exec}\n${guard}${pick(random, [vector, vector, vector, scalar, scalar, scalar, pair, fetch])(random)}`;
  },
  label: (name) => `label ${name}`,
  jump(random, target, isBackward) {
    if (isBackward) return `exec\nadd r4.x, r4.x, -c${ONES}\nsetp_gt r4._, r4.x\n(p0) jmp ${target}`;
    const test = `exec\nsetp_ge r4._, ${operand(random, 1, false)}\n`;
    return pick(random, [
      `${test}${predicate(random)}jmp ${target}`,
      `${predicate(random)}jmp ${target}`,
      `cjmp ${boolean(random)}, ${target}`,
    ]);
  },
  construct(random, name, body) {
    const [start, end] = [`${name}_start`, `${name}_end`];
    const constant = `i${random(32)}`;
    if (random(2)) {
      const loop = `loop ${constant}, ${end}${maybe(random, 4, ", Repeat=true")}\nlabel ${start}`;
      return [loop, ...body(), `${maybe(random, 2, predicate(random))}endloop ${constant}, ${start}\nlabel ${end}`];
    }
    const calls = [`call ${start}`, `${predicate(random)}call ${start}`, `ccall ${boolean(random)}, ${start}`];
    return [pick(random, calls), pick(random, calls), `jmp ${end}\nlabel ${start}`, ...body(), `ret\nlabel ${end}`];
  },
};

function source(pieces: readonly string[]): string {
  const format = "DataFormat=FMT_32_32_32_32_FLOAT";
  return `exec
vfetch_full r1, r0.x, vf0, ${format}, Stride=${WORDS_EACH}
vfetch_mini r2, ${format}, Offset=4
vfetch_mini r3, ${format}, Offset=8
min r4.x, r0.x, c${ONES - 1}
setp_ge r4._, r3.w
${pieces.join("\n")}
alloc position
exec
max oPos, r1, r1
alloc interpolators
exece
max o0, r2, r2
max o1, r3, r3
`;
}

function launch(random: Random, invocations: number): object {
  const floats = new Float32Array(edgeBytes(random, 4 * 256).buffer).fill(5, 4 * (ONES - 1)).fill(1, 4 * ONES);
  const loops = new Uint32Array(32).map(
    () => random(4) | (random(3) << 8) | (pick(random, [0, 1, 1, 0xff, 100]) << 16),
  );
  // Every stream is the whole memory, in one of the four byte orders.
  const streams = new Uint32Array(192).map((_, at) =>
    at % 2 === 0 ? MEMORY_ADDRESS | 3 : ((WORDS_EACH * invocations) << 2) | ((at >> 1) % 4),
  );
  const vertex = {
    file: "code",
    floatConstants: base64(new Uint8Array(floats.buffer)),
    boolConstants: base64(new Uint32Array(8).map(() => random())),
    loopConstants: base64(loops),
    fetchConstants: base64(streams),
  };
  return { isa: "xenos", shaders: { vertex }, draw: { topology: "points", vertexCount: invocations } };
}

export const xenos: Generator = {
  pieces: (random) => tangle(random, DIALECT),
  ...guestSamples({ assemble: assembleXenos, source, launch }),
};
