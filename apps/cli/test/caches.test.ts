import type { Reflection } from "@shaderlift/ir";
import { assemble } from "shaderlift";
import { describe, expect, test } from "vitest";
import {
  FRAGMENT_HEADER,
  ryujinxCache,
  struct,
  u32,
  VERTEX_HEADER,
  vulkanKey,
  type YuzuShader,
  yuzuCache,
  yuzuPipeline,
} from "./caches.ts";
import { CODE, Workspace } from "./workspace.ts";

const VERTEX = await assemble("ALD R0, a[0x90]\nAST a[0x70], R0\nEXIT", "maxwell");
const FRAGMENT = await assemble("TXQ R0, R0, TEX_HEADER_DIMENSION, 0x8, 0x7\nEXIT", "maxwell");
const ALPHA_TEST = { alphaTest: { compare: "greater", reference: 0.5 } };

function expectRecordedState(files: Workspace, isComplete = true): void {
  const variants = files.variants();
  const [compute, vertex, fragment] = ["compute", "vertex", "fragment"].map((stage) =>
    variants.find((variant) => variant.stage === stage),
  );
  expect(compute?.reflection.shader.groupSize).toEqual([8, 4, 2]);
  expect(fragment?.reflection.images[0].resource).toMatchObject({ dimension: "cube", arrayed: true, kind: "uint" });
  expect(fragment?.pipeline).toEqual(isComplete ? ALPHA_TEST : undefined);
  const kind = { query: "attributeKind:1", answer: isComplete ? "uint" : "float", assumed: !isComplete };
  expect(vertex?.reflection.dependencies).toContainEqual(kind);
}

describe("yuzu", () => {
  const compute = yuzuPipeline([{ stage: 5, code: CODE }], struct(24, { 0: u32(0xcc) }));
  const draw = (key: Buffer, handle = 0x123): Buffer =>
    yuzuPipeline(
      [
        { stage: 0, header: VERTEX_HEADER, code: VERTEX },
        { stage: 4, header: FRAGMENT_HEADER, code: FRAGMENT, textures: [{ handle, type: 6, format: 58 }] },
      ],
      key,
    );

  test.each([1032, 1048, 1056])("Vulkan keys of %i bytes give their state, and shared shaders come once", (size) => {
    const cache = yuzuCache(draw(vulkanKey(size)), compute, draw(vulkanKey(size), 0x456));
    const files = new Workspace({ "vulkan.bin": cache });
    expect(files.run("compile vulkan.bin -o out")).toMatchObject({ status: 0 });
    expect(files.list("out").filter((name) => name.endsWith(".spv"))).toEqual([
      "vulkan.00000000000000aa_vertex.spv",
      "vulkan.00000000000000bb_fragment.spv",
      "vulkan.00000000000000cc_compute.spv",
    ]);
    expectRecordedState(files);
  });

  test.each([624, 1100])("with keys of %i bytes, what they do not tell is assumed", (size) => {
    const files = new Workspace({ "a.bin": yuzuCache(draw(struct(size, { 8: [1], 40: [2] })), compute) });
    expect(files.run("compile a.bin -o out")).toMatchObject({ status: 0 });
    expectRecordedState(files, false);
  });

  /** As the emulator stores it, the code is not padded to a whole group. */
  async function imagesOf(text: string, textures: YuzuShader["textures"]): Promise<unknown[]> {
    const lines = `${text}\nEXIT`;
    const count = lines.split("\n").length;
    const code = (await assemble(lines, "maxwell")).subarray(0, 8 * (count + Math.ceil(count / 3)));
    const files = new Workspace({ "a.bin": yuzuCache(yuzuPipeline([{ stage: 5, code, textures }], Buffer.alloc(24))) });
    const { reflection } = JSON.parse(files.run("info a.bin --json").stdout).shaders[0];
    return (reflection as Reflection).images.map(({ resource }) => resource);
  }

  test("a storage image has a format, though no type is recorded", async () => {
    const images = await imagesOf("SUST.P.2D [R0], R4, 0x8", [{ handle: 0x101, format: 58 }]);
    expect(images).toMatchObject([{ binding: "storage", dimension: "2d", kind: "uint" }]);
  });

  test("a texture keeps its type beside a separate sampler whose word is that of an unbound texture", async () => {
    const text = `MOV R0, c[0x2][0x20]
      LOP.OR R0, R0, c[0x2][0x24]
      TXQ.B R0, R0, TEX_HEADER_DIMENSION, 0x0, 0x1
      STS [RZ], R0`;
    const images = await imagesOf(text, [
      { handle: 0x101, type: 4 },
      { handle: 0, type: 0 },
    ]);
    expect(images).toMatchObject([{ dimension: "3d" }]);
  });

  test("the pipelines around damage are compiled", () => {
    const broken = Buffer.from(compute).fill(0xff, 12, 20);
    const files = new Workspace({
      "a.bin": yuzuCache(draw(vulkanKey(1032)), broken, compute, compute.subarray(0, 99)),
    });
    const { status, stderr } = files.run("compile a.bin -o out");
    expect(status).toBe(1);
    expect(stderr).toContain("3 shaders compiled, 2 refused");
    expectRecordedState(files);
  });
});

describe("Ryujinx", () => {
  const programs = [CODE, Buffer.concat([VERTEX_HEADER, VERTEX]), Buffer.concat([FRAGMENT_HEADER, FRAGMENT])] as const;

  test.each([0, 1, 2] as const)("a folder packed with method %i gives its state", (method) => {
    const files = new Workspace(ryujinxCache(method, programs));
    expect(files.run("compile cache -o out")).toMatchObject({ status: 0, stderr: "3 shaders compiled, 0 refused\n" });
    expectRecordedState(files);
  });

  test("a missing file is named", () => {
    const { "cache/guest.data": _, ...rest } = ryujinxCache(2, programs);
    expect(new Workspace(rest).run("compile cache -o out").stderr).toContain("needs guest.data beside it");
  });

  test("a record that unpacks past the limit is refused, and the others are compiled", () => {
    const files = new Workspace(ryujinxCache(1, [Buffer.alloc(5 * 2 ** 20), programs[1], programs[2]]));
    expect(files.run("compile cache -o out").stderr).toMatch(/more than 4 MiB\n2 shaders compiled, 1 refused/);
  });
});

test("Xenia's cache is read up to where it is cut short", async () => {
  const code = await assemble("alloc colors\nexece\n  max oC0, r0, r0", "xenos");
  const record = (hash: number): Buffer => Buffer.concat([u32(hash, 0, 0x8000_0000 + code.length / 4), code]);
  const cache = Buffer.concat([Buffer.from("XESH\x20\x20\x12\x19"), record(1), record(2), record(3).subarray(0, 20)]);
  const { stderr } = new Workspace({ "a.xsh": cache }).run("compile a.xsh -o out");
  expect(stderr).toMatch(/cut short\n1 shader compiled, 1 duplicate, 1 refused/);
});
