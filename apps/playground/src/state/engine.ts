import { type Remote, wrap } from "comlink";
import type { Service } from "../worker/main.ts";
import type { Outcome } from "../worker/protocol.ts";

export type Call<Value> = (service: Remote<Service>) => Promise<Outcome<Value>>;

/** A worker that starts when it is first needed, and can be stopped in the middle of anything. */
export class Engine {
  private running: { readonly worker: Worker; readonly service: Remote<Service> } | undefined;
  private readonly waiting = new Set<(outcome: Outcome<never>) => void>();

  call<Value>(work: Call<Value>): Promise<Outcome<Value>> {
    this.running ??= this.start();
    const { service } = this.running;
    return new Promise((resolve) => {
      this.waiting.add(resolve);
      void work(service)
        .then(resolve, (error: unknown) => resolve({ problem: { reason: String(error) } }))
        .finally(() => this.waiting.delete(resolve));
    });
  }

  /** Every open call ends with this as its problem. */
  stop(reason: string): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const resolve of this.waiting) resolve({ problem: { reason } });
    this.waiting.clear();
  }

  private start(): NonNullable<Engine["running"]> {
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
    worker.addEventListener("error", ({ message }) => this.stop(message || "the compiler could not be loaded"));
    return { worker, service: wrap<Service>(worker) };
  }
}
