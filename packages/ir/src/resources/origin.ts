import { ShaderError } from "../errors.ts";
import { Op } from "../opcodes.ts";
import { type Evaluator, joinWords } from "../ops/bits.ts";
import { isWide } from "../ops/form.ts";
import { formName, parseForm } from "../ops/names.ts";
import { evaluatorOf } from "../ops/queries.ts";
import { OPS } from "../ops/table.ts";
import type { Instructions } from "../program/instructions.ts";
import type { Value } from "../program/layout.ts";
import type { BufferResource, GuestState, Origin } from "./types.ts";

/** An origin is a tree, so shared values repeat in it. This bounds its size. */
const MAX_ORIGIN_NODES = 256;

/** Finds how values follow from guest state. */
export class OriginTracer {
  private budget = 0;

  constructor(
    private readonly code: Instructions,
    private readonly buffers: readonly BufferResource[],
  ) {}

  /** Gives `undefined` if the value can differ between invocations, or takes too much to compute. */
  trace(value: Value): Origin | undefined {
    this.budget = MAX_ORIGIN_NODES;
    return this.visit(value);
  }

  private visit(value: Value): Origin | undefined {
    const { code } = this;
    const op = code.op(value);
    if (--this.budget < 0 || isWide(code.type(value))) return undefined;
    if (op === Op.Const) return code.word(value);
    if (op === Op.Copy) return this.visit(code.a(value));
    if (op === Op.LoadConstant) return this.visitLoad(value);
    if (!OPS[op].semantics) return undefined;
    const node: [string, ...Origin[]] = [formName(code.form(value))];
    for (let position = 0; position < OPS[op].operands.length; position++) {
      const operand = this.visit(code.operand(value, position));
      if (operand === undefined) return undefined;
      node.push(operand);
    }
    return node;
  }

  private visitLoad(load: Value): Origin | undefined {
    const offset = this.visit(this.code.a(load));
    if (offset === undefined) return undefined;
    const { source } = this.buffers[this.code.immediate(load)];
    if (source.kind === "state") return ["state", source.block, offset];
    if (source.kind === "data" && typeof offset === "number") return (source.words[offset >>> 2] ?? 0) | 0;
    if (source.kind !== "memory") return undefined;
    this.budget -= sizeOf(source.low) + sizeOf(source.high);
    return this.budget < 0 ? undefined : ["memory", source.low, source.high, offset];
  }
}

function sizeOf(origin: Origin | string): number {
  if (typeof origin !== "object") return 1;
  let size = 0;
  for (const part of origin) size += sizeOf(part);
  return size;
}

const evaluators = new Map<string, Evaluator>();

/** The word that an origin stands for, signed, or `undefined` if `state` lacks something that it needs. */
export function evaluateOrigin(origin: Origin, state: GuestState): number | undefined {
  if (typeof origin === "number") return origin | 0;
  const name = origin[0];
  if (name === "state") {
    const offset = evaluateOrigin(origin[2] as Origin, state);
    const block = state.block(origin[1] as string);
    if (offset === undefined) return undefined;
    const word = block ? wordAt(block, offset >>> 0) : state.blockWord?.(origin[1] as string, offset >>> 0);
    return word === undefined ? undefined : word | 0;
  }
  const a = evaluateOrigin(origin[1] as Origin, state);
  const b = evaluateOrigin((origin[2] ?? 0) as Origin, state);
  const c = evaluateOrigin((origin[3] ?? 0) as Origin, state);
  if (a === undefined || b === undefined || c === undefined) return undefined;
  if (name === "memory") {
    const word = state.memoryWord?.(joinWords(a, b) + BigInt(c >>> 0));
    return word === undefined ? undefined : word | 0;
  }
  return (evaluators.get(name) ?? evaluatorNamed(name))(a, b, c) as number;
}

function evaluatorNamed(name: string): Evaluator {
  const form = parseForm(name);
  const evaluate = form === undefined ? undefined : evaluatorOf(form);
  if (!evaluate) throw new ShaderError("malformed", `an origin uses the unknown op "${name}"`);
  evaluators.set(name, evaluate);
  return evaluate;
}

/** The little-endian word at a byte offset. Bytes past the end read as zero. */
export function wordAt(bytes: Uint8Array, offset: number): number {
  return bytes[offset] | (bytes[offset + 1] << 8) | (bytes[offset + 2] << 16) | (bytes[offset + 3] << 24);
}
