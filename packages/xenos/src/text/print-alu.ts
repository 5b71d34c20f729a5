import { AluField, RegisterSource, SOURCES } from "../isa/fields.ts";
import {
  type Instruction,
  relativeFieldOf,
  scalarOpOf,
  scalarRegister,
  secondScalarLane,
  swizzled,
} from "../isa/instruction.ts";
import { Export, ScalarOp, VectorOp } from "../isa/opcodes.ts";
import { SCALAR_OPS, ScalarSources, VECTOR_OPS } from "../isa/table.ts";
import { printPredicate } from "./forms.ts";
import { COMPONENTS, type Place, printLanes, printPlace, printRegister, spellLanes } from "./syntax.ts";

export const LANES = [0, 1, 2, 3];

/** The exports that have no number in their names. */
export const NAMED_EXPORTS: ReadonlyMap<number, string> = new Map([
  [Export.Address, "eA"],
  [Export.Depth, "oDepth"],
  [Export.Position, "oPos"],
  [Export.Misc, "oPts"],
]);

/** The vector operation and the scalar one, less any that does nothing. `undefined` for an undefined opcode. */
export function printAlu(i: Instruction, isPixelShader: boolean): string[] | undefined {
  const vector = VECTOR_OPS[i.get(AluField.VectorOpcode)];
  const scalar = SCALAR_OPS[scalarOpOf(i)];
  if (!vector || !scalar) return undefined;
  const isExport = i.has(AluField.Export);
  const exported = isExport ? exportName(i.get(AluField.VectorDest), isPixelShader) : undefined;
  let vectorOperands =
    (exported ?? printRegister(i, AluField.VectorDest, AluField.VectorRelative)) + printLanes(vectorLanes(i));
  for (let source = 0; source < vector.sources; source++) {
    vectorOperands += `, ${printSource(i, source, placeOf(i, source), LANES)}`;
  }
  const scalarMask = i.get(AluField.ScalarMask) & ~(isExport ? i.get(AluField.VectorMask) : 0);
  const scalarDest =
    (exported ?? printRegister(i, AluField.ScalarDest, AluField.ScalarRelative)) +
    printLanes(spellLanes((lane) => (scalarMask & (1 << lane) ? COMPONENTS[lane] : "_")));

  const vectorSaturates = i.has(AluField.VectorSaturate);
  const scalarSaturates = i.has(AluField.ScalarSaturate);
  const idleDest = `${exported ?? "r0"}._`;
  const scalarIdles = scalarOpOf(i) === ScalarOp.RetainPrev && scalarDest === idleDest && !scalarSaturates;
  const vectorIdles =
    i.get(AluField.VectorOpcode) === VectorOp.Max &&
    vectorOperands === `${idleDest}, r0, r0` &&
    !vectorSaturates &&
    !(isExport && scalarIdles);
  const predicate = i.has(AluField.Predicated) ? printPredicate(i.has(AluField.Condition)) : "";
  const texts: string[] = [];
  if (!vectorIdles) texts.push(predicate + operation(vector.name, vectorSaturates, vectorOperands));
  if (!scalarIdles) {
    texts.push(predicate + operation(scalar.name, scalarSaturates, scalarDest + scalarSources(i, scalar.sources)));
  }
  return texts.length > 0 ? texts : [`${predicate}nop`];
}

function operation(name: string, saturates: boolean, operands: string): string {
  return `${name}${saturates ? "_sat" : ""} ${operands}`;
}

export function exportName(number: Export, isPixelShader: boolean): string {
  if (number >= Export.Data && number < Export.DataEnd) return `eM${number - Export.Data}`;
  return NAMED_EXPORTS.get(number) ?? `${isPixelShader ? "oC" : "o"}${number}`;
}

/** An export's constant lanes are shown with the vector operation. */
function vectorLanes(i: Instruction): string {
  const isExport = i.has(AluField.Export);
  return spellLanes((lane) => {
    const inScalar = isExport && i.get(AluField.ScalarMask) & (1 << lane);
    if (i.get(AluField.VectorMask) & (1 << lane)) return inScalar ? "1" : COMPONENTS[lane];
    return isExport && !inScalar && i.has(AluField.ScalarRelative) ? "0" : "_";
  });
}

function constantOf(i: Instruction, source: number): Place {
  const index = i.has(relativeFieldOf(i, source)) ? (i.has(AluField.AddsA0) ? "a0" : "aL") : undefined;
  return { file: "c", number: i.get(SOURCES[source].number), index, absolute: i.has(AluField.AbsoluteConstants) };
}

function placeOf(i: Instruction, source: number): Place {
  if (!i.has(SOURCES[source].isRegister)) return constantOf(i, source);
  const bits = i.get(SOURCES[source].number);
  const index = bits & RegisterSource.Relative ? "aL" : undefined;
  return { file: "r", number: bits & RegisterSource.Number, index, absolute: (bits & RegisterSource.Absolute) !== 0 };
}

function printSource(i: Instruction, source: number, place: Place, lanes: readonly number[]): string {
  const { swizzle, negate } = SOURCES[source];
  const letters = spellLanes((at) => COMPONENTS[swizzled(i.get(swizzle), lanes[at])], lanes.length);
  return `${i.has(negate) ? "-" : ""}${printPlace(place)}${printLanes(letters)}`;
}

/** Each after a comma. */
function scalarSources(i: Instruction, sources: ScalarSources): string {
  if (sources === ScalarSources.None) return "";
  if (sources !== ScalarSources.ConstantAndRegister) {
    return `, ${printSource(i, 2, placeOf(i, 2), sources === ScalarSources.One ? [3] : [3, secondScalarLane(i)])}`;
  }
  const register = { file: "r", number: scalarRegister(i), absolute: i.has(AluField.AbsoluteConstants) };
  return `, ${printSource(i, 2, constantOf(i, 2), [3])}, ${printSource(i, 2, register, [0])}`;
}
