import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { hasTool } from "@shaderlift/testing";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { eventually, useSite } from "./fixture.ts";
import { choose, line, pane, pick, press, type } from "./site.ts";

function inRepository(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

function drop(page: Page, name: string, text: string): Promise<void> {
  return page.locator("main").evaluate(
    (target, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { name, text },
  );
}

describe.skipIf(!hasTool("chromium"))("the playground", () => {
  const site = useSite();

  test("opens on a compiled example, from its own folder alone, with under 400 KB of script", async () => {
    site().requests.clear();
    const page = await site().open();
    await line(pane(page, "Source"), "MUFU").waitFor();
    await line(pane(page, "Output"), "OpFMul").waitFor();
    await page.locator("canvas").waitFor();
    const requests = [...site().requests];
    expect(requests.filter((url) => !url.startsWith(site().url))).toEqual([]);
    const scripts = requests.filter((url) => url.endsWith(".js")).map((url) => url.slice(site().url.length));
    expect(scripts.some((script) => script.includes("maxwell"))).toBe(true);
    const sizes = scripts.map(
      (script) => gzipSync(readFileSync(inRepository(`apps/playground/dist/${script}`))).length,
    );
    expect(sizes.reduce((total, size) => total + size)).toBeLessThan(400_000);
  });

  test("runs every example for the gallery, and keeps a draft when another opens", async () => {
    const page = await site().open("#example=collatz");
    await type(page, "EXIT // mine");
    await page.keyboard.press("ControlOrMeta+k");
    await page.locator(".card").first().waitFor();
    await eventually(() => page.locator(".preview:empty").count()).toBe(0);
    await page.getByRole("button", { name: /^Sort in a wave/ }).click();
    await page.getByText("Passes the job's 1 check.").waitFor();
    await page.keyboard.press("ControlOrMeta+k");
    await page.locator(".drafts").getByText("Collatz steps").click();
    await line(pane(page, "Source"), "// mine").waitFor();
  });

  test("asks for a job's missing file, edits its memory and debugs a thread", async () => {
    const page = await site().open("#example=scan");
    await page.getByText("Passes the job's 1 check.").waitFor();
    await pick(page, inRepository("examples/collatz.job.json"));
    await page.getByText("drop collatz.bin on the page too").waitFor();
    await pick(page, inRepository("examples/collatz.bin"));
    await page.getByText("Input: memory 0").click();
    await page.getByLabel("memory 0, word 0", { exact: true }).fill("27");
    await page.keyboard.press("Enter");
    await eventually(() => page.getByRole("table", { name: "memory 0x" }).locator("td").first().textContent()).toBe(
      "111",
    );
    await choose(pane(page, "Tools"), "Debug");
    await page.getByLabel("Thread x").fill("2");
    await page.keyboard.press("Enter");
    await page.getByRole("tab", { name: "Lane 2", exact: true, selected: true }).waitFor();
    await press(page, "Continue");
    await eventually(() => page.locator("tr", { hasText: "R5" }).locator("td").first().textContent()).toBe("7");
  });

  test("lists a container's shaders, and compiles an edit of one", async () => {
    const page = await site().open("#example=collatz");
    await pick(page, inRepository("packages/gcn/test/fixtures/stages.elf"));
    await page.getByText("GCN · PS4").waitFor();
    const shaders = pane(page, "Source").locator(".bar").locator("[role=tab], option");
    expect(await shaders.count()).toBeGreaterThan(1);
    await choose(pane(page, "Output"), "IR");
    await type(page, "s_endpgm");
    await line(pane(page, "Output"), '"guestInstructions":1').waitFor();
  });

  test("shows a bad file's or link's fault, and its text only as text", async () => {
    const page = await site().open("#v2.abc");
    await page.getByText("The link is of format 2").waitFor();
    const markup = "<img src=none class=injected>";
    await drop(page, markup, markup);
    await page.getByRole("button", { name: markup }).waitFor();
    await line(pane(page, "Source"), markup).waitFor();
    expect(await pane(page, "Source").getByRole("alert").textContent()).toContain("Line 1");
    expect(await page.locator(".injected").count()).toBe(0);
  });

  test("refuses an endless loop, and lets a long run be cancelled", async () => {
    const page = await site().open("#example=collatz");
    await type(page, "top: IADD32I R0, R0, 0x1\nBRA top");
    await page.getByText("may loop forever").waitFor();
    await choose(page, "Interpreter");
    await type(page, "EXIT");
    await choose(pane(page, "Source"), "Job");
    await type(
      page,
      JSON.stringify({
        isa: "maxwell",
        shaders: { compute: { file: "collatz.bin" } },
        dispatch: { groups: [65535, 65535, 9] },
      }),
    );
    await eventually(async () => {
      await press(page, "Cancel");
      return page.getByText("Cancelled").count();
    }).toBe(1);
  });

  test("falls back on the interpreter for what WebGPU cannot run", async () => {
    const page = await site().open("#example=collatz");
    await type(
      page,
      "LDC.64 R2, c[0x0][0x310]\nLDG.E.64 R4, [R2]\nMUFU.RCP64H R5, R5\nDFMA R4, R4, R4, R4\nSTG.E.64 [R2], R4\nEXIT",
    );
    await page.getByText("The interpreter stands in").waitFor();
  });

  test("plays the clock without making a draft", async () => {
    const page = await site().open("#example=knot");
    await page.locator("canvas").waitFor();
    await press(page, "Play");
    await eventually(async () => Number(await page.getByRole("slider", { name: "time" }).inputValue())).toBeGreaterThan(
      0.5,
    );
    await press(page, "Pause");
    expect(new URL(page.url()).hash).toBe("#example=knot");
  });

  test("fits a phone, and changes theme and tab by keyboard", async () => {
    const page = await site().open("#example=collatz", { viewport: { width: 390, height: 780 }, colorScheme: "dark" });
    await page.getByRole("button", { name: "Light theme" }).press("Enter");
    expect(await page.locator("html").getAttribute("data-theme")).toBe("light");
    await page.getByRole("tab", { name: "Source" }).press("ArrowRight");
    await line(pane(page, "Output"), "Op").waitFor();
    expect(await page.evaluate(() => document.body.scrollWidth)).toBe(390);
  });
});
