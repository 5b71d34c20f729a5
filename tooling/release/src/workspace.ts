import { getPackages, type Package } from "@manypkg/get-packages";

/** The packages that are released, by name. */
export async function publicPackages(root: string): Promise<Map<string, Package>> {
  const { packages } = await getPackages(root);
  return new Map(packages.filter((each) => !each.packageJson.private).map((each) => [each.packageJson.name, each]));
}

/** Those of `names` that are in `packages`, with all of `packages` that they depend on in turn. */
export function withDependencies(names: Iterable<string>, packages: ReadonlyMap<string, Package>): Set<string> {
  const found = new Set(names);
  for (const name of found) {
    for (const dependency of Object.keys(packages.get(name)?.packageJson.dependencies ?? {})) found.add(dependency);
  }
  return new Set([...found].filter((name) => packages.has(name)));
}
