// Follows unspecified results through a program, as memory checkers follow uninitialised bytes.
import { Effect, formName, NONE, OPS, ShaderError, sourceOf, typeOf, type Value } from "@shaderlift/ir";
import { FloatFormat } from "@shaderlift/ir/numbers";
import { Mask, Op, Space, Type } from "@shaderlift/ir/opcodes";
import type { Machine } from "./machine.ts";
import type { Step, Wave } from "./wave.ts";

/** Gives the instruction that taints a lane's result, or 0. */
type Rule = (wave: Wave, lane: number) => number;

const BROKEN: Partial<Record<Op, string>> = {
  [Op.Shl]: "a count that is not less than the width",
  [Op.Shr]: "a count that is not less than the width",
  [Op.UDiv]: "a divisor of zero",
  [Op.BitExtract]: "a field that ends past bit 32",
  [Op.FloatToInt]: "a value that does not fit",
  [Op.Shuffle]: "a lane that is not active",
  [Op.QuadShuffle]: "a lane that is not active",
};

/** Refuses a strict run, because of what the instruction that is running did. */
export function violation(wave: Wave, lane: number, what: string): ShaderError {
  const { machine } = wave;
  const value = (wave.position - 1) as Value;
  const reason = `in lane ${lane}, ${describe(machine, value)} ${what}`;
  return new ShaderError("malformed", reason, machine.siteOf(value));
}

function describe({ program }: Machine, value: Value): string {
  return `\`${formName(program.form(value))}\` (%${value})`;
}

/** Hosts need every invocation that has not ended to wait at the same barrier. */
export function checkBarrier(waiting: readonly Wave[]): void {
  for (const wave of waiting) {
    for (let lane = 0; lane < wave.machine.width; lane++) {
      const arrived = wave.position === waiting[0].position && wave.isActive(lane);
      if (!arrived && !wave.hasEnded(lane)) throw violation(wave, lane, "is not reached by the whole workgroup");
    }
  }
}

/** Wraps a step so that it passes taint on, or refuses tainted operands if it has an effect. */
export function strictStep(machine: Machine, value: Value, step: Step): Step {
  const { program, width } = machine;
  const op = program.op(value);
  if (op === Op.Phi || op === Op.Case) return step;
  const { effect } = OPS[op];
  const uses = effect === Effect.Writes || effect === Effect.Marker;
  const rule = ruleFor(machine, value);
  return (wave) => {
    for (let index = 0; index < wave.count && wave.taint; index++) {
      const lane = wave.lanes[index];
      const source = rule(wave, lane) as Value;
      if (!uses) wave.taint[value * width + lane] = source;
      else if (source !== NONE && !wave.helpers[lane]) {
        const cause = `${describe(machine, source)}, which was given ${BROKEN[program.op(source)]}`;
        throw violation(wave, lane, `depends on the unspecified result of ${cause}`);
      }
    }
    step(wave);
  };
}

function ruleFor(machine: Machine, value: Value): Rule {
  const { program, width } = machine;
  const form = program.form(value);
  const operands = Array.from({ length: program.operandCount(value) }, (_, at) => program.operand(value, at));
  const [a, b, c] = operands;
  const taintOf = (wave: Wave, operand: Value, lane: number): number => wave.taint?.[operand * width + lane] ?? 0;
  const word = (wave: Wave, operand: Value, lane: number): number => (wave.read(operand, lane) as number) >>> 0;
  const inherited: Rule = (wave, lane) => operands.reduce((found, from) => found || taintOf(wave, from, lane), 0);
  const must =
    (holds: (wave: Wave, lane: number) => boolean): Rule =>
    (wave, lane) =>
      inherited(wave, lane) || (holds(wave, lane) ? 0 : value);
  const decidedBy =
    (bits: number): Rule =>
    (wave, lane) =>
      operands.some((from) => !taintOf(wave, from, lane) && wave.read(from, lane) === bits) ? 0 : inherited(wave, lane);
  const fromLane = (wave: Wave, lane: number, source: number): number =>
    taintOf(wave, b, lane) || (wave.isActive(source) ? taintOf(wave, a, source) : value);
  const isLocalWord = (form & (Mask.Space | Mask.StoreSize)) === Space.Local;
  const place = (wave: Wave, lane: number): number => lane * machine.localStride + word(wave, a, lane);

  switch (program.op(value)) {
    case Op.Select:
      return (wave, lane) => taintOf(wave, a, lane) || taintOf(wave, wave.read(a, lane) ? b : c, lane);
    case Op.And:
      return decidedBy(0);
    case Op.Or:
      return decidedBy(typeOf(form) === Type.Bool ? 1 : -1);
    case Op.Shl:
    case Op.Shr:
      return must((wave, lane) => word(wave, b, lane) < (typeOf(form) === Type.I64 ? 64 : 32));
    case Op.UDiv:
      return must((wave, lane) => word(wave, b, lane) !== 0);
    case Op.BitExtract:
      return must((wave, lane) => word(wave, b, lane) + word(wave, c, lane) <= 32);
    case Op.FloatToInt: {
      const format = new FloatFormat(sourceOf(form), 0);
      const end = 2 ** ((typeOf(form) === Type.I64 ? 64 : 32) - (form & Mask.Sign ? 1 : 0));
      return must((wave, lane) => {
        const whole = Math.trunc(format.read(wave.read(a, lane)));
        return whole >= (form & Mask.Sign ? -end : 0) && whole < end;
      });
    }
    case Op.Load:
      return isLocalWord
        ? (wave, lane) => inherited(wave, lane) || (wave.localTaint?.get(place(wave, lane)) ?? 0)
        : inherited;
    case Op.Store:
      // Nobody else sees local memory, so a word there is as good as a value.
      if (!isLocalWord) return inherited;
      return (wave, lane) => {
        wave.localTaint?.set(place(wave, lane), taintOf(wave, b, lane));
        return taintOf(wave, a, lane);
      };
    case Op.Shuffle:
      return (wave, lane) => fromLane(wave, lane, word(wave, b, lane));
    case Op.QuadShuffle:
      return (wave, lane) => fromLane(wave, lane, word(wave, b, lane) < 4 ? (lane & ~3) + word(wave, b, lane) : -1);
    case Op.ReadFirst:
      return (wave) => taintOf(wave, a, wave.lanes[0]);
    case Op.Ballot:
    case Op.Any:
      return (wave) => wave.lanes.subarray(0, wave.count).reduce((found, lane) => found || taintOf(wave, a, lane), 0);
    default:
      return inherited;
  }
}
