// An emitter that knows nothing but the public API of `@shaderlift/ir`. It writes integer compute shaders as JavaScript.
import {
  formName,
  lower,
  NONE,
  PROFILES,
  type Program,
  type Reflection,
  reflect,
  ShaderError,
  type Value,
} from "@shaderlift/ir";
import { Op, Slot } from "@shaderlift/ir/opcodes";

/** By form. Words are held as signed numbers. */
const EXPRESSIONS: Readonly<Record<string, (a: string, b: string, c: string) => string>> = {
  "iadd.i32": (a, b) => `(${a} + ${b}) | 0`,
  "imul.i32": (a, b) => `Math.imul(${a}, ${b})`,
  "and.i32": (a, b) => `${a} & ${b}`,
  "shl.i32": (a, b) => `${a} << ${b}`,
  "shr.i32": (a, b) => `(${a} >>> ${b}) | 0`,
  "icompare.i32.eq": (a, b) => `${a} === ${b}`,
  "icompare.i32.ne": (a, b) => `${a} !== ${b}`,
  "icompare.i32.le": (a, b) => `${a} >>> 0 <= ${b} >>> 0`,
  "select.i32": (a, b, c) => `${a} ? ${b} : ${c}`,
};

/** The text is a module whose default export runs one invocation: `(localIndex, buffers: Int32Array[])`. */
export function emitJavaScript(program: Program): { text: string; reflection: Reflection } {
  const code = lower(program, PROFILES.desktop);
  const name = (value: Value): string => (code.isConstant(value) ? String(code.word(value)) : `v${value}`);
  const word = (value: Value): string => `buffers[${code.immediate(value)}][${name(code.a(value))} >>> 2]`;
  /** The `endloop` of each loop that is open. */
  const loopEnds: Value[] = [];

  /** Gives the phis after a marker their values for one edge, all at the same moment. */
  function edge(marker: Value, index: number): string {
    const phis: Value[] = [];
    for (let phi = (marker + 1) as Value; phi < code.endOfPhis(marker); phi++) {
      if (code.listed(phi, index) !== NONE) phis.push(phi);
    }
    if (phis.length === 0) return "";
    return `[${phis.map(name).join()}] = [${phis.map((phi) => name(code.listed(phi, index))).join()}];`;
  }

  function statement(value: Value): string {
    switch (code.op(value)) {
      case Op.Phi:
        return `var ${name(value)};`;
      case Op.If:
        return `if (${name(code.a(value))}) {`;
      case Op.Else:
        return `${edge(code.nextMarker(value), 0)} } else {`;
      case Op.EndIf: {
        const hasElse = code.nextMarker(code.nextMarker(value)) !== value;
        return `${hasElse ? "" : `${edge(value, 0)} } else { `}${edge(value, 1)} }`;
      }
      case Op.Loop:
        loopEnds.push(code.nextMarker(value));
        return `${edge(value, 0)} for (;;) {`;
      case Op.Break:
        return `${edge(loopEnds[loopEnds.length - 1], code.immediate(value))} break;`;
      case Op.EndLoop:
        loopEnds.pop();
        return `${edge(code.nextMarker(value), 1)} }`;
      case Op.Return:
        return "return;";
      default:
        return operation(value);
    }
  }

  function operation(value: Value): string {
    const form = formName(code.form(value));
    // Past its end, a typed array gives `undefined` and ignores stores, which makes the IR's rule for buffers.
    if (form === "load.i32.buffer") return `var ${name(value)} = ${word(value)} | 0;`;
    if (form === "store.buffer") return `${word(value)} = ${name(code.b(value))};`;
    if (form === "input.i32" && code.immediate(value) === Slot.LocalIndex) return `var ${name(value)} = localIndex;`;
    if (!(form in EXPRESSIONS)) throw new ShaderError("unsupported", `this emitter has no ${form}`);
    const [a, b, c] = Array.from({ length: code.operandCount(value) }, (_, at) => name(code.operand(value, at)));
    return `var ${name(value)} = ${EXPRESSIONS[form](a, b, c)};`;
  }

  const lines: string[] = [];
  for (let value = code.start; value < code.end; value++) lines.push(statement(value));
  return {
    text: `export default (localIndex, buffers) => {\n${lines.join("\n")}\n};\n`,
    reflection: reflect(code, []),
  };
}
