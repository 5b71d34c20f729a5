// Times an edit of a long shader, from the key press until the output pane holds the new SPIR-V.
import type { Page } from "playwright-core";
import { line, pane, press, startSite } from "./site.ts";

const EDITS = 11;
/** A Xenos `exec` holds this many instructions. The edits stride by it, so that they never delete an `exec`. */
const EXEC_SLOTS = 6;

function repeat(count: number, text: (at: number) => string): string {
  return Array.from({ length: count }, (_, at) => text(at)).join("\n");
}

/** Each edit deletes an instruction, so no text comes twice. A Xenos program cannot hold 5,000 instructions. */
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
${repeat(3600, (at) => `${at % EXEC_SLOTS ? "" : "exec\n"}add r0.x___, r0.x, c${at % 200}.x`)}
alloc colors
exece
max oC0, r0, r0`,
};

/** In the page: `window.timed` becomes the time from a key press until a worker's answer has been shown. */
function timeEdits(): void {
  let answered = (): void => {};
  window.Worker = class extends Worker {
    constructor(...given: ConstructorParameters<typeof Worker>) {
      super(...given);
      this.addEventListener("message", () => setTimeout(answered));
    }
  };
  const start = ({ timeStamp }: Event): void => {
    const timed = new Promise((resolve) => {
      answered = () => resolve(performance.now() - timeStamp);
    });
    Object.assign(window, { timed });
  };
  addEventListener("keydown", start, true);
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
  await page.addInitScript(timeEdits);
  await page.reload();
  await page.getByText("Passes the job").waitFor();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name: "long.s", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.getByLabel("Stage").selectOption("Fragment");
  const count = pane(page, "Output").locator("footer span", { hasText: "lines" });
  await count.waitFor();
  await line(pane(page, "Source"), /FFMA|madak|add/).click();
  const times: number[] = [];
  let cpu = 0;
  for (let edit = 0; edit < EDITS; edit++) {
    const cpuBefore = await cpuMilliseconds(page);
    await page.keyboard.press("ControlOrMeta+Shift+K");
    times.push(await page.evaluate<number>("window.timed"));
    cpu += ((await cpuMilliseconds(page)) - cpuBefore) / EDITS;
    for (let down = 0; down < EXEC_SLOTS; down++) await page.keyboard.press("ArrowDown");
  }
  times.sort((a, b) => a - b);
  console.log(
    `${name}: median ${times[EDITS >> 1].toFixed(0)} ms, least ${times[0].toFixed(0)} ms, CPU ${cpu.toFixed(0)} ms, ${await count.textContent()}`,
  );
  await site.closePages();
}
await site.close();
