// Boolean functions as reduced, ordered decision diagrams, after Bryant's "Graph-based algorithms for Boolean function
// manipulation". Equal functions are the same number, so a contradiction is `NEVER`.

export type Decision = number;
export const NEVER: Decision = 0;
export const ALWAYS: Decision = 1;

/** Three numbers below this make one key. It also bounds the work. */
const MAX_STEPS = 1 << 17;
const MAX_DEPTH = 1000;

export class Decisions {
  /** The work ran past its bound, and no answer since means anything. */
  exhausted = false;
  private readonly variables = [0, 0];
  private readonly whenTrue = [NEVER, ALWAYS];
  private readonly whenFalse = [NEVER, ALWAYS];
  private readonly nodes = new Map<number, Decision>();
  private readonly choices = new Map<number, Decision>();
  private variableCount = 0;

  /** Newer variables are tested first. */
  variable(): Decision {
    return this.node(++this.variableCount, ALWAYS, NEVER);
  }

  and(a: Decision, b: Decision): Decision {
    return this.choose(a, b, NEVER);
  }

  or(a: Decision, b: Decision): Decision {
    return this.choose(a, ALWAYS, b);
  }

  not(a: Decision): Decision {
    return this.choose(a, NEVER, ALWAYS);
  }

  choose(test: Decision, a: Decision, b: Decision, depth = 0): Decision {
    if (test === ALWAYS || a === b) return a;
    if (test === NEVER) return b;
    if (a === ALWAYS && b === NEVER) return test;
    this.exhausted ||= depth > MAX_DEPTH || this.choices.size >= MAX_STEPS;
    if (this.exhausted) return ALWAYS;
    const key = (test * MAX_STEPS + a) * MAX_STEPS + b;
    let chosen = this.choices.get(key);
    if (chosen === undefined) {
      const { variables, whenTrue, whenFalse } = this;
      const top = Math.max(variables[test], variables[a], variables[b]);
      const side = (edges: Decision[]): Decision =>
        this.choose(
          variables[test] === top ? edges[test] : test,
          variables[a] === top ? edges[a] : a,
          variables[b] === top ? edges[b] : b,
          depth + 1,
        );
      chosen = this.node(top, side(whenTrue), side(whenFalse));
      this.choices.set(key, chosen);
    }
    return chosen;
  }

  private node(variable: number, whenTrue: Decision, whenFalse: Decision): Decision {
    this.exhausted ||= this.variables.length >= MAX_STEPS;
    if (whenTrue === whenFalse || this.exhausted) return whenTrue;
    const key = (variable * MAX_STEPS + whenTrue) * MAX_STEPS + whenFalse;
    let node = this.nodes.get(key);
    if (node === undefined) {
      node = this.variables.push(variable) - 1;
      this.whenTrue.push(whenTrue);
      this.whenFalse.push(whenFalse);
      this.nodes.set(key, node);
    }
    return node;
  }
}
