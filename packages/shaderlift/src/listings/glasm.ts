import { emitGlasm } from "@shaderlift/glasm";
import type { Lister } from "../listing.ts";
import { textLines } from "./lines.ts";

export const glasm: Lister = (program, profile) => textLines(emitGlasm(program, profile, { debug: true }));
