import { formName, isWide, NONE, ShaderError, type Value } from "@shaderlift/ir";
import { evaluatorOf } from "@shaderlift/ir/backend";
import type { Bits } from "@shaderlift/ir/numbers";
import type { Machine } from "../machine/machine.ts";
import type { Step, Wave } from "../machine/wave.ts";

export function copyStep(to: number, from: number): Step {
  return ({ words, lanes, count }) => {
    for (let index = 0; index < count; index++) words[to + lanes[index]] = words[from + lanes[index]];
  };
}

/** Any op that the op table can evaluate. */
export function arithmeticStep(machine: Machine, value: Value): Step {
  const { program, layout } = machine;
  const evaluate = evaluatorOf(program.form(value));
  if (!evaluate) {
    const reason = `the interpreter cannot run \`${formName(program.form(value))}\``;
    throw new ShaderError("unsupported", reason, machine.siteOf(value));
  }
  const values = [value, program.a(value), program.b(value), program.c(value)];
  if (values.some((each) => each !== NONE && isWide(program.type(each)))) {
    const write = writerOf(machine, value);
    const [, a, b, c] = values.map((each) => readerOf(machine, each));
    return (wave) => {
      for (let index = 0; index < wave.count; index++) {
        const lane = wave.lanes[index];
        write(wave, lane, evaluate(a(wave, lane), b(wave, lane), c(wave, lane)));
      }
    };
  }
  const [to, a, b, c] = values.map((each) => layout.at[each]);
  return ({ words, lanes, count }) => {
    // Neighbouring lanes often have the same operands, and then share one evaluation.
    let x = words[a + lanes[0]];
    let y = words[b + lanes[0]];
    let z = words[c + lanes[0]];
    let result = evaluate(x, y, z) as number;
    for (let index = 0; index < count; index++) {
      const lane = lanes[index];
      if (words[a + lane] !== x || words[b + lane] !== y || words[c + lane] !== z) {
        x = words[a + lane];
        y = words[b + lane];
        z = words[c + lane];
        result = evaluate(x, y, z) as number;
      }
      words[to + lane] = result;
    }
  };
}

export function readerOf({ program, layout }: Machine, value: Value): (wave: Wave, lane: number) => Bits {
  const at = layout.at[value];
  if (value !== NONE && isWide(program.type(value))) return (wave, lane) => wave.wides[(at >> 1) + lane];
  return (wave, lane) => wave.words[at + lane];
}

export function writerOf({ program, layout }: Machine, value: Value): (wave: Wave, lane: number, bits: Bits) => void {
  const at = layout.at[value];
  if (isWide(program.type(value))) {
    return (wave, lane, bits) => {
      wave.wides[(at >> 1) + lane] = bits as bigint;
    };
  }
  return (wave, lane, bits) => {
    wave.words[at + lane] = bits as number;
  };
}
