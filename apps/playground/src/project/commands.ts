// The command lines that do what the page does, on the files that it downloads.
import type { Format } from "shaderlift";
import type { ShaderSummary } from "../worker/protocol.ts";
import { type HostChoice, isCustom, isDefault } from "./host.ts";
import { type Project, sourceNames } from "./project.ts";

export const PROFILE_FILE = "host.profile.json";

/** A file's name that needs no quoting, and stays in its folder. */
export function slug(title: string): string {
  const stem = title.replace(/\.job\.json$/i, "").toLowerCase();
  return stem.replace(/[^a-z\d]+/g, "-").replace(/^-|-$/g, "") || "shader";
}

export function jobFile({ title }: Project): string {
  return `${slug(title)}.job.json`;
}

/** What a document's text is saved as. A job's source cannot have the name of the binary that it makes. */
export function textFile(project: Project, id: string): string {
  const isOwnFile = project.job === undefined && sourceNames(project).includes(id);
  return isOwnFile ? id : `${id.replace(/\.bin$/i, "").replace("#", ".")}.s`;
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function path(name: string): string {
  return name.startsWith("-") ? `./${name}` : name;
}

function option(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : [`--${name}`, value];
}

export function commandsFor(project: Project, shader: ShaderSummary, format: Format, host: HostChoice): string[] {
  const profile = option("profile", isDefault(host) ? undefined : isCustom(host) ? PROFILE_FILE : host.extends);
  const compile = (...input: string[]): string[] => ["compile", ...input, "--to", format, ...profile, "-o", "out"];
  const asm = (id: string, out: string): string[] => [
    "asm",
    path(textFile(project, id)),
    "--isa",
    shader.isa,
    "-o",
    path(out),
  ];
  const bare = ["--isa", shader.isa, "--stage", shader.stage];
  const lines: string[][] = [];
  if (project.job !== undefined) {
    lines.push(...sourceNames(project).map((name) => asm(name, name)));
    lines.push(compile(jobFile(project)), ["run", jobFile(project), "--on", "interpreter", ...profile, "--out", "out"]);
  } else if (!Object.hasOwn(project.texts, shader.id)) {
    lines.push(
      compile(path(shader.file), ...((project.isa ?? project.stage) ? bare : []), ...option("entry", shader.name)),
    );
  } else if (shader.isa === "ir") lines.push(compile(path(textFile(project, shader.id))));
  else lines.push(asm(shader.id, "code.bin"), compile("code.bin", ...bare));
  return lines.map((words) => `shaderlift ${words.map(quoted).join(" ")}`);
}
