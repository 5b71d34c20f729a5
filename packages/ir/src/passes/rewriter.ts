import { Builder, type BuilderOptions } from "../build/builder.ts";
import type { Variable } from "../build/variables.ts";
import { Op } from "../opcodes.ts";
import type { Value } from "../program/layout.ts";
import type { Program } from "../program/program.ts";
import { shaderInfo } from "../program/shader.ts";
import { Copier } from "./copier.ts";

/** For a new `Rewriter`. */
export interface RewriterOptions extends Pick<BuilderOptions, "state" | "optimize"> {
  /** Each phi of 64 bits becomes two of a word. */
  readonly splitsPhis?: boolean;
}

/**
 * A pass: copies a program forward through a new builder, so that whatever it changes is optimised again.
 * A subclass overrides `visit`. Buffers and images keep their indices while it runs.
 */
export class Rewriter {
  readonly b: Builder;
  /** Variables of the pass's own that it writes inside the source's loops. */
  protected readonly carried: Variable[];
  private readonly copier: Copier;

  constructor(
    readonly source: Program,
    options?: RewriterOptions,
  ) {
    const b = builderFor(source, options);
    const carried: Variable[] = [];
    this.b = b;
    this.carried = carried;
    this.copier = new Copier(source, b, carried, options?.splitsPhis ? 2 : 1);
  }

  run(): Program {
    const { source, b } = this;
    this.rewrite(source.start, source.end as Value);
    this.atEnd();
    return b.finish();
  }

  /** Visits the instructions from `start` up to `end`. */
  protected rewrite(start: Value, end: Value): void {
    const { copier } = this;
    const { source, b } = copier;
    for (let value = start; value < end; value++) {
      if (source.op(value) === Op.Phi) continue;
      b.address = source.guestAddress(value);
      copier.replace(value, this.visit(value));
    }
  }

  /** From now on, `replacement` stands for a value of the source. */
  protected replace(value: Value, replacement: Value): void {
    this.copier.replace(value, replacement);
  }

  /** Builds what replaces one instruction other than a phi, and gives its value, if it has one. */
  protected visit(value: Value): Value {
    return this.copy(value);
  }

  /** Builds what follows the last instruction. */
  protected atEnd(): void {}

  /** The new value that stands for one of the source. */
  map(value: Value): Value {
    return this.copier.map(value);
  }

  /** The new value of an instruction's operand. */
  operand(value: Value, position: number): Value {
    const { copier } = this;
    return copier.map(copier.source.operand(value, position));
  }

  /** The new operands of an image op, at full length. */
  imageOperands(value: Value): Value[] {
    return this.copier.imageOperands(value);
  }

  /** Builds an instruction as it was. */
  copy(value: Value): Value {
    return this.copier.copy(value);
  }
}

function builderFor({ info, end, uses, dependencies }: Program, options: RewriterOptions | undefined): Builder {
  const b = new Builder(shaderInfo(info), { state: options?.state, optimize: options?.optimize, expected: 2 * end });
  for (const buffer of uses.buffers) b.resources.buffers.push(buffer);
  for (const image of uses.images) b.resources.images.push(image);
  for (const dependency of dependencies) b.resources.dependencies.push(dependency);
  return b;
}
