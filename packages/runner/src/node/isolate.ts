// Native drivers crash and hang, so each runs in a process of its own. Arguments and results are cloned across.
import { type ChildProcess, fork } from "node:child_process";
import { HostError } from "../run/host-error.ts";

export type Service<Methods> = { [Name in keyof Methods]: (...args: never[]) => unknown };

interface Request {
  readonly method: string;
  readonly args: readonly unknown[];
}

type Reply = { readonly result: unknown } | { readonly failure: string };

export interface IsolateOptions {
  /** What messages call the process. */
  readonly title: string;
  /** A module that calls `serve`. */
  readonly entry: URL;
  readonly args: readonly string[];
  /** Added to this process's environment. */
  readonly env?: NodeJS.ProcessEnv;
  /** For one call. */
  readonly timeoutSeconds: number;
}

/** The caller's side. Calls must not overlap. After a failure, the next call starts a new process. */
export class Isolate<Methods extends Service<Methods>> {
  private readonly options: IsolateOptions;
  private child?: ChildProcess;

  constructor(options: IsolateOptions) {
    this.options = options;
  }

  async call<Name extends keyof Methods & string>(
    method: Name,
    ...args: Parameters<Methods[Name]>
  ): Promise<ReturnType<Methods[Name]>> {
    this.child ??= this.start();
    const reply = await this.exchange(this.child, { method, args });
    if ("result" in reply) return reply.result as ReturnType<Methods[Name]>;
    this.close();
    throw new HostError(reply.failure);
  }

  close(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  private start(): ChildProcess {
    const { entry, args, env } = this.options;
    const child = fork(entry, args, {
      env: { ...process.env, ...env },
      execArgv: [],
      serialization: "advanced",
      // What a driver prints must not mix with the caller's standard output.
      stdio: ["ignore", 2, 2, "ipc"],
    });
    // A child that is stuck in its driver would not notice that its parent has gone.
    const kill = (): void => void child.kill("SIGKILL");
    process.once("exit", kill);
    child.once("exit", () => {
      process.off("exit", kill);
      if (this.child === child) this.child = undefined;
    });
    // Only the timer of a call in flight keeps the caller alive.
    child.unref();
    child.channel?.unref();
    return child;
  }

  private exchange(child: ChildProcess, request: Request): Promise<Reply> {
    const { title, timeoutSeconds } = this.options;
    return new Promise((resolve) => {
      const settle = (reply: Reply): void => {
        clearTimeout(timer);
        child.off("message", settle).off("exit", ended).off("error", failed);
        resolve(reply);
      };
      const ended = (code: number | null, signal: string | null): void =>
        settle({ failure: `${title} crashed (${signal ?? `exit status ${code}`})` });
      const failed = ({ message }: Error): void => settle({ failure: `${title} could not be reached: ${message}` });
      const late = { failure: `${title} did not finish in ${timeoutSeconds} s` };
      const timer = setTimeout(settle, timeoutSeconds * 1000, late);
      child.on("message", settle).on("exit", ended).on("error", failed);
      child.send(request, (error) => error && failed(error));
    });
  }
}

/** The child's side: answers calls with the methods of what `open` gives. */
export function serve(open: () => Promise<object>): void {
  let service: Promise<object> | undefined;
  const answer = async ({ method, args }: Request): Promise<Reply> => {
    try {
      service ??= open();
      const target = await service;
      return { result: await Reflect.apply(Reflect.get(target, method), target, args) };
    } catch (error) {
      return { failure: (error as Error).message };
    }
  };
  process.on("message", (request: Request) => void answer(request).then((reply) => process.send?.(reply)));
}
