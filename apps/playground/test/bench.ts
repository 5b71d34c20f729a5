// Times an edit of a long shader, from the key press until the output pane holds the new SPIR-V.
import type { Page } from "playwright-core";
import { pane, press, startSite } from "./site.ts";

const EDITS = 21;

function repeat(count: number, line: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => line(at)).join("\n");
}

/** The edits take each one's second line in and out of a comment. A Xenos program cannot hold 5,000 instructions. */
const SHADERS = {
  "Maxwell, 5,000 instructions": `MOV R0, c[0x3][0x0]
MUFU.COS R0, R0
${repeat(5000, (at) => `FFMA.FTZ R${(at + 1) % 8}, R${at % 8}, c[0x3][0x${(4 * (at % 256)).toString(16)}], R${(at + 5) % 7}`)}
EXIT`,
  "GCN, 5,000 instructions": `v_mov_b32 v8, s0
v_cos_f32 v8, v8
${repeat(5000, (at) => `v_madak_f32 v${8 + ((at + 1) % 8)}, v${8 + (at % 8)}, v${8 + ((at + 5) % 7)}, ${at}.5`)}
exp mrt0 v8, v9, v9, v9 done vm
s_endpgm`,
  "Xenos, 3,600 instructions": `exec
cos r0.x___, r0.x
${repeat(3600, (at) => `${at % 6 ? "" : "exec\n"}add r0.x___, r0.x, c${at % 200}.x`)}
alloc colors
exece
max oC0, r0, r0`,
};

/** In the page: the time from the next key press until the count of lines has changed. */
function timeNextEdit(count: Element): void {
  const done = new Promise((resolve) => {
    addEventListener(
      "keydown",
      ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          setTimeout(() => resolve(performance.now() - timeStamp));
        });
        observer.observe(count, { subtree: true, characterData: true, childList: true });
      },
      { once: true, capture: true },
    );
  });
  Object.assign(window, { done });
}

/** Of all the page's threads together. On a busy machine it says more than the clock does. */
async function cpuMilliseconds(page: Page): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  return processInfo.reduce((total, { type, cpuTime }) => total + (type === "renderer" ? 1000 * cpuTime : 0), 0);
}

const site = await startSite();
for (const [name, text] of Object.entries(SHADERS)) {
  const page = await site.open("#example=collatz");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name: "long.s", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Stage").selectOption("Fragment");
  const count = pane(page, "Output").locator("footer span", { hasText: "lines" });
  await count.waitFor();
  await pane(page, "Source").locator(".cm-content").press("ArrowDown");
  const times: number[] = [];
  const counter = await count.elementHandle();
  const cpuBefore = await cpuMilliseconds(page);
  for (let edit = 0; edit < EDITS; edit++) {
    await counter?.evaluate(timeNextEdit);
    await page.keyboard.press("ControlOrMeta+/");
    times.push(await page.evaluate<number>("window.done"));
  }
  const cpu = ((await cpuMilliseconds(page)) - cpuBefore) / EDITS;
  times.sort((a, b) => a - b);
  console.log(
    `${name}: median ${times[EDITS >> 1].toFixed(0)} ms, least ${times[0].toFixed(0)} ms, CPU ${cpu.toFixed(0)} ms, ${await count.textContent()}`,
  );
  await site.closePages();
}
await site.close();
