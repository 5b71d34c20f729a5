import { ZoomIn, ZoomOut } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { analysis } from "../state/analysis.ts";
import { spotlight } from "../state/spotlight.ts";
import { Button } from "../ui/button.tsx";
import { Empty, ProblemNote } from "../ui/messages.tsx";
import { count } from "../ui/names.ts";
import { GRAPH } from "../worker/graph-metrics.ts";
import type { GraphBlock, GraphEdge } from "../worker/protocol.ts";

const KINDS: readonly GraphEdge["kind"][] = ["jump", "taken", "untaken"];
const ZOOM_STEP = 1.25;

/** Straight at both ends, and curved around the points between. */
function pathOf({ points }: GraphEdge): string {
  const curves = points.slice(1, -1).map(({ x, y }, at) => {
    const next = points[at + 2];
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  const last = points[points.length - 1];
  return `M${points[0].x},${points[0].y}${curves.join("")}L${last.x},${last.y}`;
}

function Block({ block: { x, y, width, height, title, lines, addresses } }: { block: GraphBlock }): JSX.Element {
  const isLit = spotlight.value.addresses.some((address) => addresses.includes(address));
  return (
    <g
      class={isLit ? "block lit" : "block"}
      transform={`translate(${x - width / 2} ${y - height / 2})`}
      onPointerEnter={() => (spotlight.value = { addresses })}
      onPointerLeave={() => (spotlight.value = { addresses: [] })}
    >
      <rect width={width} height={height} rx={7} />
      <text class="block-title" x={GRAPH.padding} y={GRAPH.line}>
        {title}
      </text>
      <text y={GRAPH.title - 3}>
        {lines.map((line, at) => (
          <tspan key={at} x={GRAPH.padding} dy={GRAPH.line}>
            {line}
          </tspan>
        ))}
      </text>
    </g>
  );
}

export function GraphView(): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const { graph } = analysis.value;
  if (!graph?.value) return <Empty title="">{graph?.problem && <ProblemNote problem={graph.problem} />}</Empty>;
  const { width, height, blocks, edges } = graph.value;
  // At first it fits the pane's width, as far as its text stays legible.
  const shownWidth = `calc(clamp(${0.7 * width}px, 100%, ${width}px) * ${zoom})`;
  return (
    <>
      <div class="toolbar">
        <span class="muted">{count(blocks.length, "block")}</span>
        <span class="legend taken">taken</span>
        <span class="legend untaken">not taken</span>
        <span class="push" />
        <Button label="Zoom out" icon={ZoomOut} compact onClick={() => setZoom(zoom / ZOOM_STEP)} />
        <Button label="Zoom in" icon={ZoomIn} compact onClick={() => setZoom(zoom * ZOOM_STEP)} />
      </div>
      <div class="graph">
        <svg role="img" aria-label="Control flow" viewBox={`0 0 ${width} ${height}`} style={{ width: shownWidth }}>
          {KINDS.map((kind) => (
            <marker
              key={kind}
              id={`arrow-${kind}`}
              class={kind}
              refX={5}
              refY={2.5}
              markerWidth={5}
              markerHeight={5}
              orient="auto"
            >
              <path d="M0,0L5,2.5L0,5z" />
            </marker>
          ))}
          {edges.map((edge) => (
            <path
              key={pathOf(edge)}
              class={`edge ${edge.kind}`}
              d={pathOf(edge)}
              marker-end={`url(#arrow-${edge.kind})`}
            />
          ))}
          {blocks.map((block) => (
            <Block key={`${block.x} ${block.y}`} block={block} />
          ))}
        </svg>
      </div>
    </>
  );
}
