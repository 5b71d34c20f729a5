import { emitWgsl } from "@shaderlift/wgsl";
import type { Lister } from "../listing.ts";
import { sourceLines } from "./source.ts";

export const wgsl: Lister = (program, profile) => sourceLines(emitWgsl(program, profile, { debug: true }));
