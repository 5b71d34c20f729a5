// The operations and formats. The lifter, the disassembler and the assembler all read them from here.
import { ScalarOp, VectorOp } from "./opcodes.ts";

export interface VectorOperation {
  readonly name: string;
  readonly sources: number;
}

/** What a scalar operation reads from source 3. */
export enum ScalarSources {
  None,
  One,
  Two,
  ConstantAndRegister,
}

export interface ScalarOperation {
  readonly name: string;
  readonly sources: ScalarSources;
}

function byOpcode<Sources>(
  ...groups: [sources: Sources, names: Record<string, number>][]
): ({ name: string; sources: Sources } | undefined)[] {
  const table = Array.from<{ name: string; sources: Sources } | undefined>({ length: 64 });
  for (const [sources, names] of groups) for (const name in names) table[names[name]] = { name, sources };
  return table;
}

export const VECTOR_OPS: readonly (VectorOperation | undefined)[] = byOpcode<number>(
  [1, { frc: VectorOp.Frc, trunc: VectorOp.Trunc, floor: VectorOp.Floor, max4: VectorOp.Max4 }],
  [2, { add: VectorOp.Add, mul: VectorOp.Mul, max: VectorOp.Max, min: VectorOp.Min, maxa: VectorOp.MaxA }],
  [2, { seq: VectorOp.Seq, sgt: VectorOp.Sgt, sge: VectorOp.Sge, sne: VectorOp.Sne }],
  [2, { dp4: VectorOp.Dp4, dp3: VectorOp.Dp3, cube: VectorOp.Cube, dst: VectorOp.Dst }],
  [2, { setp_eq_push: VectorOp.SetpEqPush, setp_ne_push: VectorOp.SetpNePush }],
  [2, { setp_gt_push: VectorOp.SetpGtPush, setp_ge_push: VectorOp.SetpGePush }],
  [2, { kill_eq: VectorOp.KillEq, kill_gt: VectorOp.KillGt, kill_ge: VectorOp.KillGe, kill_ne: VectorOp.KillNe }],
  [3, { mad: VectorOp.Mad, dp2add: VectorOp.Dp2Add }],
  [3, { cndeq: VectorOp.CndEq, cndge: VectorOp.CndGe, cndgt: VectorOp.CndGt }],
);

const { None, One, Two, ConstantAndRegister } = ScalarSources;

export const SCALAR_OPS: readonly (ScalarOperation | undefined)[] = byOpcode<ScalarSources>(
  [None, { retain_prev: ScalarOp.RetainPrev, setp_clr: ScalarOp.SetpClr }],
  [One, { adds_prev: ScalarOp.AddsPrev, muls_prev: ScalarOp.MulsPrev, subs_prev: ScalarOp.SubsPrev }],
  [One, { seqs: ScalarOp.Seqs, sgts: ScalarOp.Sgts, sges: ScalarOp.Sges, snes: ScalarOp.Snes }],
  [One, { frcs: ScalarOp.Frcs, truncs: ScalarOp.Truncs, floors: ScalarOp.Floors, sqrt: ScalarOp.Sqrt }],
  [One, { exp: ScalarOp.Exp, logc: ScalarOp.Logc, log: ScalarOp.Log, sin: ScalarOp.Sin, cos: ScalarOp.Cos }],
  [One, { rcpc: ScalarOp.Rcpc, rcpf: ScalarOp.Rcpf, rcp: ScalarOp.Rcp }],
  [One, { rsqc: ScalarOp.Rsqc, rsqf: ScalarOp.Rsqf, rsq: ScalarOp.Rsq }],
  [One, { setp_eq: ScalarOp.SetpEq, setp_ne: ScalarOp.SetpNe, setp_gt: ScalarOp.SetpGt, setp_ge: ScalarOp.SetpGe }],
  [One, { setp_inv: ScalarOp.SetpInv, setp_pop: ScalarOp.SetpPop, setp_rstr: ScalarOp.SetpRstr }],
  [One, { kills_eq: ScalarOp.KillsEq, kills_gt: ScalarOp.KillsGt, kills_ge: ScalarOp.KillsGe }],
  [One, { kills_ne: ScalarOp.KillsNe, kills_one: ScalarOp.KillsOne }],
  [Two, { adds: ScalarOp.Adds, subs: ScalarOp.Subs, muls: ScalarOp.Muls, muls_prev2: ScalarOp.MulsPrev2 }],
  [Two, { maxs: ScalarOp.Maxs, mins: ScalarOp.Mins, maxas: ScalarOp.MaxAs, maxasf: ScalarOp.MaxAsf }],
  [ConstantAndRegister, { mulsc: ScalarOp.Mulsc, addsc: ScalarOp.Addsc, subsc: ScalarOp.Subsc }],
);

/** How an element of a vertex buffer or of a memory export lies in memory. */
export interface DataFormat {
  /** As listings spell it, less `FMT_`. */
  readonly name: string;
  readonly code: number;
  /** The bits of each channel, from the lowest on. */
  readonly widths: readonly number[];
  readonly isFloat: boolean;
  readonly use: "fetch" | "export" | "both";
}

function format(code: number, name: string, use: DataFormat["use"], ...widths: number[]): DataFormat {
  return { name, code, widths, isFloat: name.endsWith("FLOAT"), use };
}

export const FORMATS: readonly DataFormat[] = [
  format(2, "8", "export", 8),
  format(3, "1_5_5_5", "export", 5, 5, 5, 1),
  format(4, "5_6_5", "export", 5, 6, 5),
  format(5, "6_5_5", "export", 5, 5, 6),
  format(6, "8_8_8_8", "both", 8, 8, 8, 8),
  format(7, "2_10_10_10", "both", 10, 10, 10, 2),
  format(8, "8_A", "export", 8),
  format(9, "8_B", "export", 8),
  format(10, "8_8", "export", 8, 8),
  format(14, "8_8_8_8_A", "export", 8, 8, 8, 8),
  format(15, "4_4_4_4", "export", 4, 4, 4, 4),
  format(16, "10_11_11", "both", 11, 11, 10),
  format(17, "11_11_10", "both", 10, 11, 11),
  format(24, "16", "export", 16),
  format(25, "16_16", "both", 16, 16),
  format(26, "16_16_16_16", "both", 16, 16, 16, 16),
  format(30, "16_FLOAT", "export", 16),
  format(31, "16_16_FLOAT", "both", 16, 16),
  format(32, "16_16_16_16_FLOAT", "both", 16, 16, 16, 16),
  format(33, "32", "fetch", 32),
  format(34, "32_32", "fetch", 32, 32),
  format(35, "32_32_32_32", "fetch", 32, 32, 32, 32),
  format(36, "32_FLOAT", "both", 32),
  format(37, "32_32_FLOAT", "both", 32, 32),
  format(38, "32_32_32_32_FLOAT", "both", 32, 32, 32, 32),
  format(50, "8_8_8_8_AS_16_16_16_16", "export", 8, 8, 8, 8),
  format(54, "2_10_10_10_AS_16_16_16_16", "export", 10, 10, 10, 2),
  format(55, "10_11_11_AS_16_16_16_16", "export", 11, 11, 10),
  format(56, "11_11_10_AS_16_16_16_16", "export", 10, 11, 11),
  format(57, "32_32_32_FLOAT", "fetch", 32, 32, 32),
];

/** By code. */
export const VERTEX_FORMATS = Array.from<DataFormat | undefined>({ length: 64 });
for (const entry of FORMATS) if (entry.use !== "export") VERTEX_FORMATS[entry.code] = entry;
