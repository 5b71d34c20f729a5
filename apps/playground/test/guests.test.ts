// The same tour of the page for each guest.
import { readFileSync } from "node:fs";
import { hasTool } from "@shaderlift/testing";
import type { Page } from "playwright-core";
import { assemble, compile } from "shaderlift";
import { describe, expect, test } from "vitest";
import { eventually, useSite } from "./fixture.ts";
import { choose, line, pane, press, type } from "./site.ts";

const GUESTS = [
  {
    isa: "maxwell",
    example: "julia",
    instruction: "MUFU.COS",
    tooltip: "sine or cosine",
    inLoop: "FADD.FTZ R9, R9, 1",
    counter: "R9",
    counts: ["0", "1.0"],
    slider: ["span", "0.5"],
    red: "MOV32I R0, 0x3f800000\nEXIT",
    vertex: "ALD R0, a[0x2fc]\nI2F.F32.U32 R1, R0\nMUFU.SQRT R2, -R1\nAST a[0x70], R2\nEXIT",
  },
  {
    isa: "gcn",
    example: "lava",
    instruction: "v_cos_f32",
    tooltip: "osine",
    inLoop: "s_add_u32 s4",
    counter: "s4",
    counts: ["0", "1"],
    slider: ["size", "0.1"],
    red: "v_mov_b32 v4, 1.0\nv_mov_b32 v5, 0\nexp mrt0 v4, v5, v5, v5 done vm\ns_endpgm",
    vertex: "v_cvt_f32_u32 v1, v0\nv_sqrt_f32 v2, -v1\nexp pos0 v2, v2, v2, v2 done\ns_endpgm",
  },
  {
    isa: "xenos",
    example: "crystal",
    instruction: "cos r2.x___",
    tooltip: "cosine of radians",
    inLoop: "dp2add",
    counter: "aL",
    counts: ["0", "1"],
    slider: ["scale", "10"],
    red: "alloc colors\nexece\nmax oC0.1000, r0, r0",
    vertex: "alloc position\nexece\nsqrt r1.x___, -r0.x\nmax oPos, r1.xxxx, r1.xxxx",
  },
] as const;

function pixels(page: Page): Promise<number[]> {
  const canvas = pane(page, "Tools").locator("canvas");
  return canvas.evaluate((shown: HTMLCanvasElement) => [
    ...(shown.getContext("2d")?.getImageData(0, 0, shown.width, shown.height).data ?? []),
  ]);
}

function shareThatDiffers(first: number[], second: number[]): number {
  return first.filter((channel, at) => Math.abs(channel - second[at]) > 1).length / first.length;
}

function register(page: Page, name: string): Promise<string | null> {
  return page
    .locator("tr", { has: page.getByRole("rowheader", { name, exact: true }) })
    .locator("td")
    .first()
    .textContent();
}

describe.skipIf(!hasTool("chromium"))("the playground", () => {
  const site = useSite();

  describe.each(GUESTS)("with $isa", (guest) => {
    const openExample = (): Promise<Page> => site().open(`#example=${guest.example}`);

    test("links an instruction to its lines in every output, and explains it", async () => {
      const page = await openExample();
      await choose(pane(page, "Tools"), "IR");
      // Maxwell takes a cosine as the sine of what is left to a quarter turn.
      const hasText = guest.isa === "maxwell" ? /sin/i : /cos/i;
      for (const format of ["SPIR-V", "GLASM", "GLSL", "Vulkan GLSL", "WGSL", "IR"]) {
        await choose(pane(page, "Output"), format);
        await pane(page, "Output").getByRole("textbox", { name: format, exact: true }).waitFor();
        await line(pane(page, "Source"), guest.instruction).locator(".token-keyword").hover();
        await pane(page, "Output").locator(".line-lit", { hasText }).first().waitFor();
      }
      await pane(page, "Tools").locator(".line-lit", { hasText }).first().waitFor();
      expect(await page.locator(".explanation").textContent()).toContain(guest.tooltip);
    });

    test("shows its graph, its reflection, and what a lesser host needs", async () => {
      const page = await openExample();
      await choose(pane(page, "Tools"), "Graph");
      await page.locator(".block", { hasText: guest.inLoop }).hover();
      await pane(page, "Source").locator(".line-lit", { hasText: guest.inLoop }).waitFor();
      await choose(pane(page, "Tools"), "Info");
      expect(await page.locator(".facts").first().textContent()).toContain("generic0.xy");
      await choose(pane(page, "Tools"), "Host");
      await page.getByLabel("Denormals").selectOption("unknown");
      await page.getByRole("button", { name: /^floats/ }).click();
      await pane(page, "Output").locator(".line-added").first().waitFor();
    });

    test("draws the same through WebGPU and the interpreter, and follows a constant", async () => {
      const page = await openExample();
      await page.locator("[data-on=webgpu]").waitFor();
      const fromGpu = await pixels(page);
      expect(new Set(fromGpu).size).toBeGreaterThan(100);
      await page.getByRole("slider", { name: guest.slider[0] }).fill(guest.slider[1]);
      await eventually(async () => shareThatDiffers(await pixels(page), fromGpu)).toBeGreaterThan(0.2);
      const changed = await pixels(page);
      await choose(page, "Interpreter");
      await page.locator("[data-on=interpreter]").waitFor();
      // Hosts compute sines to their own precision, which a fractal's edge magnifies.
      expect(shareThatDiffers(await pixels(page), changed)).toBeLessThan(guest.example === "julia" ? 0.01 : 0.0001);
    });

    test("marks a mistake, follows an edit, and keeps it through a reload and a link", async () => {
      const page = await openExample();
      await type(page, `\nnonsense 1\n${guest.red}`);
      expect(await page.getByRole("alert").textContent()).toContain("Line 2");
      expect(await page.locator(".cm-line:has(.cm-lintRange-error)").textContent()).toBe("nonsense 1");
      await type(page, guest.red);
      await eventually(async () => (await pixels(page)).slice(0, 3)).toEqual([255, 0, 0]);
      await page.reload();
      await line(pane(page, "Source"), guest.red.split("\n")[2] ?? "MOV32I R0").waitFor();
      await press(page, "Share");
      await eventually(() => page.getByLabel("Link").inputValue()).toContain("#v1.");
      const other = await site().open(new URL(await page.getByLabel("Link").inputValue()).hash);
      await eventually(async () => (await pixels(other)).slice(0, 3)).toEqual([255, 0, 0]);
    });

    test("steps a pixel both ways between breakpoints", async () => {
      const page = await openExample();
      await pane(page, "Tools").locator("canvas").click();
      await line(pane(page, "Source"), guest.inLoop).click();
      await page.getByRole("table", { name: "Registers" }).waitFor();
      await page.keyboard.press("F9");
      for (const count of guest.counts) {
        await page.keyboard.press("F8");
        await eventually(() => register(page, guest.counter)).toBe(count);
      }
      await page.keyboard.press("Shift+F8");
      await eventually(() => register(page, guest.counter)).toBe("0");
      const paused = () => pane(page, "Source").locator(".line-paused").textContent();
      await press(page, "Step");
      await eventually(paused).not.toContain(guest.inLoop);
      await press(page, "Step back");
      await eventually(paused).toContain(guest.inLoop);
      await choose(page, "hex");
      await eventually(() => register(page, guest.counter)).toBe("00000000");
    });

    test("takes hex, gives the compiler's own output, and finds a vertex's first NaN", async () => {
      const code = await assemble(guest.vertex, guest.isa);
      const page = await site().open("#example=collatz");
      await press(page, "Paste hex");
      await page.getByRole("textbox", { name: "Hex" }).fill(Buffer.from(code).toString("hex"));
      await press(page, "Read");
      await page.getByLabel("Instruction set").selectOption({ index: GUESTS.indexOf(guest) + 1 });
      await page.getByLabel("Stage").selectOption("Vertex");
      await line(pane(page, "Source"), /sqrt/i).waitFor();

      await press(page, "Export");
      expect(await page.locator(".commands").textContent()).toBe(
        `shaderlift compile pasted.bin --isa ${guest.isa} --stage vertex --to spirv -o out`,
      );
      const [download] = await Promise.all([page.waitForEvent("download"), press(page, "SPIR-V")]);
      const [{ output }] = await compile(code, { isa: guest.isa, stage: "vertex" });
      expect(new Uint8Array(readFileSync(await download.path()))).toEqual(output);
      await page.keyboard.press("Escape");

      await press(page, "Start an empty job");
      await page.getByRole("table", { name: "position" }).waitFor();
      await choose(pane(page, "Tools"), "Debug");
      await press(page, "First NaN");
      // The root of -0 is a number, so vertex 0 is fine.
      await page.getByText("first NaN, in lane 1.").waitFor();
      await pane(page, "Source").locator(".line-paused", { hasText: /sqrt/i }).waitFor();
    });
  });
});
