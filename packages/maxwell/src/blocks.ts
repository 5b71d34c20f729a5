// The blocks of guest state that a program's buffers and origins name.
import type { GuestState } from "@shaderlift/ir";
import { UNIFORM_BYTES } from "@shaderlift/ir/frontend";
import type { MaxwellShader } from "./shader.ts";
import type { MaxwellState } from "./state.ts";

export const BANK_COUNT = 18;

/**
 * The block that holds every constant buffer, for code that computes the bank. It begins with the start and the size in
 * bytes of each, and of an empty one after the last. A zero word follows the contents of each.
 */
export const ALL_BANKS = "banks";
export const BANK_ENTRY_BYTES = 8;

/** The state that a program's origins refer to: blocks `c0` to `c17` are the constant buffers, and a few are made of it. */
export function maxwellGuestState(state: MaxwellState, shader?: MaxwellShader): GuestState {
  return {
    block(name) {
      if (name[0] === "c") return bankBytes(state, shader, Number(name.slice(1)));
      if (name === ALL_BANKS) return state.constantBuffers && allBanks(state, shader);
      const handles = residentHandles(state, name);
      return handles.length > 0 ? new Uint8Array(Uint32Array.from(handles).buffer) : undefined;
    },
    blockWord: (name, offset) => (name[0] === "c" ? state.constantWord?.(Number(name.slice(1)), offset) : undefined),
  };
}

function bankBytes(state: MaxwellState, shader: MaxwellShader | undefined, bank: number): Uint8Array | undefined {
  return shader?.literals?.[bank] ?? state.constantBuffers?.[bank] ?? shader?.constantBuffers?.[bank];
}

function allBanks(state: MaxwellState, shader: MaxwellShader | undefined): Uint8Array {
  const banks = Array.from(
    { length: BANK_COUNT },
    (_, bank) => bankBytes(state, shader, bank)?.subarray(0, UNIFORM_BYTES) ?? [],
  );
  const entries: number[] = [];
  let end = (BANK_COUNT + 1) * BANK_ENTRY_BYTES;
  for (const { length } of [...banks, []]) {
    const size = 4 * Math.ceil(length / 4);
    entries.push(end, size);
    end += size + 4;
  }
  const bytes = new Uint8Array(end);
  new Uint32Array(bytes.buffer).set(entries);
  for (let bank = 0; bank < BANK_COUNT; bank++) bytes.set(banks[bank], entries[2 * bank]);
  return bytes;
}

/**
 * The words of a block such as `textures:2d` or `images:any`: the resident handles of that type, ascending. The last is
 * repeated up to a power of two, so that a shader outlives most changes to the list.
 */
export function residentHandles(state: MaxwellState, block: string): number[] {
  const [kind, type] = block.split(":");
  const describe = kind === "textures" ? state.texture : kind === "images" ? state.image : undefined;
  const fits = (handle: number): boolean => {
    const found = describe?.(handle)?.type;
    return found !== undefined && (type === "any" || found === type);
  };
  const handles = [...new Set(state.residentHandles?.map((handle) => handle >>> 0))].filter(fits).sort((a, b) => a - b);
  while (handles.length & (handles.length - 1)) handles.push(handles[handles.length - 1]);
  return handles;
}
