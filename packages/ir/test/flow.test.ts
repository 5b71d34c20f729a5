import { dispatch } from "@shaderlift/interpreter";
import { irLines, type Program, printIr, Rewriter, verify } from "@shaderlift/ir";
import { parseIr } from "@shaderlift/ir/parse";
import { describe, expect, it } from "vitest";
import { type GraphNode, LANES, lift, randomGraph, WORDS, walk } from "./support/toy-guest.ts";

function run(program: Program): number[] {
  verify(program);
  const out = new Int32Array(LANES * WORDS);
  dispatch(program, { buffers: [new Uint8Array(out.buffer)] }, [1, 1, 1], { strict: true });
  return [...out];
}

const graph = (...targets: number[][]): GraphNode[] =>
  targets.map((to, at) => ({ kind: "store", to: 0, from: at % 4, targets: to }));

const skeleton = (nodes: readonly GraphNode[]): string =>
  irLines(lift(nodes))
    .map(({ text }) => /^\s*(if|else|endif|loop|break|endloop|switch|case|endswitch|return)\b/.exec(text)?.[1])
    .filter(Boolean)
    .join(" ");

describe("structuring", () => {
  it("keeps the meaning of random graphs, optimised or not, copied, and through text", () => {
    for (let seed = 1; seed <= Number(process.env.SEEDS ?? 400); seed++) {
      const nodes = randomGraph(seed);
      const expected = walk(nodes);
      const program = lift(nodes);
      const plain = lift(nodes, { optimize: false });
      for (const variant of [program, plain, new Rewriter(program).run(), new Rewriter(plain).run()]) {
        expect(run(variant).join(), `seed ${seed}`).toBe(expected.join());
      }
      const text = printIr(program);
      expect(printIr(parseIr(text)), `seed ${seed}`).toBe(text);
    }
  });

  it.each([
    ["a diamond", graph([1, 2], [3], [3], []), "if else endif"],
    ["a skipped block", graph([2, 1], [2], []), "if endif"],
    ["an early exit", graph([1, 2], [], [3], []), "if return endif"],
    ["a loop", graph([1], [1, 2], []), "loop if break endif endloop"],
    ["a loop with two exits", graph([1], [3, 2], [1, 4], [4], []), "loop if break endif if break endif endloop"],
    ["a jump table", graph([1], [2, 3, 4, 5], [5], [5], [5], []), "switch case case case case endswitch"],
  ])("builds %s as a person would", (_, nodes, expected) => {
    expect(skeleton(nodes)).toBe(expected);
  });

  it("dispatches only inside an irreducible region", () => {
    const nodes = graph([1, 2], [2], [3, 4], [4], [3, 5], []);
    expect(skeleton(nodes)).toMatch(/^if endif loop switch .* endloop$/);
    expect(run(lift(nodes))).toEqual(walk(nodes));
  });

  it("flattens nesting that drivers would refuse", () => {
    const depth = 3000;
    const entries = Array.from({ length: depth }, (_, at) => [2 * depth - at, at + 1]);
    const exits = Array.from({ length: depth }, (_, at) => [depth + at + 1]);
    const nodes = graph(...entries, ...exits, []).map((node) => ({ ...node, from: 0 }));
    expect(run(lift(nodes))).toEqual(walk(nodes));
  });

  it("refuses loops nested past the limit", () => {
    const depth = 300;
    const headers = Array.from({ length: depth }, (_, at) => [at + 1]);
    const latches = Array.from({ length: depth }, (_, at) => [depth - 1 - at, depth + at + 1]);
    expect(() => lift(graph(...headers, ...latches, []))).toThrow("loops nest more than 256 deep");
  });
});
