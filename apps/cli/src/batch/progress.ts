import { Presets, SingleBar } from "cli-progress";
import { styled } from "./summary.ts";

/** Short work shows nothing. */
const QUIET_MILLISECONDS = process.stderr.isTTY ? 300 : 2000;
const LINE_MILLISECONDS = 2000;

/** A bar on a terminal, and plain lines anywhere else. */
export class Progress {
  private readonly start = performance.now();
  private bar: SingleBar | undefined;
  private done = 0;

  constructor(
    private readonly doing: string,
    private readonly total: number,
  ) {}

  advance(items: number): void {
    this.done += items;
    if (this.bar) this.bar.update(this.done);
    else if (this.done < this.total && performance.now() - this.start > QUIET_MILLISECONDS) this.show();
  }

  stop(): void {
    this.bar?.stop();
  }

  private show(): void {
    const bar = process.stderr.isTTY ? `${styled("cyan", "{bar}")} ` : "";
    const format = `${this.doing} ${bar}{value} of {total}`;
    const options = { format, noTTYOutput: true, notTTYSchedule: LINE_MILLISECONDS, clearOnComplete: !!bar };
    this.bar = new SingleBar({ ...options, linewrap: true, barsize: 30 }, Presets.shades_classic);
    this.bar.start(this.total, this.done);
  }
}
