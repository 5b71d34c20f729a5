import { fileURLToPath } from "node:url";
import { hasTool, toolPath } from "@shaderlift/testing";
import { chromium } from "playwright-core";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";

/** WebGPU in software, with a canvas that it can draw to. */
const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

test.skipIf(!hasTool("chromium"))("the page draws a tinted triangle", async () => {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await (
    await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  onTestFinished(() => server.close());
  const browser = await chromium.launch({ executablePath: toolPath("chromium"), args: FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  expect(await page.locator("p:not(:empty)").textContent()).toBe("Drawn from Xenos machine code.");

  const png = [...(await page.locator("canvas").screenshot())];
  const [corner, centre] = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
    const copy = new OffscreenCanvas(image.width, image.height).getContext("2d");
    copy?.drawImage(image, 0, 0);
    return [1, 128].map((at) => Array.from(copy?.getImageData(at, at, 1, 1).data.slice(0, 3) ?? []));
  }, png);
  expect(corner).toEqual([0, 0, 0]);
  // The corners weigh a half, a quarter and a quarter there, and the tint halves blue.
  expect(centre).toEqual([0.5, 0.25, 0.125].map((weight) => expect.closeTo(255 * weight, -0.6)));
});
