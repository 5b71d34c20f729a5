// Some registers start with values that no host has, such as barycentrics and ring offsets. Each is a token: an input
// from a slot that no built-in takes. Instructions that know a token use it up; any other use refuses the shader.
import { type Builder, NONE, OPS, type Program, Rewriter, ShaderError, type Value } from "@shaderlift/ir";
import { type Instructions, readTrace } from "@shaderlift/ir/frontend";
import { Op, Slot } from "@shaderlift/ir/opcodes";

export enum Token {
  None = -1,
  /** Each at the sample, the centre and the centroid. */
  Perspective = 112,
  Linear = Perspective + 3,
  PullModel = Linear + 3,
  Stipple,
  /** Where the wave's outputs go in a ring, and where a vertex's inputs lie in one. */
  OutputRing,
  InputRing,
  OffChip,
  Streamout,
}

const MEANINGS: Readonly<Record<number, string>> = {
  [Token.Stipple]: "the line stipple coordinate",
  [Token.OutputRing]: "its offset in a ring",
  [Token.InputRing]: "a vertex's offset in a ring",
  [Token.OffChip]: "off-chip tessellation memory",
  [Token.Streamout]: "stream-out offsets",
};

const MAX_DEPTH = 6;

const isTokenSlot = (slot: number): boolean => slot >= Token.Perspective && slot < Slot.Generic;

export function tokenOf(b: Instructions, value: Value): Token {
  const slot = b.op(value) === Op.Input ? b.immediate(value) : Token.None;
  return isTokenSlot(slot) ? slot : Token.None;
}

export const isToken = (b: Instructions, value: Value): boolean => tokenOf(b, value) !== Token.None;

/** What a value would be if a token were zero. It is the same value if the token has no part in it. */
export function withoutToken(b: Builder, value: Value, token: Token, depth = MAX_DEPTH): Value {
  if (tokenOf(b, value) === token) return b.zero;
  if (value === NONE || depth === 0 || !OPS[b.op(value)].semantics) return value;
  const operands = [b.a(value), b.b(value), b.c(value)];
  const [x, y, z] = operands.map((operand) => withoutToken(b, operand, token, depth - 1));
  return x === operands[0] && y === operands[1] && z === operands[2] ? value : b.pure(b.form(value), x, y, z);
}

/**
 * Refuses a program that computes with a token. Compilers do leave barycentrics in a register whose value the source
 * does not define on some path, and those become zeros.
 */
export function withoutTokens(program: Program): Program {
  if (!program.uses.inputSlots.some(isTokenSlot)) return program;
  const tokens = new Map<Value, Token>();
  const watched = readTrace(program).events;
  for (let value = program.start; value < program.end; value++) {
    const op = program.op(value);
    if (tokenOf(program, value) !== Token.None) tokens.set(value, tokenOf(program, value));
    const operands = Array.from({ length: program.operandCount(value) }, (_, at) => program.operand(value, at));
    const token = operands.map((operand) => tokens.get(operand)).find((found) => found !== undefined);
    // A debugger may look at a register that holds a token, and sees zero.
    if (token === undefined || watched.has(value)) continue;
    if (token > Token.PullModel || (op !== Op.Phi && op !== Op.Select)) {
      const reason = `it computes with ${MEANINGS[token] ?? "barycentrics"}, which no host gives`;
      throw new ShaderError("unsupported", reason, { address: program.guestAddress(value) });
    }
    if (operands.slice(op === Op.Select ? 1 : 0).every((operand) => tokens.has(operand))) tokens.set(value, token);
  }
  return new TokenRemoval(program).run();
}

class TokenRemoval extends Rewriter {
  protected override visit(value: Value): Value {
    return isToken(this.source, value) ? this.b.zero : this.copy(value);
  }
}
