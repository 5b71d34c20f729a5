import type { GuestState } from "@shaderlift/ir";
import type { GcnRegisters } from "./shader.ts";

/** The guest's state at a draw or dispatch. What is left out is read at run time, or guessed and listed as assumed. */
export interface GcnState {
  /** The user SGPRs, from s0. */
  readonly userData?: readonly number[];
  readonly registers?: GcnRegisters;
  /** The guest address of the first instruction. */
  readonly address?: bigint;
  /** Reads a dword of guest memory, which holds descriptor tables and fetch shaders. Unmapped memory gives `undefined`. */
  readonly memoryWord?: (address: bigint) => number | undefined;
}

/** The state that a program's origins refer to: block `user` is the user data, and `pc` the 64-bit address of the code. */
export function gcnGuestState({ userData, address, memoryWord }: GcnState): GuestState {
  return {
    block(name) {
      if (name === "user" && userData) return new Uint8Array(Uint32Array.from(userData).buffer);
      if (name === "pc" && address !== undefined) return new Uint8Array(BigUint64Array.of(address).buffer);
      return undefined;
    },
    memoryWord,
  };
}
