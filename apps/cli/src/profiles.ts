import { existsSync } from "node:fs";
import { PROFILE_NAMES, PROFILES, type Profile } from "@shaderlift/ir";
import { readText } from "./inputs.ts";
import { causeOf, UsageError } from "./report.ts";

/** The profile that `--profile` names. Without it, each target has its own default. */
export async function loadProfile(given: string | undefined): Promise<Profile | undefined> {
  if (given === undefined) return undefined;
  const name = PROFILE_NAMES.find((known) => known === given.toLowerCase());
  if (name) return PROFILES[name];
  if (!existsSync(given))
    throw new UsageError(`${given} is neither a file nor a profile (${PROFILE_NAMES.join(", ")})`);
  const { parseProfile } = await import("./jobs.ts");
  try {
    return parseProfile(readText(given));
  } catch (error) {
    throw new UsageError(`${given}: ${causeOf(error, given)}`);
  }
}
