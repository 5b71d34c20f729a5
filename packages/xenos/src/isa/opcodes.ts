export enum ControlOp {
  Nop,
  Exec,
  ExecEnd,
  BooleanExec,
  BooleanExecEnd,
  PredicatedExec,
  PredicatedExecEnd,
  Loop,
  EndLoop,
  Call,
  Return,
  Jump,
  Alloc,
  CleanBooleanExec,
  CleanBooleanExecEnd,
  FetchesDone,
}

export function isExec(op: ControlOp): boolean {
  return (op >= ControlOp.Exec && op <= ControlOp.PredicatedExecEnd) || isCleanBooleanExec(op);
}

function isCleanBooleanExec(op: ControlOp): boolean {
  return op === ControlOp.CleanBooleanExec || op === ControlOp.CleanBooleanExecEnd;
}

export function endsProgram(op: ControlOp): boolean {
  return isExec(op) && op % 2 === 0;
}

export function hasTarget(op: ControlOp): boolean {
  return op >= ControlOp.Loop && op <= ControlOp.Jump && op !== ControlOp.Return;
}

export enum Alloc {
  None,
  Position,
  /** Interpolators or colours. */
  Results,
  Memory,
}

export enum VectorOp {
  Add,
  Mul,
  Max,
  Min,
  Seq,
  Sgt,
  Sge,
  Sne,
  Frc,
  Trunc,
  Floor,
  Mad,
  CndEq,
  CndGe,
  CndGt,
  Dp4,
  Dp3,
  Dp2Add,
  Cube,
  Max4,
  SetpEqPush,
  SetpNePush,
  SetpGtPush,
  SetpGePush,
  KillEq,
  KillGt,
  KillGe,
  KillNe,
  Dst,
  MaxA,
}

export enum ScalarOp {
  Adds,
  AddsPrev,
  Muls,
  MulsPrev,
  MulsPrev2,
  Maxs,
  Mins,
  Seqs,
  Sgts,
  Sges,
  Snes,
  Frcs,
  Truncs,
  Floors,
  Exp,
  Logc,
  Log,
  Rcpc,
  Rcpf,
  Rcp,
  Rsqc,
  Rsqf,
  Rsq,
  MaxAs,
  MaxAsf,
  Subs,
  SubsPrev,
  SetpEq,
  SetpNe,
  SetpGt,
  SetpGe,
  SetpInv,
  SetpPop,
  SetpClr,
  SetpRstr,
  KillsEq,
  KillsGt,
  KillsGe,
  KillsNe,
  KillsOne,
  Sqrt,
  // Each of these three has two opcodes, since the lowest bit belongs to a register's number.
  Mulsc = 42,
  Addsc = 44,
  Subsc = 46,
  Sin = 48,
  Cos,
  RetainPrev,
}

export function setsPredicate(vector: VectorOp, scalar: ScalarOp): boolean {
  if (vector >= VectorOp.SetpEqPush && vector <= VectorOp.SetpGePush) return true;
  return scalar >= ScalarOp.SetpEq && scalar <= ScalarOp.SetpRstr;
}

export enum FetchOp {
  Vertex,
  Texture,
  BorderFraction = 16,
  ComputedLod,
  Gradients,
  Weights,
  SetLod = 24,
  SetGradientH,
  SetGradientV,
}

/** Of a texture fetch. In a fetch constant, a stack of layers has `Two`. */
export enum Dimension {
  One,
  Two,
  Three,
  Cube,
}

export enum Filter {
  Point,
  Linear,
  BaseMap,
  /** In an instruction: the fetch constant decides. */
  Keep,
}

export const KEEP_ANISOTROPY = 7;

/** Exports below `Address` are interpolators or colours. */
export enum Export {
  Interpolators = 16,
  Colors = 4,
  Address = 32,
  Data = 33,
  DataEnd = 38,
  Depth = 61,
  Position = 62,
  /** Point size, edge flag and vertex kill. */
  Misc = 63,
}

export const REGISTER_COUNT = 64;
export const VERTEX_CONSTANTS = 96;
