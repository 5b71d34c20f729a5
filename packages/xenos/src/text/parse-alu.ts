import { AluField, partOf, RegisterSource, SOURCES } from "../isa/fields.ts";
import { relativeFieldOf, secondScalarLane } from "../isa/instruction.ts";
import { Export, REGISTER_COUNT, ScalarOp, VectorOp } from "../isa/opcodes.ts";
import { SCALAR_OPS, ScalarSources, VECTOR_OPS } from "../isa/table.ts";
import { Encoder, expectOperands, match, mistake, type Parts, rowsNamed, type Token } from "./encoder.ts";
import { LANES, NAMED_EXPORTS } from "./print-alu.ts";
import { COMPONENTS, componentsOf, parsePlace, parseRegister } from "./syntax.ts";

function opcodeIn(table: typeof VECTOR_OPS | typeof SCALAR_OPS, { mnemonic: { text } }: Parts): number {
  return rowsNamed(table, text.endsWith("_sat") ? text.slice(0, -"_sat".length) : text)?.[0] ?? -1;
}

/** Encodes an operation, and the scalar one that is issued with it. */
export function parseAlu(first: Parts, second?: Parts): Encoder {
  const e = new Encoder();
  e.set(AluField.VectorOpcode, VectorOp.Max);
  e.set(AluField.ScalarOpcode, ScalarOp.RetainPrev);
  for (const { isRegister } of SOURCES) e.set(isRegister, 1);
  const halves = second ? [first, second] : [first];
  for (const { predicate, mnemonic, options } of halves) {
    if (options.length > 0) throw mistake(options[0], "this instruction has no options");
    e.put(AluField.Predicated, predicate !== undefined, mnemonic);
    e.put(AluField.Condition, predicate === true, mnemonic);
  }
  const isVector = opcodeIn(VECTOR_OPS, first) >= 0;
  if (!isVector && first.mnemonic.text !== "nop" && opcodeIn(SCALAR_OPS, first) < 0) {
    throw mistake(first.mnemonic, "unknown instruction");
  }
  if (second && (!isVector || opcodeIn(SCALAR_OPS, second) < 0)) {
    throw mistake(second.mnemonic, "only a scalar operation can be issued with a vector one");
  }
  if (first.mnemonic.text === "nop") expectOperands(first, 0);
  else if (!isVector) parseScalar(e, first);
  else {
    const lanes = parseVector(e, first);
    if (second) parseScalar(e, second);
    const isKept = (letter: string, lane: number): boolean =>
      letter === "_" && !(e.get(AluField.ScalarMask) & (1 << lane));
    if (lanes.includes("0") && lanes.some(isKept)) throw mistake(first.operands[0], "an export with a 0 keeps no lane");
  }
  return e;
}

/** Gives the lanes of its destination. */
function parseVector(e: Encoder, parts: Parts): string[] {
  const { mnemonic, operands } = parts;
  const opcode = opcodeIn(VECTOR_OPS, parts);
  expectOperands(parts, 1 + (VECTOR_OPS[opcode]?.sources ?? 0));
  e.put(AluField.VectorOpcode, opcode, mnemonic);
  e.put(AluField.VectorSaturate, mnemonic.text.endsWith("_sat"), mnemonic);
  const dest = operands[0];
  const lanes = parseDest(e, dest, AluField.VectorDest, AluField.VectorRelative);
  lanes.forEach((letter, lane) => {
    const isConstant = letter === "0" || letter === "1";
    if (isConstant && !e.has(AluField.Export)) throw mistake(dest, "only an export has constant lanes");
    e.put(partOf(AluField.VectorMask, lane, 1), letter !== "_" && letter !== "0", dest);
    if (letter !== "_" && e.has(AluField.Export)) e.put(partOf(AluField.ScalarMask, lane, 1), letter === "1", dest);
    if (letter === "0") e.put(AluField.ScalarRelative, 1, dest);
  });
  for (let source = 0; source + 1 < operands.length; source++) {
    const token = operands[source + 1];
    putSwizzle(e, token, source, LANES, parseSource(e, token, source));
  }
  return lanes;
}

function parseScalar(e: Encoder, parts: Parts): void {
  const { mnemonic, operands } = parts;
  const opcode = opcodeIn(SCALAR_OPS, parts);
  const sources = SCALAR_OPS[opcode]?.sources ?? ScalarSources.None;
  expectOperands(parts, [1, 2, 2, 3][sources]);
  e.set(AluField.ScalarOpcode, opcode);
  e.put(AluField.ScalarSaturate, mnemonic.text.endsWith("_sat"), mnemonic);
  const [dest, source, register] = operands;
  parseDest(e, dest, AluField.ScalarDest, AluField.ScalarRelative).forEach((letter, lane) => {
    if (letter === "0" || letter === "1") throw mistake(dest, "constant lanes go with the vector operation");
    if (letter === "_") return;
    e.put(partOf(AluField.ScalarMask, lane, 1), 1, dest);
    if (e.has(AluField.Export)) e.put(partOf(AluField.VectorMask, lane, 1), 0, dest);
  });
  if (sources === ScalarSources.ConstantAndRegister) parseConstantAndRegister(e, source, register);
  else if (sources !== ScalarSources.None) {
    const lanes = sources === ScalarSources.One ? [3] : [3, secondScalarLane(e)];
    const [a, b = a] = putSwizzle(e, source, 2, lanes, parseSource(e, source, 2));
    for (let lane = 0; lane < 3; lane++) e.suggest(laneField(2, lane), ((lane < 2 ? b : a) - lane) & 3);
  }
}

/** Gives a letter for each lane. Both `r0.x_z_` and `r0.xz` name the first and the third. */
function parseDest(e: Encoder, token: Token, number: AluField, relative: AluField): string[] {
  const isExport = /^[oe]/.test(token.text);
  e.put(AluField.Export, isExport, token);
  const given = (isExport ? parseExport(e, token) : parseRegister(e, token, number, relative)) ?? COMPONENTS;
  if (/^[x_01](?:[y_01](?:[z_01][w_01]?)?)?$/.test(given)) return LANES.map((lane) => given.charAt(lane) || "_");
  if (!/^x?y?z?w?$/.test(given)) throw mistake(token, "a write mask has xyzw in that order");
  return LANES.map((lane) => (given.includes(COMPONENTS[lane]) ? COMPONENTS[lane] : "_"));
}

function parseExport(e: Encoder, token: Token): string | undefined {
  const pattern = /^(?:(ea|odepth|opos|opts)|oc?(\d+)|em([0-4]))(?:\.([xyzw01_]{1,4}))?$/;
  const [, name, numbered, element, lanes] = match(token, pattern, "an export");
  const named = [...NAMED_EXPORTS].find(([, known]) => known.toLowerCase() === name)?.[0];
  e.put(AluField.VectorDest, named ?? (element ? Export.Data + Number(element) : Number(numbered)), token);
  return lanes;
}

/** Gives the letters of its swizzle. */
function parseSource(e: Encoder, token: Token, source: number, marksFile = true): string | undefined {
  const { file, number, index, absolute, negated, lanes } = parsePlace(token);
  const fields = SOURCES[source];
  e.put(fields.negate, negated, token);
  if (marksFile) e.put(fields.isRegister, file === "r", token);
  if (file === "r") {
    if (number >= REGISTER_COUNT) throw mistake(token, "there is no such register");
    e.put(
      fields.number,
      number | (index ? RegisterSource.Relative : 0) | (absolute ? RegisterSource.Absolute : 0),
      token,
    );
    return lanes;
  }
  e.put(fields.number, number, token);
  e.put(AluField.AbsoluteConstants, absolute === true, token);
  e.put(relativeFieldOf(e, source), index !== undefined, token);
  if (index) e.put(AluField.AddsA0, index === "a0", token);
  return lanes;
}

function parseConstantAndRegister(e: Encoder, constant: Token, register: Token): void {
  if (parsePlace(constant).file !== "c") throw mistake(constant, "expected a constant");
  putSwizzle(e, constant, 2, [3], parseSource(e, constant, 2, false));
  const { file, number, index, absolute, negated, lanes } = parsePlace(register);
  if (file !== "r" || index || number >= REGISTER_COUNT) throw mistake(register, "expected a register from r0 to r63");
  e.put(AluField.Negate3, negated, register);
  e.put(AluField.AbsoluteConstants, absolute === true, register);
  e.put(partOf(AluField.ScalarOpcode, 0, 1), number & 1, register);
  e.put(AluField.IsRegister3, (number >> 1) & 1, register);
  e.put(partOf(AluField.Swizzle3, 2, 4), number >> 2, register);
  putSwizzle(e, register, 2, [0], lanes);
}

function laneField(source: number, lane: number): ReturnType<typeof partOf> {
  return partOf(SOURCES[source].swizzle, 2 * lane, 2);
}

function putSwizzle(e: Encoder, token: Token, source: number, lanes: readonly number[], letters?: string): number[] {
  const components = componentsOf(token, letters, lanes.length);
  for (let at = 0; at < lanes.length; at++)
    e.put(laneField(source, lanes[at]), (components[at] - lanes[at]) & 3, token);
  return components;
}
