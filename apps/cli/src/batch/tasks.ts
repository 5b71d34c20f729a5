// The two kinds of work in a batch. They take and give plain data, so they run alike on a worker and on the main thread.
import { readFileSync, statSync } from "node:fs";
import { isMainThread, threadId } from "node:worker_threads";
import type { PipelineState, Profile } from "@shaderlift/ir";
import { type Format, restoreShader, type Shader, TARGETS } from "shaderlift";
import { InputFiles } from "../files.ts";
import { isJob, isRereadable } from "../inputs.ts";
import { writeWhole } from "../outputs.ts";
import { type Parcel, packShader, parcelOf, sha256 } from "../portable.ts";
import { FileError } from "../report.ts";
import { outputFiles, type Refusal, reflectionPath, refusalOf } from "../results.ts";
import { type InputOptions, isWanted, labelOf, loadCode } from "../shaders.ts";

export interface Settings extends InputOptions {
  readonly to: Format;
  readonly profile?: Profile;
  readonly reflection?: boolean;
  /** Stands for the compiler, the format and the profile in each key. */
  readonly salt: string;
}

interface Candidate {
  readonly path: string;
  /** It was found in a folder, so it may be no shader at all. */
  readonly optional: boolean;
}

export interface FoundShader extends Pick<Shader, "isa" | "stage"> {
  readonly label?: string;
  /** Of its machine code. */
  readonly hash: string;
  /** Of all that its output depends on. */
  readonly key: string;
  readonly pipeline?: PipelineState;
  /** The shader itself, where reading its input again would cost too much or cannot be done. */
  readonly carried?: Parcel;
}

export interface Survey {
  /** The files that were read besides the input. */
  readonly others: readonly string[];
  readonly shaders: readonly FoundShader[];
  readonly refusals: readonly Refusal[];
  /** About how much the shaders that are carried keep in memory. */
  readonly heldBytes: number;
}

/** What is known of an output once it has been made. */
export interface Product {
  readonly sha256: string;
  readonly bytes: number;
  /** As JSON, which takes far less memory than objects. */
  readonly reflection: string;
}

/** One distinct shader, and every place that its output goes to. */
export interface Order {
  readonly input: string;
  readonly index: number;
  readonly key: string;
  readonly parcel?: Parcel;
  readonly outputs: readonly string[];
  /** From an earlier run. */
  readonly earlier?: Product;
}

export type Outcome =
  /** Without a product, the earlier one is in place. `failures` are for the outputs that could not be written. */
  | { readonly product?: Product; readonly failures: readonly (Refusal | undefined)[]; readonly diskFull?: boolean }
  | { readonly refusal: Refusal };

/** An input with more shaders than this is read once, and its shaders travel to the workers. */
const MAX_REREAD_SHADERS = 16;

/** Reads inputs and hashes their shaders. What turns out to be no input gives `undefined`. */
async function survey(candidates: readonly Candidate[], settings: Settings): Promise<(Survey | undefined)[]> {
  const surveys: (Survey | undefined)[] = [];
  for (const { path, optional } of candidates) {
    const refusals: Refusal[] = [];
    try {
      if (optional && !(await isWanted(path, settings))) {
        surveys.push(undefined);
        continue;
      }
      const files = new InputFiles(path);
      const shaders = await loadCode(files, settings, (damage) => refusals.push(refusalOf(damage, path)));
      const travels = !isJob(path) && (shaders.length > MAX_REREAD_SHADERS || !isRereadable(path));
      const sent = travels ? new Set<string>() : undefined;
      const found = shaders.map((shader, index): FoundShader => {
        const { isa, format, source, stage, pipeline } = shader;
        const { hash, key } = hashesOf(files, shader, index, settings);
        const carried = !sent || sent.has(key) ? undefined : isMainThread ? { isa, format, source } : parcelOf(shader);
        sent?.add(key);
        return { isa, stage, label: labelOf(shader, shaders), hash, key, pipeline, carried };
      });
      surveys.push({
        others: files.paths.slice(1),
        shaders: found,
        refusals,
        heldBytes: travels ? bytesHeld(files, shaders) : 0,
      });
    } catch (error) {
      surveys.push({ others: [], shaders: [], refusals: [...refusals, refusalOf(error, path)], heldBytes: 0 });
    }
  }
  return surveys;
}

/** Code is a view of its file, unless it was compressed there. */
function bytesHeld({ bytes }: InputFiles, shaders: readonly Shader[]): number {
  return Math.max(
    bytes.length,
    shaders.reduce((sum, { code }) => sum + code.length, 0),
  );
}

function hashesOf(
  files: InputFiles,
  shader: Shader,
  index: number,
  { salt }: Settings,
): Pick<FoundShader, "hash" | "key"> {
  const hash = sha256(shader.code);
  // A job's state is in its text, and not in the shader.
  const source = isJob(files.path)
    ? [index, ...[files.bytes, ...files.others.values()].map(sha256)].join()
    : packShader(shader, (bytes) => (bytes === shader.code ? hash : sha256(bytes)));
  return { hash, key: sha256(salt + source) };
}

/** Lowering remembers its decisions for each profile object, and every task brings a new copy. */
let profile: { readonly salt: string; readonly value?: Profile } | undefined;

async function compile(orders: readonly Order[], settings: Settings): Promise<Outcome[]> {
  if (profile?.salt !== settings.salt) profile = { salt: settings.salt, value: settings.profile };
  const host = profile.value;
  const emit = await TARGETS[settings.to].load();
  let open: { readonly files: InputFiles; readonly shaders: readonly Shader[] } | undefined;

  async function shaderOf({ input, index, key, parcel }: Order): Promise<Shader> {
    if (parcel) return restoreShader(parcel);
    if (open?.files.path !== input) {
      const files = new InputFiles(input);
      open = { files, shaders: await loadCode(files, settings, () => {}) };
    }
    const shader = open.shaders.at(index);
    if (shader && hashesOf(open.files, shader, index, settings).key === key) return shader;
    throw new FileError("the file changed while it was being compiled");
  }

  async function fulfil(order: Order): Promise<Outcome> {
    const { earlier, outputs } = order;
    const inPlace = outputs.map((path) => !!earlier && isInPlace(path, earlier, settings));
    if (inPlace.every(Boolean)) return { failures: [] };
    const emitted = emit((await shaderOf(order)).lift(), host);
    const { output, reflection } = emitted;
    let diskFull = false;
    const failures = outputs.map((path, at) => {
      try {
        if (!inPlace[at]) writeWhole(outputFiles(path, emitted, settings.reflection), threadId);
        return undefined;
      } catch (error) {
        diskFull ||= ["ENOSPC", "EDQUOT"].includes((error as NodeJS.ErrnoException).code ?? "");
        return refusalOf(error, order.input);
      }
    });
    const bytes = Buffer.byteLength(output);
    return { product: { sha256: sha256(output), bytes, reflection: JSON.stringify(reflection) }, failures, diskFull };
  }

  const outcomes: Outcome[] = [];
  for (const order of orders) {
    outcomes.push(await fulfil(order).catch((error: unknown) => ({ refusal: refusalOf(error, order.input) })));
  }
  return outcomes;
}

/** Judged by content, so that neither a changed clock nor a damaged output goes unnoticed. */
function isInPlace(path: string, product: Product, settings: Settings): boolean {
  try {
    if (statSync(path).size !== product.bytes || sha256(readFileSync(path)) !== product.sha256) return false;
    if (!settings.reflection) return true;
    return JSON.stringify(JSON.parse(readFileSync(reflectionPath(path), "utf8"))) === product.reflection;
  } catch {
    return false;
  }
}

export const TASKS = { survey, compile };
