import type { Profile, ProfileName } from "@shaderlift/ir";

/** The host to compile for, as the command line's profile files spell it. */
export interface HostChoice extends Partial<Profile> {
  readonly extends: ProfileName;
}

export const DEFAULT_HOST: HostChoice = { extends: "desktop" };

export function isCustom(host: HostChoice): boolean {
  return Object.keys(host).length > 1;
}

export function isDefault(host: HostChoice): boolean {
  return host.extends === DEFAULT_HOST.extends && !isCustom(host);
}
