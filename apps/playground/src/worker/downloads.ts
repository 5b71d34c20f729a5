import { type Format, TARGETS } from "shaderlift";
import { jobFile, PROFILE_FILE, slug, textFile } from "../project/commands.ts";
import { isCustom } from "../project/host.ts";
import { sourceNames } from "../project/project.ts";
import { assembled } from "./assembler.ts";
import type { NamedBytes, Selection } from "./protocol.ts";
import { chooseShader, openWorkspace, profileOf } from "./workspace.ts";

export type Download = "output" | "reflection" | "code" | "project";

function bytesOf(content: Uint8Array | string | object): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
}

export async function prepare(what: Download, selection: Selection, format: Format): Promise<NamedBytes> {
  if (what === "project") return archive(selection);
  const shader = chooseShader(await openWorkspace(selection.project), selection.shader);
  const stem = `${slug(selection.project.title)}.${shader.summary.stage}`;
  const { code, lift } = await shader.edited();
  if (what === "code") return { name: `${stem}.bin`, bytes: code };
  const { output, reflection } = (await TARGETS[format].load())(lift(), profileOf(selection.host));
  const name = `${stem}.${TARGETS[format].extension}`;
  return what === "output" ? { name, bytes: bytesOf(output) } : { name: `${name}.json`, bytes: bytesOf(reflection) };
}

/** It holds the user's text even where that does not assemble. */
async function archive({ project, host }: Selection): Promise<NamedBytes> {
  const files = new Map(Object.entries(project.files));
  for (const [id, text] of Object.entries(project.texts)) files.set(textFile(project, id), bytesOf(text));
  if (project.job !== undefined) {
    files.set(jobFile(project), bytesOf(project.job));
    for (const name of sourceNames(project)) {
      await assembled(project.texts[name], project.isa).then(
        ({ code }) => files.set(name, code),
        () => {},
      );
    }
  }
  if (isCustom(host)) files.set(PROFILE_FILE, bytesOf(host));
  const flat = [...files].map(([name, bytes]) => [name.replace(/[\\/]/g, "_"), bytes]);
  return { name: `${slug(project.title)}.zip`, bytes: (await import("fflate")).zipSync(Object.fromEntries(flat)) };
}
