import type { JSX } from "preact";
import { TOOLS, type Tool } from "../project/view.ts";
import { tool } from "../state/session.ts";
import { Tabs } from "../ui/tabs.tsx";
import { DebugView } from "./debug/debug-view.tsx";
import { GraphView } from "./graph-view.tsx";
import { HostView } from "./host-view.tsx";
import { InfoView } from "./info-view.tsx";
import { IrView } from "./ir-view.tsx";
import { RunView } from "./run/run-view.tsx";

const VIEWS: Record<Tool, { readonly name: string; readonly View: () => JSX.Element }> = {
  run: { name: "Run", View: RunView },
  debug: { name: "Debug", View: DebugView },
  ir: { name: "IR", View: IrView },
  graph: { name: "Graph", View: GraphView },
  info: { name: "Info", View: InfoView },
  host: { name: "Host", View: HostView },
};

const TABS = TOOLS.map((key) => [key, VIEWS[key].name] as const);

export function ToolPane(): JSX.Element {
  const { View } = VIEWS[tool.value];
  return (
    <section class="pane tools" aria-label="Tools">
      <div class="bar">
        <Tabs label="Tool" tabs={TABS} selected={tool.value} onSelect={(chosen) => (tool.value = chosen)} />
      </div>
      <View />
    </section>
  );
}
