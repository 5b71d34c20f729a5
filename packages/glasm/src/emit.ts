import {
  type GuestAddresses,
  type LowerOptions,
  lower,
  type Profile,
  type Program,
  type Reflection,
} from "@shaderlift/ir";
import type { OpenGlIndices } from "@shaderlift/ir/backend";
import { reflectBindings } from "./bindings.ts";
import { Emitter } from "./emitter.ts";
import { Routines } from "./ops/routines.ts";
import { expressible, GLASM_PROFILE } from "./profile.ts";
import { withoutOutputReads } from "./stage/output-reads.ts";

/** For `emitGlasm`. */
export interface GlasmOptions extends LowerOptions {
  /** Where each kind of binding starts, since the stages of a draw share them. Constant buffers always start at 0. */
  readonly firstIndices?: OpenGlIndices;
  /** Reaches every storage buffer through a pointer. Without it, only those that the 16 bindings have no room for. */
  readonly pointers?: boolean;
  /** Adds `guestAddresses` to the result. */
  readonly debug?: boolean;
}

/** What `emitGlasm` gives. */
export interface GlasmModule {
  /** For `glProgramStringARB`. */
  readonly text: string;
  /** Its `requires` lists the program's options. */
  readonly reflection: Reflection;
  /** With `debug`: by line. */
  readonly guestAddresses?: GuestAddresses;
}

let emitter: Emitter | undefined;
const routinesByProfile = new WeakMap<Profile, Routines>();

/** Lowers a program for NVIDIA's OpenGL driver and writes it as NV_gpu_program5 assembly. */
export function emitGlasm(program: Program, profile: Profile = GLASM_PROFILE, options?: GlasmOptions): GlasmModule {
  const host = expressible(profile);
  const lowered = withoutOutputReads(lower(program, host, options));
  const requires: string[] = [];
  const reflection = reflectBindings(lowered, requires, options?.firstIndices, options?.pointers);
  emitter ??= new Emitter(lowered, reflection);
  const routines = routinesFor(host, emitter).neededBy(lowered);
  const ends: number[] | undefined = options?.debug ? [] : undefined;
  const text = emitter.emit(lowered, reflection, routines, requires, ends);
  return ends ? { text, reflection, guestAddresses: addressesByLine(text, ends) } : { text, reflection };
}

/** `ends` counts from the end of the header, whose length follows from that of the rest. */
function addressesByLine(text: string, ends: readonly number[]): GuestAddresses {
  let start = (ends.at(-1) ?? 0) - text.lastIndexOf("END\n");
  let at = 0;
  return text.split("\n").map((line) => {
    while (at < ends.length && ends[at + 1] <= start) at += 2;
    const address = start < 0 ? -1 : (ends[at] ?? -1);
    start += line.length + 1;
    return address < 0 ? [] : [address];
  });
}

function routinesFor(host: Profile, lister: Emitter): Routines {
  let routines = routinesByProfile.get(host);
  if (!routines) {
    routines = new Routines(host, (program) => lister.list(program));
    routinesByProfile.set(host, routines);
  }
  return routines;
}
