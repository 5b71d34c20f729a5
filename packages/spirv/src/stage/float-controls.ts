import { declaredDenormals } from "@shaderlift/ir/backend";
import { Denormals, Type } from "@shaderlift/ir/opcodes";
import { Capability, ExecutionMode } from "../spec/operands.ts";
import { Fact } from "../survey.ts";
import type { Writer } from "../writer/writer.ts";

/** Says how each float type that the finished function uses must behave. */
export function declareFloatControls(w: Writer, facts: number): void {
  if (facts & (Fact.HalfArithmetic | Fact.HalfConversions)) declareWidth(w, Type.F16, 16);
  if (w.usesType(Type.F32)) declareWidth(w, Type.F32, 32);
  if (w.usesType(Type.F64)) declareWidth(w, Type.F64, 64);
  // Hosts round arithmetic to nearest anyway, but some truncate when they narrow to f16.
  if (facts & Fact.NarrowsToHalf && w.profile.floatControls) {
    w.require(Capability.RoundingModeRTE);
    w.mode(ExecutionMode.RoundingModeRTE, 16);
  }
}

function declareWidth(w: Writer, type: Type, bits: number): void {
  if (w.profile.floatControls) {
    w.require(Capability.SignedZeroInfNanPreserve);
    w.mode(ExecutionMode.SignedZeroInfNanPreserve, bits);
  }
  const denormals = declaredDenormals(w.program, w.profile, type);
  if (denormals === Denormals.Any) return;
  const keeps = denormals === Denormals.Keep;
  w.require(keeps ? Capability.DenormPreserve : Capability.DenormFlushToZero);
  w.mode(keeps ? ExecutionMode.DenormPreserve : ExecutionMode.DenormFlushToZero, bits);
}
