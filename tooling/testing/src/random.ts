export type Random = (limit?: number) => number;

/** Gives numbers below `limit`, or whole words. */
export function seeded(seed: number): Random {
  let state = seed;
  return (limit = 2 ** 32) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % limit;
  };
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random(items.length)];
}
