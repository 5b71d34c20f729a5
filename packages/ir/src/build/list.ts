/** A list of integers that keeps its room when it is emptied. An array gives that up, and must grow again. */
export class List<Item extends number = number> {
  /** Only the first `length` count. */
  readonly items: Item[] = [];
  length = 0;

  push(item: Item): void {
    this.items[this.length++] = item;
  }

  pop(): Item {
    return this.items[--this.length];
  }

  /** Empties it, and gives it back. */
  clear(): this {
    this.length = 0;
    return this;
  }

  toArray(): Item[] {
    return this.items.slice(0, this.length);
  }
}
