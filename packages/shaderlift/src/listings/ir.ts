import { irLines, lower } from "@shaderlift/ir";
import type { Lister } from "../listing.ts";

export const ir: Lister = (program, profile) => irLines(profile ? lower(program, profile) : program);
