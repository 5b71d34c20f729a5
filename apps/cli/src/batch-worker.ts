// The pool looks for this entry beside its own code.
import { type Settings, TASKS } from "./batch/tasks.ts";

export default function run(task: { name: keyof typeof TASKS; items: never; settings: Settings }): Promise<unknown> {
  return TASKS[task.name](task.items, task.settings);
}
