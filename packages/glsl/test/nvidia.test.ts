// What the default output avoids for the sake of NVIDIA's OpenGL driver. The runner's driver-faults.test.ts runs it there.
import { PROFILES, type Profile } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { hasTool, validateGlsl } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { emitGlsl } from "../src/index.ts";

/** A shader that makes `%y` of the word `%x`, or of `%w`, which holds it twice. */
function textOf(body: string, profile?: Profile): string {
  const program = parseIr(`shader {"stage":"fragment"}
    buffer0 {"binding":"storage","source":{"kind":"state","block":"data"}}
    %x = load.i32.buffer buffer0, 0
    %w = pack %x, %x
    ${body}
    store.buffer buffer0, 4, %y`);
  return emitGlsl(program, profile).text;
}

const BOTH_SIGNS = "%u = inttofloat.f32.i32 %x\n%s = inttofloat.f32.i32.signed %x\n%y = xor.i32 %u, %s";

test.each([
  ["fast math", "%y = fadd.f32.flush %x, 1.0", "#pragma optionNV(fastmath off)"],
  ["a constant zero in a sum", "%y = fadd.f32.flush %x, 0", " + zero"],
  ["a constant -0", "%y = fmul.f32.flush %x, 0x80000000", "minus_zero(zero)"],
  ["a product that only flushes", "%y = fmul.f32.flush %x, 1.0", " * (1.0 + zero)"],
  ["a conversion that flushes", "%d = fconvert.f64.f32.flush %x\n%y = high %d", "< 1.1754944e-38 ?"],
  ["a minimum that flushes beside a NaN", "%y = fmin.f32.flush %x, 2.0", "min(isnan(a) ? b : a, "],
  ["x − x", "%y = fsub.f32.flush %x, %x", " | floatBitsToUint(zero)) - "],
  ["a double that needs rounding", "%d = fmul.f64 %w, 0.1\n%y = low %d", "uvec2(0x9999999au, 0x3fb99999u)) /* 0.1 */"],
  ["a conversion with each sign", BOTH_SIGNS, "from_uint(n"],
  ["a float that becomes 64 bits", "%l = floattoint.i64.f32 %x\n%y = high %l", "to_uint64("],
  ["a long shift past 31", "%l = shl.i64 %w, 52\n%y = high %l", ".x << 20u"],
  ["a 64-bit atomic", "%l = atomic.i64.i64.buffer.add buffer0, 8, %w\n%y = high %l", "GL_NV_gpu_shader5 : enable"],
  ["demotion", "demote\n%y = not.i32 %x", "discard;"],
])("%s", (_, body, expected) => {
  const text = textOf(body);
  expect(text).toContain(expected);
  if (hasTool("glslangValidator")) validateGlsl(text, "fragment");
});

test("other shaders stay plain", () => {
  expect(textOf("%y = not.i32 %x")).not.toMatch(/pragma|zero/);
  expect(textOf("%y = fadd.f32.flush %x, 0", PROFILES.loose)).not.toMatch(/pragma|zero/);
  expect(textOf("%y = inttofloat.f32.i32 %x")).not.toContain("from_uint");
  expect(textOf("%d = fmul.f64 %w, 0.375\n%y = low %d")).toContain("0.375lf");
});

test("no switch over an image array's elements parts lanes that have yet to meet", () => {
  const fetching = (last: string): string =>
    emitGlsl(
      parseIr(`shader {"stage":"fragment"}
        buffer0 {"binding":"storage","source":{"kind":"state","block":"data"}}
        image0 {"binding":"sampled","dimension":"2d","kind":"uint","elements":[{"image":[1]},{"image":[2]}]}
        %x = load.i32.buffer buffer0, 0
        %t = fetch.i32 image0, element=%x, x=0, y=0, lod=0
        %r = extract.i32 0, %t
        %y = ${last}
        store.buffer buffer0, 4, %y`),
    ).text;
  expect(fetching("not.i32 %r")).toContain("switch (n0)");
  const meeting = fetching("readfirst.i32 %r");
  expect(meeting).not.toContain("switch");
  expect(meeting).toMatch(/if \(n0 == 0u\) .*fs_tex0\[0\].*\n *if \(n0 >= 1u\) .*fs_tex0\[1\]/);
  if (hasTool("glslangValidator")) validateGlsl(meeting, "fragment");
});
