import { effect, signal } from "@preact/signals";
import type { Outcome } from "../worker/protocol.ts";
import { type Call, Engine } from "./engine.ts";

/** After this long, work is shown as slow, and gives way to a newer request. */
const PATIENCE_MILLISECONDS = 1200;

export type Answer<Request, Value> = Outcome<Value> & { readonly request: Request };

/** Keeps an answer up to date with a request that is made of signals, on a worker of its own. */
export class Task<Request, Value> {
  readonly engine = new Engine();
  readonly answer = signal<Answer<Request, Value> | undefined>(undefined);
  readonly busy = signal(false);
  readonly slow = signal(false);
  private next: Request | undefined;

  constructor(
    /** Without a request, the last answer stays. */
    request: () => Request | undefined,
    private readonly work: (request: Request) => Call<Value>,
  ) {
    effect(() => {
      const wanted = request();
      if (wanted) queueMicrotask(() => this.submit(wanted));
    });
  }

  cancel(): void {
    this.next = undefined;
    this.engine.stop("cancelled");
  }

  retry(): void {
    const last = this.answer.peek();
    if (last) this.submit(last.request);
  }

  private submit(request: Request): void {
    this.next = request;
    if (!this.busy.peek()) void this.drain();
    else if (this.slow.peek()) this.engine.stop("superseded");
  }

  private async drain(): Promise<void> {
    this.busy.value = true;
    for (let request = this.next; request; request = this.next) {
      this.next = undefined;
      const timer = setTimeout(() => this.losePatience(), PATIENCE_MILLISECONDS);
      const outcome = await this.engine.call(this.work(request));
      clearTimeout(timer);
      this.slow.value = false;
      if (!outcome.problem || !this.next) this.answer.value = { ...outcome, request };
    }
    this.busy.value = false;
  }

  private losePatience(): void {
    this.slow.value = true;
    if (this.next) this.engine.stop("superseded");
  }
}
