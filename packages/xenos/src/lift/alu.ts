import { NONE, ShaderError, type Value, type Variable } from "@shaderlift/ir";
import { AluField } from "../isa/fields.ts";
import { exportMask, scalarOpOf, secondScalarLane } from "../isa/instruction.ts";
import { Export, ScalarOp, VectorOp } from "../isa/opcodes.ts";
import { SCALAR_OPS, ScalarSources, VECTOR_OPS } from "../isa/table.ts";
import { FLUSH } from "./arithmetic.ts";
import { Hidden, type Machine } from "./machine.ts";
import { scalarOperation } from "./scalar.ts";
import { Source } from "./sources.ts";
import { lanesRead, vectorOperation } from "./vector.ts";

/** Lifts the slots that hold a vector and a scalar operation. Both read their sources before either writes. */
export class Alu {
  private readonly x: Source;
  private readonly y: Source;
  private readonly z: Source;

  constructor(private readonly t: Machine) {
    this.x = new Source(t, 0);
    this.y = new Source(t, 1);
    this.z = new Source(t, 2);
  }

  lift(): void {
    const { i } = this.t;
    const op = scalarOpOf(i);
    let scalar = NONE;
    if (op === ScalarOp.RetainPrev && !i.has(AluField.ScalarMask)) this.vector();
    else scalar = this.vectorAndScalar(op);
    if (i.has(AluField.Export)) this.export(scalar);
    else this.store(scalar);
  }

  /** Gives what the scalar operation writes. */
  private vectorAndScalar(op: ScalarOp): Value {
    const { t, z } = this;
    const { b, i } = t;
    // The vector operation may change a0, so the scalar one's operands come first.
    let first = NONE;
    let second = NONE;
    const sources = SCALAR_OPS[op]?.sources ?? ScalarSources.None;
    if (sources === ScalarSources.ConstantAndRegister) {
      z.readConstant(1 << 3);
      first = z.lanes[3];
      z.readScalarRegister(1 << 0);
      second = z.lanes[0];
    } else if (sources !== ScalarSources.None) {
      const secondLane = sources === ScalarSources.Two ? secondScalarLane(i) : 3;
      z.read((1 << 3) | (1 << secondLane));
      first = z.lanes[3];
      second = z.lanes[secondLane];
    }
    this.vector();
    const scalar = scalarOperation(t, op, first, second);
    if (op !== ScalarOp.RetainPrev) t.set(Hidden.PreviousScalar, scalar);
    return i.has(AluField.ScalarSaturate) ? b.fsaturate(scalar, FLUSH) : scalar;
  }

  private vector(): void {
    const { t, x, y, z } = this;
    const { b, i, result } = t;
    const op: VectorOp = i.get(AluField.VectorOpcode);
    const isExport = i.has(AluField.Export);
    const mask = i.get(AluField.VectorMask) & ~(isExport ? i.get(AluField.ScalarMask) : 0);
    if (mask === 0 && op < VectorOp.SetpEqPush) return;
    const sources = VECTOR_OPS[op]?.sources;
    if (sources === undefined) throw new ShaderError("malformed", `vector opcode ${op} is not defined`);
    const read = lanesRead(op, mask);
    x.read(read);
    if (sources > 1) y.read(read);
    if (sources > 2) z.read(op === VectorOp.Dp2Add ? 1 : read);
    if (isExport && op === VectorOp.Mad && i.get(AluField.VectorDest) === Export.Address) {
      x.foldZeros(read);
      y.foldZeros(read);
    }
    vectorOperation(t, op, mask, x.lanes, y.lanes, z.lanes);
    if (!i.has(AluField.VectorSaturate)) return;
    for (let lane = 0; lane < 4; lane++) if (mask & (1 << lane)) result[lane] = b.fsaturate(result[lane], FLUSH);
  }

  private store(scalar: Value): void {
    const { t } = this;
    const { i, registers, result } = t;
    const vectorMask = i.get(AluField.VectorMask);
    const vectorDest = i.get(AluField.VectorDest);
    const vectorIndex = t.indexIf(i.has(AluField.VectorRelative));
    for (let lane = 0; vectorMask >> lane; lane++) {
      if (vectorMask & (1 << lane)) registers.write(vectorDest, lane, vectorIndex, result[lane]);
    }
    const scalarMask = i.get(AluField.ScalarMask);
    for (let lane = 0; scalarMask >> lane; lane++) {
      if (!(scalarMask & (1 << lane))) continue;
      registers.write(i.get(AluField.ScalarDest), lane, t.indexIf(i.has(AluField.ScalarRelative)), scalar);
    }
  }

  /** A lane in both masks gets 1, and one in neither gets 0 if it is written at all. */
  private export(scalar: Value): void {
    const { t } = this;
    const { b, i } = t;
    const number: Export = i.get(AluField.VectorDest);
    const mask = exportMask(i);
    if (mask === 0) return;
    if (!isExportOf(t, number)) throw new ShaderError("malformed", `this stage has no export ${number}`);
    const first = t.exportLane(number, 0);
    for (let lane = 0; lane < 4; lane++) {
      if (!(mask & (1 << lane))) continue;
      const inVector = i.get(AluField.VectorMask) & (1 << lane);
      const inScalar = i.get(AluField.ScalarMask) & (1 << lane);
      const value = inVector ? (inScalar ? t.one : t.result[lane]) : inScalar ? scalar : b.zero;
      b.write((first + lane) as Variable, value);
    }
    if (number >= Export.Data && number < Export.DataEnd) b.write(t.pending(number), b.true);
  }
}

function isExportOf(t: Machine, number: Export): boolean {
  if (number >= Export.Address && number < Export.DataEnd) return true;
  if (t.isPixelShader) return number < Export.Colors || number === Export.Depth;
  return number < Export.Interpolators || number >= Export.Position;
}
