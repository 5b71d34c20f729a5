// The manifest has one variant on each line, so that a rerun can read it without holding it all as objects.
import { appendFileSync, createReadStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Format } from "shaderlift";
import { compareText } from "../inputs.ts";
import type { FoundShader, Product, Settings } from "./tasks.ts";

const VERSION = 1;
const REFLECTION = ',"reflection":';
const PIECE_LENGTH = 2 ** 16;

/** Machine code under one state, and where its output is. */
export interface Variant {
  readonly shader: FoundShader;
  readonly product: Product;
  readonly outputs: readonly { readonly path: string; readonly input: string; readonly shader?: string }[];
}

/** The manifest of an output folder, and the journal that stands in for it while a batch runs. */
export class Manifest {
  readonly path: string;
  private readonly journal: string;

  constructor(
    private readonly folder: string,
    format: Format,
  ) {
    this.path = join(folder, `${format}.manifest.json`);
    this.journal = join(folder, `.${format}.journal`);
  }

  /** What earlier runs made, by key. A line that is damaged is left out, so its shader is compiled again. */
  async readEarlier(): Promise<Map<string, Product>> {
    const products = new Map<string, Product>();
    for (const path of [this.path, this.journal].filter((file) => existsSync(file))) {
      for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
        if (!line.startsWith('{"key":')) continue;
        try {
          const { key, sha256, bytes, reflection } = JSON.parse(line.replace(/,$/, ""));
          if (reflection) products.set(key, { sha256, bytes, reflection: JSON.stringify(reflection) });
        } catch (error) {
          if (!(error instanceof SyntaxError)) throw error;
        }
      }
    }
    return products;
  }

  /** Notes finished work, so that a run that is killed loses none of it. */
  note(made: readonly (readonly [key: string, product: Product])[]): void {
    if (made.length === 0) return;
    mkdirSync(this.folder, { recursive: true });
    appendFileSync(this.journal, made.map(([key, product]) => `\n${line({ key }, product)}`).join(""));
  }

  dropJournal(): void {
    rmSync(this.journal, { force: true });
  }
}

function line(fields: object, { sha256, bytes, reflection }: Product): string {
  return `${JSON.stringify({ ...fields, sha256, bytes }).slice(0, -1)}${REFLECTION}${reflection}}`;
}

export function* manifestText(variants: Variant[], compiler: string, { to, profile }: Settings): Generator<string> {
  variants.sort((a, b) => compareText(a.shader.hash, b.shader.hash) || compareText(a.shader.key, b.shader.key));
  const header = { manifest: "shaderlift", version: VERSION, compiler, format: to, profile: profile ?? null };
  let text = `${JSON.stringify(header).slice(0, -1)},"shaders":{`;
  let open: string | undefined;
  for (const { shader, product, outputs } of variants) {
    const { hash, key, isa, stage, pipeline } = shader;
    text += hash === open ? ",\n" : `${open === undefined ? "" : "\n],"}\n"${hash}":[\n`;
    text += line({ key, isa, stage, pipeline, outputs }, product);
    open = hash;
    if (text.length < PIECE_LENGTH) continue;
    yield text;
    text = "";
  }
  yield `${text}${open === undefined ? "" : "\n]"}}}\n`;
}
