// A link holds the whole state in its fragment, which browsers do not send: `#v1.` and then deflated JSON in base64url.
import { PROFILE_NAMES, ShaderError } from "@shaderlift/ir";
import { fromBase64, toBase64 } from "@shaderlift/runner";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { FORMATS, ISAS } from "shaderlift";
import * as v from "valibot";
import type { HostChoice } from "./host.ts";
import { type ProjectContent, STAGES } from "./project.ts";
import { TOOLS, type ViewChoice } from "./view.ts";

const VERSION = "1";
/** Of the JSON. Browsers refuse addresses of about half this. */
const MAX_BYTES = 4 * 2 ** 20;
const MAX_FRAGMENT = 2 ** 20;

export interface Shared {
  readonly project: ProjectContent;
  readonly host: HostChoice;
  readonly view: ViewChoice;
}

const schema = v.object({
  project: v.object({
    title: v.string(),
    files: v.record(v.string(), v.pipe(v.string(), v.transform(fromBase64))),
    texts: v.record(v.string(), v.string()),
    job: v.optional(v.string()),
    isa: v.optional(v.picklist(ISAS)),
    stage: v.optional(v.picklist(STAGES)),
  }),
  // The compiler checks the other fields, as it does a profile file's.
  host: v.looseObject({ extends: v.picklist(PROFILE_NAMES) }),
  view: v.object({ shader: v.optional(v.string()), format: v.picklist(FORMATS), tool: v.picklist(TOOLS) }),
});

export function toFragment({ project: { title, files, texts, job, isa, stage }, host, view }: Shared): string {
  const encoded = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, toBase64(bytes)]));
  const json = strToU8(JSON.stringify({ project: { title, files: encoded, texts, job, isa, stage }, host, view }));
  const packed = json.length <= MAX_BYTES && toBase64(deflateSync(json));
  if (!packed || packed.length > MAX_FRAGMENT) throw new ShaderError("limit", "these files are too large for a link");
  return `#v${VERSION}.${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function fromFragment(fragment: string): Shared {
  const [, version, packed = ""] = /^#v(\d+)\.(.*)$/.exec(fragment) ?? [];
  if (version !== undefined && version !== VERSION) {
    throw new ShaderError("unsupported", `the link is of format ${version}, and this playground reads ${VERSION}`);
  }
  try {
    const deflated = fromBase64(packed.slice(0, MAX_FRAGMENT).replaceAll("-", "+").replaceAll("_", "/"));
    return v.parse(schema, JSON.parse(strFromU8(inflateSync(deflated, { out: new Uint8Array(MAX_BYTES) }))));
  } catch {
    throw new ShaderError("malformed", "the link is damaged or cut short");
  }
}
