import { emitWgsl } from "@shaderlift/wgsl";
import type { Lister } from "../listing.ts";
import { textLines } from "./lines.ts";

export const wgsl: Lister = (program, profile) => textLines(emitWgsl(program, profile, { debug: true }));
