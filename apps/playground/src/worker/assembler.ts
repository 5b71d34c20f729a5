import { type Assembly, assembleLines, type Isa } from "shaderlift";

/** Enough for every stage of a job, so that an edit assembles only its own text. */
const KEPT = 8;

const recent: { readonly text: string; readonly isa?: Isa; readonly assembly: Assembly }[] = [];

export async function assembled(text: string, isa: Isa | undefined): Promise<Assembly> {
  const at = recent.findIndex((known) => known.text === text && (known.isa === isa || known.assembly.isa === isa));
  const entry = at < 0 ? { text, isa, assembly: await assembleLines(text, isa) } : recent.splice(at, 1)[0];
  recent.unshift(entry);
  recent.splice(KEPT);
  return entry.assembly;
}
