import { type Definition, define, dwordsType, type Row, rows } from "../definition.ts";
import { Encoding } from "../fields.ts";
import { BranchIf, Condition, Data, Opcode, Trait } from "../opcode.ts";

/** By `Logic`. */
const LOGIC = ["and", "or", "xor", "andn2", "orn2", "nand", "nor", "xnor"];

const COMPARISONS = [
  ["eq", Condition.Eq],
  ["lg", Condition.Ne],
  ["gt", Condition.Gt],
  ["ge", Condition.Ge],
  ["lt", Condition.Lt],
  ["le", Condition.Le],
] as const;

const comparisons = (first: number, stem: string, traits: Trait): Row[] =>
  COMPARISONS.map(([name, variant], index) => [
    Opcode.SCmp,
    `${first + index}:${stem}_${name}_i32 ${first + index + 6}:${stem}_${name}_u32`,
    { types: "- s s", variant, traits },
  ]);

export const sop2 = (): Definition[] =>
  rows(Encoding.Sop2, "s_", "d s s", [
    [Opcode.SAdd, "0:add_u32 2:add_i32"],
    [Opcode.SSub, "1:sub_u32 3:sub_i32"],
    [Opcode.SAddc, "4:addc_u32"],
    [Opcode.SSubb, "5:subb_u32"],
    [Opcode.SMin, "6:min_i32 min_u32"],
    [Opcode.SMax, "8:max_i32 max_u32"],
    [Opcode.SCselect, "10:cselect_b32 cselect_b64"],
    ...LOGIC.map((name, variant): Row => [Opcode.SLogic, `${14 + 2 * variant}:${name}_b32 ${name}_b64`, { variant }]),
    [Opcode.SLshl, "30:lshl_b32 lshl_b64", { types: "d s u32" }],
    [Opcode.SShr, "32:lshr_b32 lshr_b64 ashr_i32 ashr_i64", { types: "d s u32" }],
    [Opcode.SBfm, "36:bfm_b32 bfm_b64", { types: "d u32 u32" }],
    [Opcode.SMul, "38:mul_i32"],
    [Opcode.SBfe, "39:bfe_u32 bfe_i32 bfe_u64 bfe_i64", { types: "d s u32" }],
    [Opcode.SFork, "43:cbranch_g_fork", { types: "- b64 b64" }],
    [Opcode.SAbsdiff, "44:absdiff_i32"],
  ]);

export function sopk(): Definition[] {
  const traits = Trait.ShortConstant;
  return rows(Encoding.Sopk, "s_", "d s", [
    [Opcode.SMov, "0:movk_i32", { traits }],
    [Opcode.SCmov, "2:cmovk_i32", { traits }],
    ...comparisons(3, "cmpk", traits),
    [Opcode.SAdd, "15:addk_i32", { types: "d s s", traits }],
    [Opcode.SMul, "16:mulk_i32", { types: "d s s", traits }],
    [Opcode.SForkImmediate, "17:cbranch_i_fork", { types: "- b64" }],
    [Opcode.SGetreg, "18:getreg_b32 20:getreg_regrd_b32", { types: "d" }],
    [Opcode.SSetreg, "19:setreg_b32", { types: "- s" }],
    [Opcode.SSetreg, "21:setreg_imm32_b32", { types: "- s", traits: Trait.LiteralAddend }],
  ]);
}

export const sop1 = (): Definition[] =>
  rows(Encoding.Sop1, "s_", "d s", [
    [Opcode.SMov, "3:mov_b32 mov_b64 51:mov_regrd_b32"],
    [Opcode.SCmov, "5:cmov_b32 cmov_b64"],
    [Opcode.SNot, "7:not_b32 not_b64"],
    [Opcode.SWqm, "9:wqm_b32 wqm_b64"],
    [Opcode.SBrev, "11:brev_b32 brev_b64"],
    [Opcode.SBcnt, "13:bcnt0_i32_b32 bcnt0_i32_b64"],
    [Opcode.SBcnt, "15:bcnt1_i32_b32 bcnt1_i32_b64", { variant: 1 }],
    [Opcode.SFf, "17:ff0_i32_b32 ff0_i32_b64"],
    [Opcode.SFf, "19:ff1_i32_b32 ff1_i32_b64", { variant: 1 }],
    [Opcode.SFlbit, "21:flbit_i32_b32 flbit_i32_b64 flbit_i32 flbit_i32_i64"],
    [Opcode.SSext, "25:sext_i32_i8 sext_i32_i16"],
    [Opcode.SBitset, "27:bitset0_b32 bitset0_b64", { types: "d u32" }],
    [Opcode.SBitset, "29:bitset1_b32 bitset1_b64", { types: "d u32", variant: 1 }],
    [Opcode.SGetpc, "31:getpc_b64", { types: "d" }],
    [Opcode.SSetpc, "32:setpc_b64", { types: "- s" }],
    [Opcode.SSwappc, "33:swappc_b64"],
    [Opcode.Debug, "34:rfe_b64", { types: "- s" }],
    ...LOGIC.map(
      (name, variant): Row => [
        Opcode.SSaveexec,
        `${36 + variant}:${name}_saveexec_b64`,
        { variant, traits: Trait.WritesExec },
      ],
    ),
    [Opcode.SQuadmask, "44:quadmask_b32 quadmask_b64"],
    [Opcode.SMovrels, "46:movrels_b32 movrels_b64"],
    [Opcode.SMovreld, "48:movreld_b32 movreld_b64"],
    [Opcode.SJoin, "50:cbranch_join", { types: "- s" }],
    [Opcode.SAbs, "52:abs_i32"],
    [Opcode.Debug, "53:mov_fed_b32"],
  ]);

export const sopc = (): Definition[] =>
  rows(Encoding.Sopc, "s_", "- s u32", [
    ...comparisons(0, "cmp", Trait.None),
    [Opcode.SBitcmp, "12:bitcmp0_b32 14:bitcmp0_b64"],
    [Opcode.SBitcmp, "13:bitcmp1_b32 15:bitcmp1_b64", { variant: 1 }],
    [Opcode.SSetvskip, "16:setvskip"],
  ]);

export function sopp(): Definition[] {
  const traits = Trait.ShortConstant;
  return rows(Encoding.Sopp, "s_", "", [
    [Opcode.Nop, "0:nop 12:waitcnt 14:sleep setprio 20:incperflevel decperflevel", { traits }],
    [Opcode.Nop, "19:icache_inv 22:ttracedata"],
    [Opcode.SEndpgm, "1:endpgm"],
    [Opcode.SBranch, "2:branch"],
    ...["scc0", "scc1", "vccz", "vccnz", "execz", "execnz"].map(
      (name, index): Row => [Opcode.SBranch, `${4 + index}:cbranch_${name}`, { variant: BranchIf.Scc0 + index }],
    ),
    [
      Opcode.SBranch,
      "23:cbranch_cdbgsys cbranch_cdbguser cbranch_cdbgsys_or_user cbranch_cdbgsys_and_user",
      { variant: BranchIf.Debugged },
    ],
    [Opcode.SBarrier, "10:barrier"],
    [Opcode.SSetkill, "11:setkill", { traits }],
    [Opcode.SSendmsg, "16:sendmsg", { traits }],
    [Opcode.Debug, "13:sethalt 17:sendmsghalt trap", { traits }],
  ]);
}

export const smrd = (): Definition[] => [
  ...[1, 2, 4, 8, 16].flatMap((count, index) => {
    const name = count > 1 ? `load_dwordx${count}` : "load_dword";
    const details = { dst: dwordsType(count), src1: Data.U32, element: Data.B32, count };
    return [
      define(Encoding.Smrd, index, `s_${name}`, Opcode.SLoad, { ...details, src0: Data.B64 }),
      define(Encoding.Smrd, 8 + index, `s_buffer_${name}`, Opcode.SBufferLoad, { ...details, src0: Data.B128 }),
    ];
  }),
  ...rows(Encoding.Smrd, "s_", "", [
    [Opcode.Nop, "29:dcache_inv_vol 31:dcache_inv"],
    [Opcode.SMemtime, "30:memtime", { types: "b64" }],
  ]),
];
