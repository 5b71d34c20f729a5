import type { Isa } from "./guest.ts";

/** Says in one line what the instruction of a name does, or gives `undefined` if there is none. */
export type Glossary = (mnemonic: string) => string | undefined;

const GLOSSARIES: Record<Isa | "ir", () => Promise<Glossary>> = {
  maxwell: async () => (await import("@shaderlift/maxwell/glossary")).describeMnemonic,
  gcn: async () => (await import("@shaderlift/gcn/glossary")).describeMnemonic,
  xenos: async () => (await import("@shaderlift/xenos/glossary")).describeMnemonic,
  ir: async () => (await import("@shaderlift/ir/glossary")).describeOp,
};

/** Compiling never loads these texts. */
export function loadGlossary(language: Isa | "ir"): Promise<Glossary> {
  return GLOSSARIES[language]();
}
