import { PROFILES } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { expect, test } from "vitest";
import { emitWgsl } from "../src/index.ts";

/** A compute shader that sums one word of each of so many buffers into the first. */
function summing(binding: string, count: number): string {
  const indices = Array.from({ length: count }, (_, at) => at + 1);
  const buffer = (at: number, kind: string): string =>
    `buffer${at} ${JSON.stringify({ binding: kind, source: { kind: "state", block: `b${at}` } })}`;
  return [
    'shader {"stage":"compute"}',
    buffer(0, "storage"),
    ...indices.map((at) => buffer(at, binding)),
    "%s0 = input.i32 localIndex",
    ...indices.flatMap((at) => [
      `%x${at} = loadconstant.i32 buffer${at}, 0`,
      `%s${at} = iadd.i32 %s${at - 1}, %x${at}`,
    ]),
    `store.buffer buffer0, 0, %s${count}`,
  ].join("\n");
}

test.each([
  ["storage", 7, false],
  ["storage", 8, true],
  ["uniform", 18, true],
])("%s buffers: %i and an output stay within WebGPU's default limits", (binding, count, bundled) => {
  const { text, bundleLayout } = emitWgsl(parseIr(summing(binding, count)));
  expect(bundleLayout !== undefined).toBe(bundled);
  expect(text.match(/var<storage/g)?.length).toBeLessThanOrEqual(8);
  expect(text.match(/var<uniform/g)?.length ?? 0).toBeLessThanOrEqual(12);
});

test("products are rounded before they are added, unless the profile is loose", () => {
  const program = parseIr(`shader {"stage":"fragment"}
    %x = input.f32 generic0.x
    %product = fmul.f32.any %x, %x
    %sum = fadd.f32.any %product, 0.0
    output.f32 generic0.x, %sum`);
  const { text, reflection } = emitWgsl(program);
  expect(text).toContain("out.out0.x = add(mul(in0.x, in0.x), 0.0);");
  expect(reflection.buffers.map(({ resource }) => resource.source)).toEqual([{ kind: "data", words: [0] }]);
  expect(emitWgsl(program, PROFILES.loose).text).toContain("out.out0.x = in0.x * in0.x + 0.0;");
});

test.each([
  [
    'shader {"stage":"geometry","geometry":{"input":"points","output":"points","maxVertices":1,"invocations":1}}',
    "WebGPU has no geometry stage",
  ],
  ['shader {"stage":"tessControl","patchVertices":3}', "WebGPU has no tessellation stage"],
  ['shader {"stage":"vertex"}\noutput.i32 layer, 1', "WGSL has no layer output in the vertex stage"],
])("%j is refused by name", (ir, message) => {
  expect(() => emitWgsl(parseIr(ir))).toThrow(message);
});

/** Each invocation stores a word, runs these lines and loads a word. */
function between(...lines: string[]): string {
  return [
    'shader {"stage":"compute","groupSize":[64,1,1]}',
    'buffer0 {"binding":"storage","source":{"kind":"state","block":"b"}}',
    "%lane = input.i32 localIndex",
    "%odd = icompare.i32.gt %lane, 7",
    "%at = shl.i32 %lane, 2",
    "store.buffer buffer0, %at, %lane",
    ...lines,
    "%found = load.i32.buffer buffer0, 0",
    "store.buffer buffer0, %at, %found",
  ].join("\n");
}

test.each([
  ["that every invocation reaches", between("fence.workgroup"), 1],
  ["that no access follows", `${between()}\nfence.device`, 0],
])("a fence %s is written", (_, ir, barriers) => {
  expect(emitWgsl(parseIr(ir)).text.match(/storageBarrier/g)?.length ?? 0).toBe(barriers);
});

test.each([
  ["among workgroups", between("fence.device @0x20")],
  ["in a branch", between("if %odd", "fence.workgroup @0x20", "endif")],
  [
    "after a break",
    between("loop", "barrier.workgroup", "if %odd", "break", "endif", "fence.workgroup @0x20", "endloop"),
  ],
])("a fence %s is refused", (_, ir) => {
  expect(() => emitWgsl(parseIr(ir))).toThrow("at 0x20: WGSL has no memory fence apart from a barrier");
});

test("an image that is only measured and written needs no feature", () => {
  const { text, reflection } = emitWgsl(
    parseIr(`shader {"stage":"compute"}
      image0 {"binding":"storage","dimension":"2d","kind":"float","format":"rgba8unorm","elements":[{"image":[1]}]}
      %size = imagesize image0
      %width = extract.i32 0, %size
      imagestore.i32 image0, x=0, y=0, data0=%width`),
  );
  expect(text).toContain("texture_storage_2d<rgba8unorm, write>");
  expect(reflection.requires).toEqual([]);
});

test("the switch over an image array's elements counts as a construct", () => {
  const nested = (depth: number): string => `shader {"stage":"compute","groupSize":[64,1,1]}
    image0 {"binding":"storage","dimension":"2d","kind":"uint","elements":[{"image":[1]},{"image":[2]}]}
    %n = input.i32 localIndex
    ${Array.from({ length: depth }, (_, at) => `%p${at} = icompare.i32.ne %n, ${at + 1}\nif %p${at}`).join("\n")}
    imagestore.i32 image0, element=%n, x=0, y=0, data0=%n
    ${"endif\n".repeat(depth)}`;
  expect(emitWgsl(parseIr(nested(61))).text).toContain("default: { if (all(");
  expect(() => emitWgsl(parseIr(nested(62)))).toThrow("WGSL cannot nest more than 62 constructs");
});
