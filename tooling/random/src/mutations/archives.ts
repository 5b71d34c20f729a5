// Inputs that hold several shaders, or come as several files.
import type { Program } from "@shaderlift/ir";
import { pick, type Random } from "@shaderlift/testing";
import { assemble, readShaders } from "shaderlift";
import { scan } from "shaderlift/scan";
import { decompress } from "../../../../apps/cli/src/zlib.ts";
import * as caches from "../../../../apps/cli/test/caches.ts";
import { NVN_CODE, NVN_CONTROL } from "../../../../packages/maxwell/test/sample-files.ts";
import { edgeBytes } from "../edges.ts";
import type { Trial } from "../trial.ts";
import type { Judge } from "./judge.ts";
import { mutateBytes } from "./mutate.ts";
import type { Originals } from "./originals.ts";

/** By name. The first is the one to open, and the others lie beside it. */
type Files = Readonly<Record<string, Uint8Array>>;

async function cacheFiles(): Promise<Files[]> {
  const { FRAGMENT_HEADER, VERTEX_HEADER, ryujinxCache, struct, vulkanKey, yuzuCache, yuzuPipeline } = caches;
  const [compute, vertex, fragment] = await Promise.all(
    ["S2R R0, SR_TID.X; STS [R0], R0", "ALD R0, a[0x90]; AST a[0x70], R0", "TEX R0, R0, 0x8, ARRAY_CUBE, 0xf"].map(
      (text) => assemble(`${text}; EXIT`, "maxwell"),
    ),
  );
  const drawn = [
    { stage: 0, header: VERTEX_HEADER, code: vertex },
    { stage: 4, header: FRAGMENT_HEADER, code: fragment, textures: [{ handle: 1, type: 6, format: 58 }] },
  ];
  const launched = yuzuPipeline([{ stage: 5, code: compute }], struct(24, { 0: [1] }));
  const programs = [
    compute,
    Buffer.concat([VERTEX_HEADER, vertex]),
    Buffer.concat([FRAGMENT_HEADER, fragment]),
  ] as const;
  return [
    ...[1032, 1048, 1056].map((size) => ({ "cache/yuzu": yuzuCache(yuzuPipeline(drawn, vulkanKey(size)), launched) })),
    ...([0, 0, 1, 2] as const).map((method) => ryujinxCache(method, programs)),
    { "cache/a.code": NVN_CODE, "cache/a.control": NVN_CONTROL },
  ];
}

export async function cacheMutations(_: Originals, judge: Judge): Promise<(random: Random) => Trial> {
  const all = await cacheFiles();
  return (random) => {
    const original = pick(random, all);
    const [fileName] = Object.keys(original);
    const [changed, bytes] = pick(random, Object.entries(original));
    const input = mutateBytes(random, bytes, bytes, 4);
    const files = { ...original, [changed]: input };
    const sibling = (name: string): Uint8Array | undefined => files[`cache/${name}`];
    const options = { fileName, sibling, decompress, onDamage: random(2) ? () => {} : undefined };
    const lift = async (): Promise<Program[]> =>
      (await readShaders(files[fileName], options)).map(({ lift }) => lift());
    return { input, check: () => judge.outcome(random, lift) };
  };
}

const MAX_EMBEDDED_BYTES = 8192;

/** A scan that finds nothing counts as a refusal. */
export function scanMutations({ files }: Originals, judge: Judge): (random: Random) => Trial {
  const byIsa = [...new Set(files.map(({ isa }) => isa))].map((wanted) =>
    files.filter(({ isa, bytes }) => isa === wanted && bytes.length <= MAX_EMBEDDED_BYTES),
  );
  return (random) => {
    const any = (): Uint8Array => pick(random, pick(random, byIsa)).bytes;
    const gap = (): Uint8Array => edgeBytes(random, 4).subarray(random(17));
    const embedded = Array.from({ length: 1 + random(2) }, () => [gap(), mutateBytes(random, any(), any(), 4)]);
    const input = Uint8Array.from(Buffer.concat([...embedded.flat(), gap()]));
    const lift = (): Program[] => [...scan(input)].flatMap(({ shaders }) => shaders.map((shader) => shader.lift()));
    return { input, check: () => judge.outcome(random, lift) };
  };
}
