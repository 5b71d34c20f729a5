import { ShaderError } from "shaderlift";
import { CHECKS } from "./checks.ts";
import type { Item } from "./items.ts";

export interface Task {
  readonly check: string;
  readonly item: Item;
}

/** Gives what is wrong, or `undefined` for a pass. */
export default async function runTask({ check, item }: Task): Promise<string | undefined> {
  try {
    await CHECKS[check].run(item);
    return undefined;
  } catch (error) {
    const { name, message, stack = message } = error as Error;
    // For a fault of ours, the place matters too.
    const text = error instanceof ShaderError || ["Error", "HostError"].includes(name) ? message : stack;
    return text
      .trim()
      .split(/\s*\n\s*/)
      .slice(0, 3)
      .join(" ");
  }
}
