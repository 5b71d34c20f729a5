import { ShaderError, type Stage } from "@shaderlift/ir";
import { ByteReader } from "@shaderlift/ir/frontend";
import type { GcnShader, HardwareStage } from "../shader.ts";
import { isCodeObject, readCodeObject } from "./elf.ts";
import { findFooter, readWithFooter } from "./footer.ts";
import { isGles, isSb, readGles, readSb } from "./sb.ts";
import { runningAs, usedAs } from "./stages.ts";

/** With either of these, bytes that are in no known container are read as instructions. */
export interface GcnReadOptions {
  /** The stage of bare code. In any container, `tessEval` says that a vertex program is a domain shader. */
  readonly stage?: Stage;
  /** The hardware stage of bare code, where it is not the usual one for its stage. */
  readonly hardwareStage?: HardwareStage;
}

/** Whether the bytes are in one of the GCN containers. */
export function isGcn(bytes: Uint8Array): boolean {
  return isSb(bytes) || isGles(bytes) || isCodeObject(bytes) || findFooter(bytes) >= 0;
}

/** The shaders of a file, whose format is recognised from its content. There is at least one. */
export function readGcn(bytes: Uint8Array, { stage, hardwareStage }: GcnReadOptions = {}): GcnShader[] {
  if (isGles(bytes)) return [readGles(bytes, stage)];
  if (isSb(bytes)) return [readSb(bytes, stage)];
  if (isCodeObject(bytes)) return readCodeObject(bytes, stage);
  const footer = findFooter(bytes);
  if (footer >= 0) return [readWithFooter(new ByteReader(bytes, "shader"), footer, stage)];
  const stages = hardwareStage ? runningAs(hardwareStage, stage) : stage && usedAs(stage);
  if (!stages) throw new ShaderError("malformed", "the bytes are in no GCN container; for bare code, give its stage");
  return [{ format: "code", ...stages, code: bytes, image: bytes, registers: {} }];
}
