import { PROFILES } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { describe, expect, test } from "vitest";
import { emitGlsl } from "../src/index.ts";

const HEADER = `shader {"stage":"compute"}
buffer0 {"binding":"storage","source":{"kind":"state","block":"data"}}
`;

/** The lines of `main` for a compute shader with one buffer, on a host that checks its bounds. */
function body(ir: string): string[] {
  const { text } = emitGlsl(parseIr(HEADER + ir), PROFILES.desktop);
  return text
    .slice(text.indexOf("void main"))
    .split("\n")
    .slice(1, -2)
    .map((line) => line.slice(2));
}

describe("expressions", () => {
  test("nest, with only the parentheses that they need", () => {
    expect(
      body(`
        %x = input.i32 localId.x
        %y = input.i32 localIndex
        %sum = iadd.i32 %x, -3
        %product = imul.i32 %sum, %y
        %less = isub.i32 %y, %product
        %masked = and.i32 %less, 0xff00
        store.buffer buffer0, 0, %masked`),
    ).toEqual([
      "cs_data[0u] = (gl_LocalInvocationIndex - (gl_LocalInvocationID.x - 3u) * gl_LocalInvocationIndex) & 0xff00u;",
    ]);
  });

  test("keep a load ahead of a store that follows it", () => {
    expect(
      body(`
        %old = load.i32.buffer buffer0, 0
        store.buffer buffer0, 0, 7
        store.buffer buffer0, 4, %old`),
    ).toEqual(["uint n0 = cs_data[0u];", "cs_data[0u] = 7u;", "cs_data[1u] = n0;"]);
  });

  test("on floats end in a precise variable, and spell constants shortest", () => {
    expect(
      body(`
        %x = load.f32.buffer buffer0, 0
        %product = fmul.f32.flush %x, 0.1
        %sum = fadd.f32.flush %product, 0x7f800000
        store.buffer buffer0, 0, %sum`),
    ).toEqual(["precise float x0 = cs_data[0u] * 0.1 + uintBitsToFloat(0x7f800000u);", "cs_data[0u] = x0;"]);
  });

  test("call a routine for what the host would round wrongly", () => {
    expect(
      body(`
        %x = load.f32.buffer buffer0, 0
        %sum = fadd.f32.up.flush %x, 1.5
        store.buffer buffer0, 0, %sum`),
    ).toEqual(["cs_data[0u] = fadd_up_flush(cs_data[0u], 1.5);"]);
  });
});

describe("control flow", () => {
  test("a counted loop is a for, and its sum has one variable", () => {
    expect(
      body(`
        %n = input.i32 localIndex
        loop
          %i = phi.i32 0, %next
          %sum = phi.i32 1, %more
          %done = icompare.i32.ge %i, %n
          if %done
            break
          endif
          %more = iadd.i32 %sum, %i
          %next = iadd.i32 %i, 1
        endloop
        %total = phi.i32 %sum
        store.buffer buffer0, 0, %total`),
    ).toEqual([
      "uint n1 = 1u;",
      "for (uint n0 = 0u; n0 < gl_LocalInvocationIndex; n0 += 1u) {",
      "  n1 += n0;",
      "}",
      "cs_data[0u] = n1;",
    ]);
  });

  test("an if in an else joins it, and assigns the outer variable", () => {
    expect(
      body(`
        %n = input.i32 localIndex
        %first = icompare.i32.eq %n, 1
        if %first
        else
          %second = icompare.i32.eq %n, 2
          if %second
          else
          endif
          %inner = phi.i32 20, 30
        endif
        %outer = phi.i32 10, %inner
        store.buffer buffer0, 0, %outer`),
    ).toEqual([
      "uint n0;",
      "if (gl_LocalInvocationIndex == 1u) {",
      "  n0 = 10u;",
      "} else if (gl_LocalInvocationIndex == 2u) {",
      "  n0 = 20u;",
      "} else {",
      "  n0 = 30u;",
      "}",
      "cs_data[0u] = n0;",
    ]);
  });
});

test("names from a file stay inside their identifiers and comments", () => {
  const name = "a__b */\n#error é";
  const members = [0, 16].map((offset) => ({ name, offset, bytes: 16 }));
  const buffer = (index: number): string =>
    `buffer${index} ${JSON.stringify({ binding: "uniform", source: { kind: "state", block: `c${index}` }, members })}`;
  const { text } = emitGlsl(
    parseIr(`shader ${JSON.stringify({ stage: "vertex", outputs: { 128: { name } } })}
      ${buffer(0)}
      ${buffer(1)}
      %x = loadconstant.f32 buffer0, 0
      %y = loadconstant.f32 buffer0, 20
      %i = input.i32 vertexIndex
      %z = loadconstant.f32 buffer1, %i
      output.f32 generic0.x, %x
      output.f32 generic0.y, %y
      output.f32 generic0.z, %z`),
  );
  expect(text).toContain("out_a_b_error.x = vs_a_b_error.x;");
  expect(text).toMatch(/out_a_b_error.y = vs_a_b_error_\d+\.y;/);
  expect(text).toContain("// vs_c1[1]: a_b_error\n");
  expect(text).not.toMatch(/#error|__|é/);
});

test("each line maps to every guest instruction in it", () => {
  const program = parseIr(`${HEADER}
    %x = input.i32 localIndex   @0x8
    %y = imul.i32 %x, %x        @0x10
    store.buffer buffer0, 0, %y @0x18`);
  const { text, guestAddresses = [] } = emitGlsl(program, undefined, { debug: true });
  const lines = text.trimEnd().split("\n");
  expect(guestAddresses.length).toBe(lines.length);
  expect(
    lines.flatMap((line, at) => (guestAddresses[at].length > 0 ? [[line.trim(), guestAddresses[at]]] : [])),
  ).toEqual([["store_cs_data(0u, gl_LocalInvocationIndex * gl_LocalInvocationIndex);", [0x8, 0x10, 0x18]]]);
});
