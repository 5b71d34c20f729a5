import type { SingleBar } from "cli-progress";
import { styled } from "./summary.ts";

/** Short work shows nothing. */
const QUIET_MILLISECONDS = 300;
const LINE_MILLISECONDS = 2000;

/** A bar on a terminal, and plain lines anywhere else. */
export class Progress {
  private readonly start = Date.now();
  private bar: SingleBar | undefined;
  private done = 0;

  constructor(
    private readonly doing: string,
    private readonly total: number,
  ) {}

  async advance(items: number): Promise<void> {
    this.done += items;
    this.bar?.update(this.done);
    const spent = Date.now() - this.start;
    if (this.bar || spent < QUIET_MILLISECONDS || (!process.stderr.isTTY && spent < LINE_MILLISECONDS)) return;
    const { Presets, SingleBar } = (await import("cli-progress")).default;
    if (this.bar || this.done === this.total) return;
    const bar = process.stderr.isTTY ? `${styled("cyan", "{bar}")} ` : "";
    const format = `${this.doing} ${bar}{value} of {total}`;
    const options = { format, noTTYOutput: true, notTTYSchedule: LINE_MILLISECONDS, clearOnComplete: !!bar };
    this.bar = new SingleBar({ ...options, linewrap: true, barsize: 30 }, Presets.shades_classic);
    this.bar.start(this.total, this.done);
  }

  stop(): void {
    this.bar?.stop();
  }
}
