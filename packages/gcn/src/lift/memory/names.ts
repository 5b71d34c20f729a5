import type { BoundSlot, Origin } from "@shaderlift/ir";
import type { GcnShader, InputUsage } from "../../shader.ts";

const USER_REGISTERS = 16;

function userRegisterOf(origin: Origin | string): number | undefined {
  const isUserData = typeof origin === "object" && origin[0] === "state" && origin[1] === "user";
  return isUserData && typeof origin[2] === "number" ? origin[2] / 4 : undefined;
}

/** What a shader's file calls the descriptor whose first word has this origin. */
export function nameOf({ inputUsage }: GcnShader, origin: Origin): string | undefined {
  if (!inputUsage || typeof origin === "number") return undefined;
  let register = userRegisterOf(origin);
  if (origin[0] === "memory" && typeof origin[3] === "number") {
    const extension = inputUsage.find(({ kind }) => kind === "extendedUserData");
    if (extension && extension.register === userRegisterOf(origin[1])) register = USER_REGISTERS + origin[3] / 4;
  }
  return inputUsage.find((usage) => usage.register === register)?.name;
}

const userWord = (register: number): Origin => ["state", "user", 4 * register];

export function boundSlots(inputUsage: readonly InputUsage[]): BoundSlot[] {
  const extension = inputUsage.find(({ kind }) => kind === "extendedUserData")?.register;
  return inputUsage.map(({ kind, slot, register, name }) => {
    const origin: Origin =
      register < USER_REGISTERS || extension === undefined
        ? userWord(register)
        : ["memory", userWord(extension), userWord(extension + 1), 4 * (register - USER_REGISTERS)];
    return name === undefined ? { kind, slot, origin } : { kind, slot, origin, name };
  });
}
