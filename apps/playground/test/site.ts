// The last build, served from a subfolder on this machine, and a Chromium to open it in.

import { fileURLToPath } from "node:url";
import { toolPath } from "@shaderlift/testing";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { preview } from "vite";

/** WebGPU in software, so that no GPU is needed. */
const FLAGS = ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"];

export const PATIENCE_MILLISECONDS = 60_000;

export interface Site {
  readonly url: string;
  /** Uncaught exceptions and console errors of every page so far. */
  readonly errors: string[];
  /** Every address that a page or its workers asked for. */
  readonly requests: Set<string>;
  /** A page in a new profile, with the clock paused. */
  open(fragment?: string, options?: BrowserContextOptions): Promise<Page>;
  closePages(): Promise<void>;
  close(): Promise<void>;
}

export async function startSite(): Promise<Site> {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({
    root,
    base: "/some/folder/",
    logLevel: "silent",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await chromium.launch({ executablePath: toolPath("chromium"), args: FLAGS });
  const url = server.resolvedUrls?.local[0] ?? "";
  const errors: string[] = [];
  const requests = new Set<string>();
  return {
    url,
    errors,
    requests,
    async open(fragment = "", options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1366, height: 768 },
        reducedMotion: "reduce",
        ...options,
      });
      context.on("request", (request) => requests.add(request.url()));
      const page = await context.newPage();
      page.setDefaultTimeout(PATIENCE_MILLISECONDS);
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      await page.goto(url + fragment);
      return page;
    },
    async closePages() {
      for (const context of browser.contexts()) await context.close();
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

export function pane(page: Page, name: "Source" | "Output" | "Tools"): Locator {
  return page.getByRole("region", { name });
}

export function choose(within: Page | Locator, tab: string): Promise<void> {
  return within.getByRole("tab", { name: tab, exact: true }).click();
}

export function press(page: Page, button: string): Promise<void> {
  return page.getByRole("button", { name: button, exact: true }).click();
}

export function line(within: Locator, text: string | RegExp): Locator {
  return within.locator(".cm-line", { hasText: text }).first();
}

/** Replaces all of the editor's text. */
export async function type(page: Page, text: string): Promise<void> {
  await pane(page, "Source").locator(".cm-content").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function pick(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles(path);
}
