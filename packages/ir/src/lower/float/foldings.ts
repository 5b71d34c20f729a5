// Finds the operands of float ops that a host's compiler might fold into, or from, a denormal.
import { lowMask, possibleBits } from "../../build/known-bits.ts";
import { zeros } from "../../build/slab.ts";
import { Denormals, Mask, Op, Type } from "../../opcodes.ts";
import { type Form, opOf, sourceOf } from "../../ops/form.ts";
import type { Profile } from "../../profile.ts";
import { NONE, type Value } from "../../program/layout.ts";
import type { Program } from "../../program/program.ts";
import { isFloatOp } from "./host-floats.ts";
import { Remedy } from "./remedies.ts";

/** What a compiler might find a value to be, on some path. */
enum Might {
  BeConstant = 1,
  BeNotZero = 2,
  BeDenormal = 4,
  /** So small that a product of two such is denormal: as an f32, and as an f16 in either half of the word. */
  BeTiny = 8,
  BeTinyHalf = 16,
  /** As an f32, small enough to give a tiny f16. */
  NarrowToTiny = 32,
  BeAnything = 63,
}

/** The magnitudes below which a constant is each of those. */
enum Below {
  Denormal = 0x80_0000,
  Tiny = 0x2000_0000,
  TinyHalf = 0x2000,
  NarrowsToTiny = 0x3c00_0000,
}

/** A compiler too follows a value only so many times round a loop. */
const MAX_ROUNDS = 4;

/** Any other f32 op does not mind denormals, is emulated, or runs under a declared mode that binds the compiler. */
export function mindsFolding(form: Form, profile: Profile): boolean {
  if (profile.foldsDenormals !== true || profile.loose || !isFloatOp(form)) return false;
  if (sourceOf(form) === Type.F16) return profile.float16 && opOf(form) !== Op.FNeg;
  if (sourceOf(form) !== Type.F32 || profile.denormals.f32 !== "flush") return false;
  if (opOf(form) === Op.FConvert) return profile.conversionDenormals !== "unknown";
  return (form & Mask.Denormals) === Denormals.Flush;
}

export class Foldings {
  anyRisky = false;
  /** By value: the set of `Might`s, and the bits that are not sure to vary with something that no compiler knows. */
  private readonly mights: Int32Array;
  private readonly bound: Int32Array;

  constructor(
    private readonly program: Program,
    private readonly profile: Profile,
  ) {
    this.mights = zeros(program.end);
    this.bound = zeros(program.end);
    this.mights[NONE] = Might.BeConstant;
    for (let constant = 1 as Value; constant < program.start; constant++) {
      this.mights[constant] = mightsOf(program.word(constant));
    }
    for (let round = 0, start = program.start; start < program.end && round < MAX_ROUNDS; round++)
      start = this.scan(start);
  }

  /** Which operands of an instruction to hide. */
  remedyFor(value: Value): Remedy {
    const { program } = this;
    if (!mindsFolding(program.form(value), this.profile)) return Remedy.None;
    return (
      (this.isRisky(value, program.a(value)) ? Remedy.HideFirst : Remedy.None) |
      (this.isRisky(value, program.b(value)) ? Remedy.HideSecond : Remedy.None) |
      (this.isRisky(value, program.c(value)) ? Remedy.HideThird : Remedy.None)
    );
  }

  /** An f16 is at risk by itself. An f32 is if the whole op folds, as a `Mad0` does for one zero factor. */
  private isRisky(reader: Value, operand: Value): boolean {
    const { program } = this;
    const type = sourceOf(program.form(reader));
    const op = program.op(reader);
    const own = this.mights[operand];
    if (type === Type.F32 && op === Op.Mad0 && own & Might.BeDenormal) return true;
    if (operand < program.start) return false;
    if (type === Type.F16) return (own & Might.BeTinyHalf) !== 0;
    return (this.ofOperands(reader) & (op === Op.FCompare ? Might.BeDenormal : Might.BeTiny)) !== 0;
  }

  /** Gives the first loop that brings round something new, or else the end. */
  private scan(start: Value): Value {
    const { program, mights } = this;
    let stale = program.end;
    for (let value = start; value < program.end; value++) {
      const op = program.op(value);
      if (op >= Op.FAdd) {
        if (op <= Op.Cos) mights[value] |= this.ofFloatOp(value, op);
      } else if (op >= Op.And) this.followBits(value, op);
      else if (op === Op.Select) {
        this.merge(value, program.b(value));
        this.merge(value, program.c(value));
      } else if (op === Op.Phi) {
        for (let edge = 0; edge < program.listLength(value); edge++) this.merge(value, program.listed(value, edge));
      } else if (op === Op.EndLoop) {
        const loop = program.nextMarker(value);
        if (loop < stale && this.bringsNews(loop)) stale = loop;
      }
    }
    return stale as Value;
  }

  private bringsNews(loop: Value): boolean {
    const { program, mights, bound } = this;
    for (let phi = (loop + 1) as Value, end = program.endOfPhis(loop); phi < end; phi++) {
      const next = program.listed(phi, 1);
      if ((mights[next] & ~mights[phi]) | (bound[next] & ~bound[phi])) return true;
    }
    return false;
  }

  private merge(choice: Value, operand: Value): void {
    this.mights[choice] |= this.mights[operand];
    this.bound[choice] |= this.bound[operand];
  }

  /** What any operand might be, if all might be constant. */
  private ofOperands(value: Value): number {
    const { program, mights } = this;
    const x = mights[program.a(value)];
    const y = mights[program.b(value)];
    const z = mights[program.c(value)];
    return x & y & z & Might.BeConstant ? x | y | z : 0;
  }

  private ofFloatOp(value: Value, op: Op): number {
    const { program } = this;
    const operands = this.ofOperands(value);
    const isHalf = sourceOf(program.form(value)) === Type.F16;
    if (operands === 0 && !isHalf && op !== Op.Mad0) return 0;
    if (this.remedyFor(value) !== Remedy.None) {
      this.anyRisky = true;
      return 0;
    }
    if (operands === 0) return 0;
    if (op === Op.FloatToInt) return Might.BeAnything;
    const ordinary = Might.BeConstant | Might.BeNotZero;
    if (op === Op.IntToFloat) return ordinary;
    if (program.type(value) !== Type.F16) return ordinary | (operands & ~Might.BeTinyHalf);
    return operands & (isHalf ? Might.BeTinyHalf : Might.NarrowToTiny) ? Might.BeAnything : ordinary;
  }

  /** Algebra may find a constant, or a choice of two, unless two bits or more are sure to vary. */
  private followBits(value: Value, op: Op): void {
    const { program, mights } = this;
    const y = program.b(value);
    const varying = varyingBits(program, value, ~this.bound[program.a(value)], ~this.bound[y]);
    const operands = mights[program.a(value)] | (y < program.start || op === Op.SwapBytes ? 0 : mights[y]);
    const keepsZero = op === Op.And || op >= Op.Shl || y >= program.start;
    const staysPlain = operands === 0 || (operands === Might.BeConstant && keepsZero);
    this.bound[value] = ~varying;
    mights[value] = staysPlain && (varying & (varying - 1)) !== 0 ? operands : Might.BeAnything;
    const setsExponent = op === Op.Or && y < program.start && (program.word(y) & 0x7fff_ffff) >= Below.Tiny;
    if (setsExponent) mights[value] &= ~(Might.BeTiny | Might.BeDenormal);
  }
}

/** The bits of an integer op's result that are sure to vary, given those of its operands. */
function varyingBits(program: Program, value: Value, first: number, second: number): number {
  const op = program.op(value);
  const y = program.b(value);
  if (op === Op.SwapBytes) return first === -1 ? first : 0;
  if (y >= program.start) {
    const joins = op === Op.Or || op === Op.IAdd;
    return joins && (possibleBits(program, program.a(value)) & possibleBits(program, y)) === 0 ? first | second : 0;
  }
  const constant = program.word(y);
  switch (op) {
    case Op.IAdd:
    case Op.Xor:
    case Op.Not:
      return program.type(value) === Type.I32 ? first : 0;
    case Op.And:
      return first & constant;
    case Op.Or:
      return first & ~constant;
    case Op.Shl:
      return first << constant;
    case Op.Shr:
      return (first >>> constant) | 0;
    case Op.BitExtract:
      return program.isConstant(program.c(value)) ? (first >>> constant) & lowMask(program.word(program.c(value))) : 0;
    case Op.IMin:
      return constant === 0xffff && program.type(program.a(value)) === Type.F16 ? constant : 0;
    default:
      return 0;
  }
}

function mightsOf(word: number): number {
  const single = word & 0x7fff_ffff;
  const hasTinyHalf = isTinyHalf(word & 0xffff) || isTinyHalf(word >>> 16);
  return (
    Might.BeConstant |
    (word === 0 ? 0 : Might.BeNotZero) |
    (isBelow(single, Below.Denormal) ? Might.BeDenormal : 0) |
    (isBelow(single, Below.Tiny) ? Might.BeTiny : 0) |
    (hasTinyHalf ? Might.BeTinyHalf : 0) |
    (isBelow(single, Below.NarrowsToTiny) ? Might.NarrowToTiny : 0)
  );
}

function isBelow(magnitude: number, limit: number): boolean {
  return magnitude > 0 && magnitude < limit;
}

/** That takes in -0, of which NVIDIA's Vulkan driver may keep the sign in an absolute value. */
function isTinyHalf(half: number): boolean {
  return half !== 0 && (half & 0x7fff) < Below.TinyHalf;
}
