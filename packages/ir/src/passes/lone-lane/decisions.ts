// Boolean functions as reduced, ordered decision diagrams, after Bryant's "Graph-based algorithms for Boolean function
// manipulation". Equal functions are the same number, so a contradiction is `NEVER`.
import { doubled } from "../../build/storage.ts";

export type Decision = number;
export const NEVER: Decision = 0;
export const ALWAYS: Decision = 1;

const MAX_STEPS = 1 << 18;
const MAX_DEPTH = 1000;

/** The words of a node. A choice has its three operands in their place, and then its result. */
enum Word {
  Variable,
  WhenTrue,
  WhenFalse,
  /** The next node with the same hash. */
  Chain,
  Count,
}

const FEWEST_SLOTS = 64;

// One set of diagrams is in use at a time.
let nodes: Int32Array = new Int32Array(FEWEST_SLOTS * Word.Count);
/** By hash: the newest node, and the latest choice. */
let buckets = new Int32Array(0);
let choices = new Int32Array(0);

export class Decisions {
  /** The work ran past its bound, and no answer since means anything. */
  exhausted = false;
  private steps = 0;
  private nodeCount = 2;
  private variableCount = 0;
  private slots = 0;

  constructor() {
    this.rehash(FEWEST_SLOTS);
  }

  /** Newer variables are tested first. */
  variable(): Decision {
    return this.node(++this.variableCount, ALWAYS, NEVER);
  }

  and(a: Decision, b: Decision): Decision {
    return a > b ? this.choose(a, b, NEVER) : this.choose(b, a, NEVER);
  }

  or(a: Decision, b: Decision): Decision {
    return a > b ? this.choose(a, ALWAYS, b) : this.choose(b, ALWAYS, a);
  }

  not(a: Decision): Decision {
    return this.choose(a, NEVER, ALWAYS);
  }

  choose(test: Decision, a: Decision, b: Decision, depth = 0): Decision {
    if (test === ALWAYS || a === b) return a;
    if (test === NEVER) return b;
    if (a === ALWAYS && b === NEVER) return test;
    let at = this.slotOf(test, a, b) * Word.Count;
    if (choices[at] === test && choices[at + 1] === a && choices[at + 2] === b) return choices[at + 3];
    this.exhausted ||= depth > MAX_DEPTH || ++this.steps > MAX_STEPS;
    if (this.exhausted) return ALWAYS;
    const top = Math.max(nodes[test * Word.Count], nodes[a * Word.Count], nodes[b * Word.Count]);
    const chosen = this.node(
      top,
      this.choose(
        given(test, top, Word.WhenTrue),
        given(a, top, Word.WhenTrue),
        given(b, top, Word.WhenTrue),
        depth + 1,
      ),
      this.choose(
        given(test, top, Word.WhenFalse),
        given(a, top, Word.WhenFalse),
        given(b, top, Word.WhenFalse),
        depth + 1,
      ),
    );
    at = this.slotOf(test, a, b) * Word.Count;
    choices[at] = test;
    choices[at + 1] = a;
    choices[at + 2] = b;
    choices[at + 3] = chosen;
    return chosen;
  }

  private node(variable: number, whenTrue: Decision, whenFalse: Decision): Decision {
    if (whenTrue === whenFalse) return whenTrue;
    if (2 * this.nodeCount === this.slots) this.rehash(4 * this.slots);
    const slot = this.slotOf(variable, whenTrue, whenFalse);
    for (let node = buckets[slot]; node !== 0; node = nodes[node * Word.Count + Word.Chain]) {
      const at = node * Word.Count;
      if (
        nodes[at] === variable &&
        nodes[at + Word.WhenTrue] === whenTrue &&
        nodes[at + Word.WhenFalse] === whenFalse
      ) {
        return node;
      }
    }
    const at = this.nodeCount * Word.Count;
    if (at === nodes.length) nodes = doubled(nodes);
    nodes[at] = variable;
    nodes[at + Word.WhenTrue] = whenTrue;
    nodes[at + Word.WhenFalse] = whenFalse;
    nodes[at + Word.Chain] = buckets[slot];
    buckets[slot] = this.nodeCount;
    return this.nodeCount++;
  }

  /** The choices are forgotten. */
  private rehash(slots: number): void {
    this.slots = slots;
    if (buckets.length < slots) {
      buckets = new Int32Array(slots);
      choices = new Int32Array(slots * Word.Count);
    }
    buckets.fill(0, 0, slots);
    choices.fill(0, 0, slots * Word.Count);
    for (let node = ALWAYS + 1; node < this.nodeCount; node++) {
      const at = node * Word.Count;
      const slot = this.slotOf(nodes[at], nodes[at + Word.WhenTrue], nodes[at + Word.WhenFalse]);
      nodes[at + Word.Chain] = buckets[slot];
      buckets[slot] = node;
    }
  }

  private slotOf(a: number, b: number, c: number): number {
    const hash = Math.imul(a, 0x2c1b_3c6d) ^ Math.imul(b, 0x297a_2d39) ^ Math.imul(c, 0x1b87_3593);
    return (hash ^ (hash >>> 15)) & (this.slots - 1);
  }
}

/** A function, given the value of a variable that no newer one precedes in it. */
function given(decision: Decision, variable: number, edge: Word): Decision {
  return nodes[decision * Word.Count] === variable ? nodes[decision * Word.Count + edge] : decision;
}
