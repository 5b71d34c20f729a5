import dagre from "@dagrejs/dagre";
import { Builder, type LiftOptions, type Program, ShaderError } from "@shaderlift/ir";
import type { Block } from "@shaderlift/ir/frontend";
import { hex } from "../project/words.ts";
import { GRAPH } from "./graph-metrics.ts";
import type { Graph, GraphBlock, GraphEdge, Lines, Point } from "./protocol.ts";

const MAX_BLOCKS = 400;
const MAX_LINES = 12;
const MAX_COLUMNS = 48;

type Lift = (options: LiftOptions) => Program;

/** The blocks that the frontend lifts, each with the addresses of its instructions. */
function findBlocks(lift: Lift): Map<Block, number[]> {
  // A frontend may start again with a new builder, and then the last one counts.
  const attempts: Map<Block, number[]>[] = [];
  class Watcher extends Builder {
    private readonly blocks = new Map<Block, number[]>();
    private addresses: number[] = [];

    override beginBlock(block: Block): void {
      if (this.blocks.size === 0) attempts.push(this.blocks);
      this.addresses = [];
      this.blocks.set(block, this.addresses);
    }

    override beginInstruction(address: number): void {
      super.beginInstruction(address);
      this.addresses.push(address);
    }
  }
  lift({ builder: Watcher });
  return attempts.at(-1) ?? new Map();
}

function instructionTexts({ text, addresses }: Lines): Map<number, string> {
  const bare = (line: string): string =>
    line
      .replace(/\/\*.*?\*\/|(\/\/|;).*|^[\w.$]+:/g, "")
      .replace(/\s+/g, " ")
      .trim();
  return new Map(text.split("\n").map((line, at) => [addresses[at], bare(line).slice(0, MAX_COLUMNS)]));
}

function measure(block: Block, addresses: number[], texts: Map<number, string>): Omit<GraphBlock, keyof Point> {
  const all = addresses.flatMap((address) => texts.get(address) ?? []);
  const hidden = all.length - MAX_LINES;
  const lines = hidden > 1 ? [...all.slice(0, MAX_LINES - 3), `… ${hidden} more`, ...all.slice(-3)] : all;
  const ends = block.successors.length === 0;
  const title = all.length > 0 ? `0x${hex(addresses[0], 4)}` : ends ? "end" : "join";
  return {
    title,
    lines,
    addresses,
    width: Math.max(title.length, ...lines.map(({ length }) => length)) * GRAPH.character + 2 * GRAPH.padding,
    height: GRAPH.title + (lines.length > 0 ? lines.length * GRAPH.line + GRAPH.padding : 0),
  };
}

/** The way from a block's end back to its own start, along its right side. */
function loopAround({ x, y, width, height }: GraphBlock): Point[] {
  const side = x + width / 2;
  const [bottom, top] = [y + height / 2 - GRAPH.line, y - height / 2 + GRAPH.title / 2];
  const out = side + GRAPH.title;
  const corners = [
    [side, bottom],
    [out, bottom],
    [out, bottom - GRAPH.title],
    [out, top + GRAPH.title],
    [out, top],
    [side, top],
  ];
  return corners.map(([across, down]) => ({ x: across, y: down }));
}

export function layOutGraph(lift: Lift, source: Lines): Graph {
  const found = findBlocks(lift);
  if (found.size === 0) throw new ShaderError("unsupported", "IR text has no guest blocks to draw");
  if (found.size > MAX_BLOCKS) {
    throw new ShaderError("limit", `the shader has ${found.size} blocks, and the graph shows up to ${MAX_BLOCKS}`);
  }
  const texts = instructionTexts(source);
  const blocks = [...found.keys()];
  const graph = new dagre.graphlib.Graph().setGraph({ nodesep: 36, ranksep: 36, marginx: 32, marginy: 20 });
  const repeats = new Map<string, GraphEdge["kind"]>();
  blocks.forEach((block, at) => {
    graph.setNode(`b${at}`, measure(block, found.get(block) ?? [], texts));
    const { successors, cases } = block;
    successors.forEach((successor, position) => {
      const kind = successors.length !== 2 || cases ? "jump" : position === 0 ? "taken" : "untaken";
      if (successor === block) repeats.set(`b${at}`, kind);
      else if (found.has(successor)) graph.setEdge(`b${at}`, `b${blocks.indexOf(successor)}`, { kind });
    });
  });
  dagre.layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    blocks: graph.nodes().map((node: string): GraphBlock => graph.node(node)),
    edges: [
      ...graph.edges().map((edge: object): GraphEdge => graph.edge(edge)),
      ...[...repeats].map(([node, kind]) => ({ kind, points: loopAround(graph.node(node)) })),
    ],
  };
}
