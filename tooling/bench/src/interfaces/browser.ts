// Runs the suite in Chromium.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import type { runSuite, Sample, SuiteResult } from "./suite.ts";

/** The global that the browser build of the suite defines. */
declare const suite: { runSuite: typeof runSuite };

export async function timeInChromium(samples: readonly Sample[]): Promise<SuiteResult> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ path: fileURLToPath(new URL("suite.global.js", import.meta.url)) });
    return await page.evaluate((json) => suite.runSuite(JSON.parse(json)), JSON.stringify(samples));
  } finally {
    await browser.close();
  }
}
