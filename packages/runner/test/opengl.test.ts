import { spawnSync } from "node:child_process";
import { TEXEL_FORMATS } from "@shaderlift/interpreter";
import { available } from "@shaderlift/testing";
import { expect, test } from "vitest";
import { EGL, GL } from "../src/opengl/constants.ts";
import { openGlFormat } from "../src/opengl/formats.ts";

function compile(lines: readonly string[]): { status: number | null; stderr: string } {
  const headers = ["GL/gl.h", "EGL/egl.h", "EGL/eglext.h"].map((name) => `#include <${name}>`);
  const input = [...headers, ...lines].join("\n");
  return spawnSync("cc", ["-fsyntax-only", "-x", "c", "-"], { input, encoding: "utf8" });
}

const found = available(compile([]).status === 0, "the OpenGL headers", "install the gcc and libegl-dev packages");

test.skipIf(!found)("constants are those of the C headers", () => {
  const holds = (prefix: string, table: object): string[] =>
    Object.entries(table).map(([name, value]) => `_Static_assert(${prefix}_${name} == ${value}, "${name}");`);
  expect(compile([...holds("GL", GL), ...holds("EGL", EGL)]).stderr).toBe("");
});

test("every texel format has an internal format, and a way in unless it is compressed", () => {
  for (const [name, { blockSize }] of TEXEL_FORMATS) {
    if (name === "stencil8") continue;
    const { transfer } = openGlFormat(name);
    expect(transfer?.filter((part) => part > 0).length, name).toBe(blockSize > 1 ? undefined : 2);
  }
});
