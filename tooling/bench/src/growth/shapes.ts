// Maxwell programs of any length, each with a kind of control flow that could make a compiler slow.
import { assembleMaxwell, type MaxwellShader } from "@shaderlift/maxwell";

/** Gives the body of a program of about so many instructions, one to a line. */
type Shape = (instructions: number) => string[];

const PROLOGUE = ["S2R R0, SR_TID.X", "MOV R8, c[0x0][0x140]", "MOV R9, c[0x0][0x144]", "LDG.E R1, [R8]"];
const EPILOGUE = ["STG.E [R8], R1", "STG.E [R8+0x4], R2", "EXIT"];

const hex = (value: number): string => `0x${value.toString(16)}`;
const test = (index: number): string => `ISETP.LT.U32.AND P0, PT, R1, ${hex(index + 1)}, PT`;
const work = (index: number): string[] => [`LOP.XOR R2, R2, ${hex(index + 1)}`, "ISCADD R1, R1, R2, 0x1"];
const store = (index: number): string => `STG.E [R8+${hex(4 * (index & 255))}], R1`;

/** As many units as make up the instructions. */
function repeat(instructions: number, unit: (index: number, count: number) => string[]): string[] {
  const count = Math.ceil(instructions / unit(0, 1).length);
  return Array.from({ length: count }, (_, index) => unit(index, count)).flat();
}

/** Constructs `depth` deep, one nest after another. */
function nests(instructions: number, depth: number, open: (level: number) => string[], close: typeof open): string[] {
  const levels = Math.min(depth, Math.ceil(instructions / (open(0).length + close(0).length)));
  return repeat(instructions, (nest) => {
    const numbers = Array.from({ length: levels }, (_, level) => nest * levels + level);
    return [...numbers.flatMap(open), ...numbers.reverse().flatMap(close)];
  });
}

/** A computed jump to cases of 16 instructions, each of which ends in `last`. */
function cases(instructions: number, last: string): string[] {
  const unit = (index: number): string[] => [
    `case${index}: ${store(index)}`,
    ...repeat(14, (step) => work(index + step)),
    last,
  ];
  return ["BRX R1", ...repeat(instructions, unit), "done: NOP"];
}

export const SHAPES: Readonly<Record<string, Shape>> = {
  straight: (size) => repeat(size, (n) => [...work(n), "FFMA.FTZ R1, R1, R2, R0", ...work(n + 1), store(n)]),
  predicated: (size) => repeat(size, (n) => [test(n), ...work(n).map((line) => `@P0 ${line}`), `@!P0 ${store(n)}`]),
  branches: (size) => repeat(size, (n) => [test(n), `@P0 BRA past${n}`, ...work(n), store(n), `past${n}: NOP`]),
  "early exits": (size) => repeat(size, (n) => [...work(n), store(n), test(n), "@P0 EXIT"]),
  "jumps to one place": (size) => [...repeat(size, (n) => [...work(n), test(n), "@P0 BRA done"]), "done: NOP"],
  "overlapping jumps": (size) => [
    ...repeat(size, (n, count) => [
      `at${n}: ${test(n)}`,
      `@P0 BRA ${n + 3 < count ? `at${n + 3}` : "done"}`,
      ...work(n),
    ]),
    "done: NOP",
  ],
  "nested ifs": (size) =>
    nests(
      size,
      Number.POSITIVE_INFINITY,
      (n) => [...work(n), test(n), `@P0 BRA past${n}`],
      (n) => [`past${n}: ${store(n)}`, ...work(n)],
    ),
  "nested loops": (size) =>
    nests(
      size,
      100,
      (n) => [`top${n}: ${store(n)}`, ...work(n)],
      (n) => [...work(n), test(n), `@P0 BRA top${n}`],
    ),
  "loop with many exits": (size) => [
    "top: NOP",
    ...repeat(size, (n) => [...repeat(6, (step) => work(n + step)), test(n), "@P0 BRA done"]),
    "BRA top",
    "done: NOP",
  ],
  reconvergence: (size) =>
    repeat(size, (n) => [`SSY met${n}`, test(n), "@P0 SYNC", ...work(n), store(n), "SYNC", `met${n}: NOP`]),
  switch: (size) => cases(size, "BRA done"),
  "falling switch": (size) => cases(size, "NOP"),
  "irreducible pairs": (size) =>
    repeat(size, (n) => [
      test(n),
      `@P0 BRA b${n}`,
      `a${n}: ${store(n)}`,
      `b${n}: NOP`,
      ...work(n),
      test(n),
      `@P0 BRA a${n}`,
    ]),
  "irreducible tangle": (size) =>
    repeat(size, (n, count) => [
      `at${n}: ${store(n)}`,
      ...repeat(14, (step) => work(n + step)),
      test(n),
      `@P0 BRA at${(n * 7919 + 13) % count}`,
    ]),
  "lanes and barriers": (size) =>
    repeat(size, (n) => [
      test(n),
      `@P0 BRA past${n}`,
      "SHFL.BFLY PT, R2, R1, 0x1, 0x1f",
      "STS [R2], R1",
      ...repeat(12, (step) => work(n + step)),
      `past${n}: BAR.SYNC 0x0`,
      "LDS R2, [R1]",
    ]),
};

export function shaderOf(shape: Shape, instructions: number): MaxwellShader {
  const lines = [...PROLOGUE, ...shape(instructions), ...EPILOGUE];
  const addressesOf = (pattern: RegExp): number[] =>
    lines.flatMap((line, index) => (pattern.test(line) ? [addressOf(index)] : []));
  const jumpTargets = new Map(addressesOf(/^BRX/).map((address) => [address, addressesOf(/^case/)]));
  const code = assembleMaxwell(lines.map((line) => `${line};\n`).join(""));
  return { format: "code", stage: "compute", driver: "cuda", groupSize: [64, 1, 1], code, jumpTargets };
}

/** A scheduling word comes before each three instructions. */
function addressOf(index: number): number {
  return 8 * (index + Math.floor(index / 3) + 1);
}
