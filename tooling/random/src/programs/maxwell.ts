// Random instructions work on R0 to R7 and P0 to P2. R16 and R17 point at the thread's memory, R18 holds its fuel and
// R19 its place in shared memory. R20 to R23 and P6 last for one piece.
import { ShaderError } from "@shaderlift/ir";
import { base64, pick, type Random } from "@shaderlift/testing";
import { assembleMaxwell, disassembleMaxwell, liftMaxwell } from "../../../../packages/maxwell/src/index.ts";
import { Mnemonic } from "../../../../packages/maxwell/src/isa/index.ts";
import { ENCODINGS } from "../../../../packages/maxwell/src/isa/table/index.ts";
import { randomCode, seededBits } from "../../../../packages/maxwell/test/random-code.ts";
import { edgeBytes } from "../edges.ts";
import { type Generator, guestSamples, MEMORY_ADDRESS, WORDS_EACH } from "./generator.ts";
import { type Dialect, tangle } from "./tangle.ts";

const ARITHMETIC =
  /^(?!IDE|IPA|ISBERD|DEPBAR|FSWZADD)([DFHIV]|BF|CSET|LEA|LOP|MOV|MUFU|P2R|POPC|PRMT|PSET|R2P|RRO|SEL|SH[LRF]$|XMAD)/;
const COMPUTING = ENCODINGS.filter(({ mnemonic }) => ARITHMETIC.test(Mnemonic[mnemonic]));
const BATCHES_OF_AN_ENCODING = 64;
const CONSTANT_WORDS = 32;

const batches = new Map<number, string[]>();

function isTranslated(text: string): boolean {
  try {
    liftMaxwell({ format: "code", stage: "compute", code: assembleMaxwell(`${text}; EXIT;`) });
    return true;
  } catch (error) {
    if (error instanceof ShaderError) return false;
    throw error;
  }
}

/** A few instructions of one encoding, with random modes and no guard. */
function batch(index: number): string[] {
  const encoding = COMPUTING[index % COMPUTING.length];
  return disassembleMaxwell(randomCode(Array(6).fill(encoding), seededBits(index)))
    .lines.map(({ text }) => text.replace(/^\{ | \}$|;|\.reuse/g, "").replace(/^@\S+ /, ""))
    .map((text) => text.replace(/c\[\w+\] ?\[-?(\w+)\]/, (_, at) => `c[0x2][${Number(at) % (4 * CONSTANT_WORDS)}]`))
    .filter((text) => text.startsWith(Mnemonic[encoding.mnemonic].split("_")[0]) && isTranslated(text));
}

const register = (random: Random, alignment = 1): string => `R${alignment * random(8 / alignment)}`;
const guard = (random: Random): string => `@${pick(random, ["", "!"])}P${random(3)}`;

function arithmetic(random: Random): string {
  const index = random(COMPUTING.length * BATCHES_OF_AN_ENCODING);
  const texts = batches.get(index) ?? batch(index);
  batches.set(index, texts);
  if (texts.length === 0) return arithmetic(random);
  // Most of the many RZ go, and a pair of registers keeps its alignment.
  const text = pick(random, texts);
  const alignment = /^D|64/.test(text) ? 2 : 1;
  const renamed = text
    .replace(/(?<![.\w])R(\d+|Z)\b/g, (name) => (name === "RZ" && random(4) === 0 ? name : register(random, alignment)))
    .replace(/\bP\d\b/g, () => `P${random(3)}`);
  // These add to their own destination.
  return /^(FFMA|HFMA2_|IMAD)32I/.test(text) ? renamed.replace(/( (R\w+).*, -?)R\w+/, "$1$2") : renamed;
}

const SIZES = { ".U8": 1, ".S8": 1, ".U16": 2, ".S16": 2, "": 4, ".64": 8, ".128": 16 };
const ATOMICS = ["ADD", "MIN", "MAX", "MIN.S32", "MAX.S32", "INC", "DEC", "AND", "OR", "XOR", "EXCH"];
const WIDE_ATOMICS = ["ADD.U64", "MIN.S64", "MAX.U64", "XOR.U64", "EXCH.U64"];

/** An access to the thread's own 16 bytes of some memory, at an offset that it computes. */
function memory(random: Random): string {
  const [suffix, bytes] = pick(random, Object.entries(SIZES));
  const offset = (size: number): string => `LOP32I.AND R20, ${register(random)}, ${16 - size};`;
  const global = (size: number): string => `${offset(size)} IADD R20.CC, R20, R16; IADD.X R21, RZ, R17;`;
  const shared = (size: number): string => `${offset(size)} IADD R20, R20, R19;`;
  const data = register(random, Math.ceil(bytes / 4));
  const [old, value] = [register(random, 2), register(random, 2)];
  return pick(random, [
    `${global(bytes)} LDG.E${suffix} ${data}, [R20+0x20]`,
    `${global(bytes)} STG.E${suffix} [R20+0x20], ${data}`,
    `${shared(bytes)} STS${suffix} [R20], ${data}; ${shared(4)} LDS ${register(random)}, [R20]`,
    `${shared(bytes)} LDS${suffix} ${data}, [R20]`,
    `${offset(bytes)} STL${suffix} [R20], ${data}; ${offset(4)} LDL ${register(random)}, [R20]`,
    `${offset(bytes)} LDL${suffix} ${data}, [R20]`,
    `LOP32I.AND R20, ${value}, 0xf8; LDC${bytes < 16 ? suffix : ""} ${old}, c[0x2][R20]`,
    `${global(4)} ATOM.E.${pick(random, ATOMICS)} ${old}, [R20+0x20], ${value}`,
    `${shared(4)} ATOMS.${pick(random, ATOMICS)} ${old}, [R20], ${value}`,
    // No NaN may come of a float sum, since memory would show its bits.
    `LOP32I.AND R22, ${old}, 0xbfffffff; LOP32I.AND R23, ${value}, 0xbfffffff; STG.E [R16+0x20], R22;
      ATOM.E.ADD.F32.FTZ.RN ${old}, [R16+0x20], R23`,
    `${global(8)} ATOM.E.${pick(random, WIDE_ATOMICS)} ${old}, [R20+0x20], ${value}`,
  ]);
}

/** A shuffle whose result counts only if the other lane is active. */
function shuffle(random: Random): string {
  const [to, by] = [register(random), random(6)];
  return `S2R R20, SR_LANEID; VOTE.ANY R21, PT, PT; LOP.XOR R20, R20, ${by}; SHR.U32 R21, R21, R20;
    LOP.AND.NZ P6, RZ, R21, 0x1; SHFL.BFLY PT, R22, ${register(random)}, ${by}, 0x1f; SEL ${to}, R22, ${to}, P6`;
}

const SPEND_FUEL = "IADD32I R18, R18, -0x1;";

const DIALECT: Dialect = {
  statement(random) {
    const kind = random(16);
    if (kind === 0) return `${shuffle(random)};`;
    if (kind < 3) return `${memory(random)};`;
    return `${random(4) ? "" : `${guard(random)} `}${arithmetic(random)};`;
  },
  label: (name) => `${name}:`,
  jump(random, target, isBackward) {
    if (isBackward) return `${SPEND_FUEL} ISETP.GT.AND P6, PT, R18, RZ, ${guard(random).slice(1)}; @P6 BRA ${target};`;
    const flags = pick(random, ["", "", "", "CC.LT, ", "CC.NE, ", "CC.GEU, "]);
    return `${random(8) ? guard(random) : ""} BRA ${flags}${random(12) ? target : "finish"};`;
  },
  construct(random, name, body) {
    const [end, other] = [`${name}_end`, `${name}_other`];
    const test = `${SPEND_FUEL} ISETP.LE.AND P6, PT, R18, RZ, PT; @P6 BRK;`;
    const leave = (instruction: string): string => `${guard(random)} ${instruction};`;
    switch (random(5)) {
      case 0:
        return [`SSY ${end};`, leave(`BRA ${other}`), ...body(), `SYNC; ${other}:`, ...body(), `SYNC; ${end}:`];
      case 1:
        return [`SSY ${end};`, leave("SYNC"), ...body(leave("SYNC"), leave(`BRA ${end}`)), `SYNC; ${end}:`];
      case 2:
        return [`PBK ${end}; ${other}: ${test}`, ...body(leave("BRK")), `BRA ${other}; ${end}:`];
      case 3:
        return [`PBK ${end}; ${other}: PCNT ${other}; ${test}`, ...body(leave("BRK"), leave("CONT")), `CONT; ${end}:`];
      default:
        return [`CAL ${other};`, `CAL ${other};`, `BRA ${end}; ${other}:`, ...body(leave("RET")), `RET; ${end}:`];
    }
  },
};

function source(pieces: readonly string[]): string {
  const body = pieces.join("\n");
  const shared = /\b(LD|ST|ATOM)S\b/.test(body) ? "SHL R19, R19, 0x4; STS.128 [R19], R4;" : "";
  return `S2R R19, SR_TID.X; ISCADD R16.CC, R19, c[0x0][0x140], 0x6; IADD.X R17, RZ, c[0x0][0x144];
LDG.E.128 R0, [R16]; LDG.E.128 R4, [R16+0x10]; LDG.E R18, [R16+0x30];
R2P PR, R18.B1, 0x7; R2P CC, R18.B2, 0xf; LOP32I.AND R18, R18, 0x7; ${shared} ${/\b(LD|ST)L\b/.test(body) ? "STL.128 [RZ], R0;" : ""}
${body}
finish: STG.E.128 [R16], R0; STG.E.128 [R16+0x10], R4;
P2R R20, PR, RZ, 0x7; P2R.B1 R20, CC, R20, 0xf; STG.E [R16+0x30], R20; EXIT;
`;
}

function launch(random: Random, invocations: number): object {
  const driverBank = new Uint32Array(0x54);
  driverBank.set([MEMORY_ADDRESS, 0, 4 * WORDS_EACH * invocations], 0x50);
  const constantBuffers = { 0: base64(driverBank), 2: base64(edgeBytes(random, CONSTANT_WORDS)) };
  // Under the one driver the pointer is a storage buffer's, and under the other it goes through the page table.
  const driver = random(8) ? "deko3d" : "cuda";
  return {
    isa: "maxwell",
    shaders: { compute: { file: "code", driver, constantBuffers, localBytes: 16 } },
    dispatch: { groups: [1, 1, 1], groupSize: [invocations, 1, 1], sharedBytes: 16 * invocations },
  };
}

export const maxwell: Generator = {
  pieces: (random) => tangle(random, DIALECT),
  ...guestSamples({ assemble: assembleMaxwell, source, launch }),
};
