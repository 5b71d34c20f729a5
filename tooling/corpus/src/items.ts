import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { recognise, suggestedIsa } from "shaderlift";

/** A job, or a shader file taken without any guest state. */
export interface Item {
  readonly kind: "job" | "binary";
  readonly path: string;
  /** Its path inside the corpus. */
  readonly name: string;
  /** The folder part of its name. */
  readonly set: string;
  readonly tags: readonly string[];
}

export interface Selection {
  /** Keeps the items whose name holds any of these. */
  readonly filter?: readonly string[];
  /** Keeps the jobs that have any of these. */
  readonly tag?: readonly string[];
}

/** Its binaries must be collected first, so it is only run when it is the folder given. */
const LEFT_OUT = "public";

/** The items of a corpus in the order of their names. */
export async function findItems(root: string, { filter, tag }: Selection): Promise<Item[]> {
  const names = readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => !name.startsWith(`${LEFT_OUT}/`) && (!filter || filter.some((part) => name.includes(part))))
    .sort();
  const items: Item[] = [];
  for (const name of names) {
    const path = join(root, name);
    if (!statSync(path).isFile()) continue;
    const place = { path, name, set: posix.dirname(name) };
    if (name.endsWith(".job.json")) {
      items.push({ kind: "job", ...place, tags: tagsOf(path) });
    } else if (suggestedIsa(name) || (await recognise(readFileSync(path)))) {
      items.push({ kind: "binary", ...place, tags: [] });
    }
  }
  return items.filter(({ tags }) => !tag || tag.some((wanted) => tags.includes(wanted)));
}

function tagsOf(path: string): string[] {
  try {
    const { tags } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    return Array.isArray(tags) ? tags : [];
  } catch {
    // Running it will say what is wrong.
    return [];
  }
}
