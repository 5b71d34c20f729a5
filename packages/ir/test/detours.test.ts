// The patterns that NVIDIA's driver gets wrong are gone. The runner's driver-faults.test.ts checks the results.
import { expect, test } from "vitest";
import { DESKTOP, lower, PROFILES, type Program, printIr } from "../src/index.ts";
import { Rewriter } from "../src/passes/rewriter.ts";
import { parseIr } from "../src/text/parse.ts";

/** A shader that makes `%y` of the word `%x`. */
function built(body: string): Program {
  const parsed = parseIr(`shader {"stage":"fragment"}
    buffer0 {"binding":"storage","source":{"kind":"state","block":"data"}}
    %x = load.i32.buffer buffer0, 0
    ${body}
    store.buffer buffer0, 4, %y`);
  return new Rewriter(parsed).run();
}

test.each([
  ["a field at a computed offset", "%o = and.i32 %x, 15\n%y = bitextract.signed 77, %o, 3", /signed %\d+, 0, 3/],
  ["a signed byte as an unsigned number", "%f = bitextract.signed %x, 8, 8\n%y = inttofloat.f32.i32 %f", /shr.*, 24/],
  ["a shifted difference from zero", "%n = isub.i32 0, %x\n%y = shr.i32 %n, 16", /xor.*, 0xffff\b/],
  ["a shifted product with -1", "%n = imul.i32 %x, -1\n%y = shr.i32 %n, 16", /xor.*, 0xffff\b/],
  ["a shifted complement plus one", "%c = not.i32 %x\n%n = iadd.i32 %c, 1\n%y = shr.i32 %n, 16", /xor.*, 0xffff\b/],
  ["a choice of two truths", "%c = icompare.i32.eq %x, 0\n%y = select.i32 %c, 1.0, -1", /or.i32.*, 0x3f800000/],
  ["a magnitude above -1", "%m = fabs.f32 %x\n%c = fcompare.f32.gt %m, -1.0\n%y = select.i32 %c, 1, 2", /f32.ordered/],
  ["a clamped difference", "%d = iadd.i32 %x, -1\n%y = fsaturate.f32 %d", /imax.i32.signed %\d+, 0/],
  ["a half with its bytes swapped", "%l = shl.i32 %x, 8\n%h = bitextract %x, 8, 8\n%y = or.i32 %l, %h", /swapbytes/],
])("%s is built another way", (_, body, expected) => {
  expect(printIr(built(body))).toMatch(expected);
});

test.each(["gt %m, 0.0", "ge %m, 1.0", "gt.flush %m, -1e-45", "le %m, 0.0", "ge 0.0, %m", "ne %m, 0.0"])(
  "a test that some magnitudes fail stays: %s",
  (comparison) => {
    const program = built(`%m = fabs.f32 %x\n%c = fcompare.f32.${comparison}\n%y = select.i32 %c, 1, 2`);
    expect(printIr(program)).toContain(`fcompare.f32.${comparison.split(" ")[0]} `);
  },
);

test.each([
  ["a loaded word plus a constant", "%t = iadd.i32 %x, 24", false],
  ["a choice of it and zero", "%c = icompare.i32.eq %x, 9\n%t = select.i32 %c, %x, 0", false],
  ["random bits under an exponent", "%h = imul.i32 %x, %x\n%t = or.i32 %h, 1.0", false],
  ["a choice of it and a denormal", "%c = icompare.i32.eq %x, 9\n%t = select.i32 %c, %x, 1", true],
  ["its one bit", "%t = shr.i32 %x, 31", true],
])("%s is hidden only if a compiler might find it to be denormal", (_, operand, hidden) => {
  const program = built(`${operand}\n%y = fmul.f32.flush %t, 3.0`);
  const flushing = { ...DESKTOP, denormals: { ...DESKTOP.denormals, f32: "flush" } } as const;
  expect(lower(program, flushing) !== program).toBe(hidden);
  expect(lower(program, DESKTOP)).toBe(program);
});

test("a loop gets another exit only if its own lies in an arm within an arm", () => {
  const loop = (body: string): Program =>
    built(`%y = not.i32 %x
    loop
      %n = atomic.i32.i32.buffer.add buffer0, 8, %x
      %p = icompare.i32.gt %n, 9
      ${body}
    endloop`);
  const exit = "if %p\nbreak\nendif";
  const shallow = loop(exit);
  const nested = loop(`%q = icompare.i32.ne %n, %x\nif %q\nstore.buffer buffer0, 12, %n\n${exit}\nendif`);
  expect(lower(shallow, DESKTOP)).toBe(shallow);
  expect(lower(nested, PROFILES.amd)).toBe(nested);
  expect(printIr(lower(nested, DESKTOP)).match(/break/g)).toHaveLength(2);
});
