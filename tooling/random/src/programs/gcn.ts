// Random instructions work on v0 to v7 and s16 to s23, and keep lane masks in VCC and s24 to s27. v8 is the thread's
// place in memory and v9 its fuel, s12 is the wave's fuel, and constructs save EXEC from s32 on.
import { ShaderError } from "@shaderlift/ir";
import { pick, type Random, seeded } from "@shaderlift/testing";
import { assembleGcn, liftGcn, readGcn } from "../../../../packages/gcn/src/index.ts";
import { Encoding } from "../../../../packages/gcn/src/isa/fields.ts";
import { allDefinitions } from "../../../../packages/gcn/src/isa/table/index.ts";
import { formsOf } from "../../../../packages/gcn/src/isa/text/statement.ts";
import { randomInstructions } from "../../../../packages/gcn/test/random-code.ts";
import { edgeWord } from "../edges.ts";
import { type Generator, guestSamples, MEMORY_ADDRESS, WORDS_EACH } from "./generator.ts";
import { type Dialect, tangle } from "./tangle.ts";

const WAVE_SIZE = 64;
/** Marks a piece that could tell what the absent lanes of a partly filled wave hold. */
const WHOLE_WAVE = " ; only in whole waves";
const NOT_COMPUTING = /pc_b64|reg|rel|fork|join|rfe|vskip|saveexec|cmps?x|interp|nop|clrexcp|_fed_/;
const COMPUTING = [...allDefinitions()].filter(
  ({ mnemonic, encoding }) =>
    /^[sv]_/.test(mnemonic) &&
    encoding !== Encoding.Sopp &&
    encoding !== Encoding.Smrd &&
    !NOT_COMPUTING.test(mnemonic),
);
/** Comparisons are a third of the table. */
const [COMPARING, OTHERS] = [true, false].map((wanted) =>
  COMPUTING.filter(({ encoding }) => (encoding === Encoding.Vopc) === wanted),
);
const BATCHES_OF_A_MNEMONIC = 8;

const batches = new Map<string, string[]>();

function isTranslated(text: string): boolean {
  try {
    liftGcn(readGcn(assembleGcn(`${text}\ns_endpgm`), { stage: "compute" })[0]);
    return true;
  } catch (error) {
    if (error instanceof ShaderError) return false;
    throw error;
  }
}

/** A vector instruction's pairs are masks, and all other scalars are numbers. */
function withOwnScalars(text: string): string {
  const pairs = text.startsWith("v_") ? { first: 24, count: 2 } : { first: 16, count: 4 };
  return text
    .replace(/\b(?:s|ttmp)(\d+)\b/g, (_, number: string) => `s${16 + (Number(number) % 8)}`)
    .replace(/\b(?:s|ttmp)\[(\d+):\d+\]/g, (_, number: string) => {
      const first = pairs.first + 2 * ((Number(number) >> 1) % pairs.count);
      return `s[${first}:${first + 1}]`;
    });
}

function arithmetic(random: Random): string {
  const definition = pick(random, random(6) ? OTHERS : COMPARING);
  const seed = random(BATCHES_OF_A_MNEMONIC);
  const key = `${definition.mnemonic} ${seed}`;
  const forms = formsOf(definition);
  const texts =
    batches.get(key) ??
    [...randomInstructions(definition, forms[seed % forms.length], seeded(seed + 64 * definition.number), 8)]
      .map(({ text }) => withOwnScalars(text))
      .filter((text) => !/^\S+ (v\S+ )?exec|\b(m0|t[bm]a|flat_|xnack|\w*lds_)/.test(text) && isTranslated(text));
  batches.set(key, texts);
  if (texts.length === 0) return arithmetic(random);
  const text = pick(random, texts)
    .replace(/\bv\d+\b/g, () => vector(random))
    .replace(/\bv\[(\d+):(\d+)\]/g, (_, first: string, last: string) =>
      vector(random, Number(last) - Number(first) + 1),
    );
  return /^(s_\S+ vcc|v_read|v_write)/.test(text) ? text + WHOLE_WAVE : text;
}

function vector(random: Random, count = 1): string {
  const first = random(9 - count);
  return count === 1 ? `v${first}` : `v[${first}:${first + count - 1}]`;
}

const mask = (random: Random): string => pick(random, ["vcc", "s[24:25]", "s[26:27]"]);

function comparison(random: Random, to: string, stem = "cmp"): string {
  return `v_${stem}_${pick(random, ["lt_i32", "gt_u32", "ne_u32", "nlt_f32"])} ${to}, ${vector(random)}, ${vector(random)}`;
}

function lanes(random: Random): string {
  const any = (): string => pick(random, [mask(random), mask(random), "exec"]);
  const pair = pick(random, ["s[16:17]", "s[20:21]"]);
  const operation = pick(random, ["orn2", "nand", "nor", "xnor", "and", "xor"]);
  return pick(random, [
    comparison(random, mask(random)),
    `s_${pick(random, ["and", "or", "xor", "andn2", "cselect"])}_b64 ${mask(random)}, ${any()}, ${any()}`,
    `s_${operation}_b64 ${mask(random)}, ${any()}, ${pick(random, [any(), pair, "-1"])}${WHOLE_WAVE}`,
    `s_${pick(random, ["not", "wqm", "mov"])}_b64 ${mask(random)}, ${pick(random, [any(), pair])}${WHOLE_WAVE}`,
    `s_${pick(random, ["bcnt1", "ff1"])}_i32_b64 s${16 + random(8)}, ${any()}`,
    `s_mov_b64 ${pair}, ${any()}`,
    `v_cndmask_b32 ${vector(random)}, ${vector(random)}, ${vector(random)}, ${mask(random)}`,
    `v_readfirstlane_b32 s${16 + random(8)}, ${vector(random)}`,
    `ds_swizzle_b32 ${vector(random)}, ${vector(random)} offset:${random(0x8100)}${WHOLE_WAVE}`,
  ]);
}

/** An access to the thread's own 16 bytes of the buffer or of LDS, at an offset that it computes. */
function memory(random: Random): string {
  const place = (bytes: number): string => `v_and_b32 v10, ${16 - bytes}, ${vector(random)}\nv_or_b32 v10, v10, v8\n`;
  const buffer = (name: string, bytes: number, flags = ""): string =>
    `${place(bytes)}buffer_${name} ${vector(random, Math.ceil(bytes / 4))}, v10, s[0:3], 0 offen offset:32${flags}`;
  const [load, store, narrow, bytes] = pick(random, [
    ["ubyte", "byte", "i8", 1],
    ["sshort", "short", "u16", 2],
    ["dword", "dword", "b32", 4],
    ["dwordx2", "dwordx2", "b64", 8],
  ] as const);
  const data = (): string => vector(random, Math.ceil(bytes / 4));
  const atomic = pick(random, ["add", "sub", "smin", "umax", "and", "xor", "inc", "dec", "swap"]);
  const shared = pick(random, ["add_rtn_u", "rsub_rtn_u", "min_rtn_i", "inc_rtn_u", "or_rtn_b", "wrxchg_rtn_b"]);
  return pick(random, [
    buffer(`load_${load}`, bytes),
    buffer(`store_${store}`, bytes),
    bytes === 8 ? buffer(`atomic_${atomic}_x2`, 8, " glc") : buffer(`atomic_${atomic}`, 4, " glc"),
    `${place(bytes)}ds_read_${narrow} ${data()}, v10`,
    `${place(bytes)}ds_write_b${8 * bytes} v10, ${data()}\n${place(4)}ds_read_b32 ${vector(random)}, v10`,
    `${place(Math.max(bytes, 4))}ds_${shared}${bytes === 8 ? 64 : 32} ${data()}, v10, ${data()}`,
  ]);
}

const DIALECT: Dialect = {
  statement: (random) =>
    pick(random, [arithmetic, arithmetic, arithmetic, arithmetic, arithmetic, lanes, lanes, memory])(random),
  label: (name) => `${name}:`,
  jump(random, target, isBackward) {
    if (isBackward) return `s_sub_i32 s12, s12, 1\ns_cmp_gt_i32 s12, 0\ns_cbranch_scc1 ${target}`;
    return `s_cbranch_${pick(random, ["scc0", "scc1", "vccz", "vccnz", "execz", "execnz"])} ${target}`;
  },
  construct(random, name, body) {
    const first = 32 + 2 * (Number(name.slice(1)) % 32);
    const saved = `s[${first}:${first + 1}]`;
    const [other, end] = [`${name}_other`, `${name}_end`];
    const skip = (label: string): string => (random(4) ? `\ns_cbranch_execz ${label}` : "");
    const enter = `${comparison(random, "vcc")}\ns_and_saveexec_b64 ${saved}, vcc`;
    const rejoin = `${end}:\ns_or_b64 exec, exec, ${saved}`;
    switch (random(4)) {
      case 0:
        return [enter + skip(end), ...body(), rejoin];
      case 1:
        return [
          enter + skip(other),
          ...body(),
          `${other}:\ns_andn2_b64 exec, ${saved}, exec${skip(end)}`,
          ...body(),
          rejoin,
        ];
      case 2:
        return [`s_mov_b64 ${saved}, exec\n${comparison(random, "vcc", "cmpx")}${skip(end)}`, ...body(), rejoin];
      default: {
        const leave = `s_andn2_b64 exec, exec, ${mask(random)}\ns_cbranch_execz ${end}`;
        const repeat = `v_add_i32 v9, vcc, -1, v9\nv_cmp_lt_i32 vcc, 0, v9\ns_and_b64 exec, exec, vcc\ns_cbranch_execnz ${other}`;
        return [`s_mov_b64 ${saved}, exec\n${other}:`, ...body(leave), repeat, rejoin];
      }
    }
  },
};

function source(pieces: readonly string[], invocations: number): string {
  const body = pieces.filter((piece) => invocations % WAVE_SIZE === 0 || !piece.endsWith(WHOLE_WAVE)).join("\n");
  const scalars = Array.from({ length: 8 }, (_, at) => `v_mov_b32 v${at}, s${16 + at}`);
  const masks = ["vcc", "s[24:25]", "s[26:27]"].map((one) => `v_addc_u32 v9, s[28:29], v9, v9, ${one}`);
  return `v_lshlrev_b32 v8, 6, v0
s_mov_b64 s[30:31], exec
s_mov_b32 m0, -1
buffer_load_dwordx4 v[0:3], v8, s[0:3], 0 offen
buffer_load_dwordx4 v[4:7], v8, s[0:3], 0 offen offset:16
${["s[16:17], s[4:5]", "s[18:19], s[6:7]", "s[20:21], s[8:9]", "s[22:23], s[10:11]"].map((pair) => `s_mov_b64 ${pair}`).join("\n")}
v_and_b32 v9, 3, v7
s_and_b32 s12, s4, 7
${/ds_(?!swizzle)/.test(body) ? "ds_write2_b64 v8, v[0:1], v[2:3] offset1:1" : ""}
${body}
s_mov_b64 exec, s[30:31]
buffer_store_dwordx4 v[0:3], v8, s[0:3], 0 offen
buffer_store_dwordx4 v[4:7], v8, s[0:3], 0 offen offset:16
${[...scalars, ...masks].join("\n")}
s_cselect_b32 s12, 64, 0
v_xor_b32 v9, s12, v9
${[0, 1, 2, 3].map((at) => `v_xor_b32 v${at}, v${at}, v${at + 4}`).join("\n")}
v_xor_b32 v0, v0, v9
buffer_store_dwordx4 v[0:3], v8, s[0:3], 0 offen offset:48
s_endpgm
`;
}

const USER_WORDS = 12;
/** The last word of a buffer's descriptor: plain words, unswizzled. */
const RAW_BUFFER = 0x2_4fac;

function launch(random: Random, invocations: number): object {
  const bytes = 4 * WORDS_EACH * invocations;
  const numbers = Array.from({ length: USER_WORDS - 4 }, () => edgeWord(random));
  const rounding = random(4) ? 0 : random(16);
  const floatMode = rounding | pick(random, [0xc0, 0xc0, 0xf0, 0]);
  const registers = {
    // 16 VGPRs and 104 SGPRs, the float mode, and the DX10 clamp and IEEE bits.
    COMPUTE_PGM_RSRC1: 3 | (12 << 6) | (floatMode << 12) | (random(2) << 21) | (random(2) << 23),
    COMPUTE_PGM_RSRC2: USER_WORDS << 1,
  };
  return {
    isa: "gcn",
    shaders: { compute: { file: "code", userData: [MEMORY_ADDRESS, 0, bytes, RAW_BUFFER, ...numbers], registers } },
    dispatch: { groups: [1, 1, 1], groupSize: [invocations, 1, 1], sharedBytes: bytes },
  };
}

const samples = guestSamples({
  assemble: assembleGcn,
  source,
  launch,
  resize: (invocations) => (invocations > 8 && invocations < WAVE_SIZE ? WAVE_SIZE : invocations),
});

export const gcn: Generator = { pieces: (random) => tangle(random, DIALECT), ...samples };
