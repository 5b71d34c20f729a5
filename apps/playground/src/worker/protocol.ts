// What the page asks of a worker, and what comes back.
import type { Reflection, RefusalSite } from "@shaderlift/ir";
import type { Fact, Format, Isa, Stage } from "shaderlift";
import type { HostChoice } from "../project/host.ts";
import type { Project } from "../project/project.ts";

export interface Problem extends RefusalSite {
  readonly reason: string;
  /** The document that it is in, where that is known. */
  readonly document?: string;
}

export type Outcome<Value> =
  { readonly value: Value; readonly problem?: undefined } | { readonly value?: undefined; readonly problem: Problem };

export interface ShaderSummary {
  /** Its key in the project's `texts`. */
  readonly id: string;
  readonly file: string;
  readonly isa: Isa | "ir";
  readonly format: string;
  readonly stage: Stage;
  readonly name?: string;
}

export enum Change {
  None,
  Added,
  Removed,
}

/** Text with, for each line, the guest address behind it or -1. */
export interface Lines {
  readonly text: string;
  readonly addresses: Int32Array;
  /** By line from 0, where several guest instructions make one: the rest of them. */
  readonly others?: ReadonlyMap<number, readonly number[]>;
  readonly changes?: Uint8Array;
}

export interface Selection {
  readonly project: Project;
  /** Without it, or if there is no such one, the last of a job and the first of a file. */
  readonly shader?: string;
  readonly host: HostChoice;
}

export interface PassChoice {
  /** The pass after which to show the IR. Without it, the IR is as lifted. */
  readonly pass?: string;
  readonly diff: boolean;
}

/** Only what a pane shows is worked out. */
export interface AnalysisRequest extends Selection {
  readonly format?: Format;
  readonly ir?: PassChoice;
  readonly graph?: boolean;
  readonly info?: boolean;
}

export interface Analysis {
  readonly shaders?: readonly ShaderSummary[];
  readonly shader?: ShaderSummary;
  readonly source?: Lines;
  /** What kept the shader from being lifted. */
  readonly problem?: Problem;
  readonly listing?: Outcome<Lines>;
  readonly passes?: Passes;
  readonly graph?: Outcome<Graph>;
  readonly info?: Info;
}

export interface Passes {
  /** As lifted, then after each pass that changed it. */
  readonly steps: readonly { readonly name: string; readonly instructions: number }[];
  readonly shown: number;
  readonly lines: Lines;
  /** Why lowering stopped. */
  readonly problem?: Problem;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface GraphBlock extends Point {
  readonly width: number;
  readonly height: number;
  readonly title: string;
  readonly lines: readonly string[];
  readonly addresses: readonly number[];
}

export interface GraphEdge {
  readonly kind: "jump" | "taken" | "untaken";
  readonly points: readonly Point[];
}

export interface Graph {
  readonly width: number;
  readonly height: number;
  readonly blocks: readonly GraphBlock[];
  readonly edges: readonly GraphEdge[];
}

export interface Info {
  readonly guestInstructions: number;
  readonly irInstructions: number;
  readonly codeBytes: number;
  /** The commonest first. */
  readonly ops: readonly (readonly [name: string, count: number])[];
  readonly sizes: readonly (readonly [Format, Outcome<number>])[];
  readonly reflection: Outcome<{ readonly facts: readonly Fact[]; readonly data: Reflection }>;
}

export type RunsOn = "webgpu" | "interpreter";

export interface RunRequest extends Selection {
  readonly on: RunsOn;
  /** Only the time has changed since a run that ended. */
  readonly tried: boolean;
}

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface RunReport {
  readonly on: RunsOn;
  readonly device: string;
  /** Why it did not run where it was asked to. */
  readonly note?: string;
  readonly milliseconds: number;
  /** Four floats a pixel in each output. */
  readonly picture?: { readonly width: number; readonly height: number; readonly outputs: readonly NamedBytes[] };
  readonly tables: readonly NamedBytes[];
  readonly expectations: number;
  readonly failures: readonly string[];
}
