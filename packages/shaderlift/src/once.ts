/** Keeps what is loaded. Importing a module again takes as long as compiling a small shader. */
export function once<Loaded>(load: () => Promise<Loaded>): () => Promise<Loaded> {
  let loaded: Loaded | undefined;
  return async () => (loaded ??= await load());
}
