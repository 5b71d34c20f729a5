// Runs the trials of one subject, in a thread that `campaign.ts` watches.
import { parentPort, workerData } from "node:worker_threads";
import { mutationSubject } from "./mutations/subjects.ts";
import { programSubject } from "./programs/subject.ts";
import { causeOf, ProgramFault, problemOf, type Subject } from "./trial.ts";

interface Seeds {
  readonly name: string;
  readonly first: number;
  readonly end: number;
  /** The first trial is known to fail so. It is reported, and not run again. */
  readonly knownProblem?: string;
}

export type Task = Seeds &
  (
    | { readonly kind: "mutations"; readonly folders: readonly string[] }
    | { readonly kind: "programs"; readonly host: string }
  );

export type Message =
  | { readonly counts: Record<string, number> }
  | { readonly seed: number; readonly problem: string; readonly input: Uint8Array | string; readonly ir?: string };

/** Trials that fail with one cause are counted, and only this many are shown. */
const SHOWN_FOR_A_CAUSE = 2;

const { task, current } = workerData as { task: Task; current: Int32Array };
const send = (message: Message): void => parentPort?.postMessage(message);

async function run(subject: Subject): Promise<void> {
  const shown = new Map<string, number>();
  let counts: Record<string, number> = {};
  for (let seed = task.first; seed < task.end; seed++) {
    Atomics.store(current, 0, seed);
    const trial = await subject.trial(seed);
    if (seed === task.first && task.knownProblem) {
      send({ seed, input: trial.input, problem: task.knownProblem });
      continue;
    }
    const outcome = await trial.check().catch(async (error: unknown) => {
      const cause = causeOf(error);
      shown.set(cause, (shown.get(cause) ?? 0) + 1);
      if ((shown.get(cause) ?? 0) > SHOWN_FOR_A_CAUSE) return "failed";
      Atomics.store(current, 0, -1);
      const smaller = await trial.shrink?.();
      const last = (smaller && (await problemOf(smaller))) ?? error;
      const ir = last instanceof ProgramFault ? last.ir : undefined;
      send({ seed, input: (smaller ?? trial).input, ir, problem: (last as Error).stack ?? String(last) });
      return "failed";
    });
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    if (seed % 100 > 0 && seed < task.end - 1) continue;
    send({ counts });
    counts = {};
  }
  Atomics.store(current, 0, -1);
  await subject.close?.();
}

const subject = await (task.kind === "mutations"
  ? mutationSubject(task.name, task.folders)
  : programSubject(task.name, task.host));
if (subject) await run(subject);
