import { HOSTS, type HostName } from "../hosts.ts";
import { attempt, print, UsageError } from "../report.ts";

export async function profile({ on }: { readonly on: HostName }): Promise<void> {
  const host = await attempt(on, () => HOSTS[on].open());
  if (!host) return;
  await host.close();
  if (!host.profile) throw new UsageError(`${on} has no profile: it runs shaders as they are lifted`);
  print(`${JSON.stringify(host.profile, null, 2)}\n`);
}
