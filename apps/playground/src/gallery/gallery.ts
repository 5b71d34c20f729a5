import type { Isa } from "shaderlift";
import type { Example, Screen } from "./example.ts";
import * as gcn from "./gcn.ts";
import * as maxwell from "./maxwell.ts";
import * as xenos from "./xenos.ts";

export type { Example };

export const GALLERY: Record<Isa, { readonly examples: readonly Example[]; readonly screen: Screen }> = {
  maxwell,
  gcn,
  xenos,
};

/** The page opens on the first. */
export const EXAMPLES = Object.values(GALLERY).flatMap(({ examples }) => examples);
