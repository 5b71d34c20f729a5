import type { JSX } from "preact";
import { FORMATS } from "shaderlift";
import { CodeView } from "../editor/code-view.tsx";
import { isCustom } from "../project/host.ts";
import { analysis, problem } from "../state/analysis.ts";
import { format, host, narrowPane, projectId, tool } from "../state/session.ts";
import { Empty, ProblemNote } from "../ui/messages.tsx";
import { count, FORMAT_NAMES } from "../ui/names.ts";
import { Tabs } from "../ui/tabs.tsx";
import { IrView } from "./ir-view.tsx";

const TABS = FORMATS.map((key) => [key, FORMAT_NAMES[key].name] as const);

export function OutputPane(): JSX.Element {
  const { listing, passes } = analysis.value;
  const lines = format.value === "ir" ? passes?.lines : listing?.value;
  const showHost = (): void => {
    tool.value = "host";
    narrowPane.value = "tools";
  };
  return (
    <section class={`pane output${problem.value ? " stale" : ""}`} aria-label="Output">
      <div class="bar">
        <Tabs label="Format" tabs={TABS} selected={format.value} onSelect={(chosen) => (format.value = chosen)} />
      </div>
      {format.value === "ir" ? <IrView /> : <Listing />}
      <footer>
        <span>{lines && (problem.value ? "From before the mistake" : count(lines.addresses.length, "line"))}</span>
        <button type="button" class="link push" onClick={showHost}>
          Host: {host.value.extends}
          {isCustom(host.value) && ", changed"}
        </button>
      </footer>
    </section>
  );
}

function Listing(): JSX.Element {
  const { listing, shader, request } = analysis.value;
  if (!listing || !request?.format) return <Empty title={problem.value ? "No output yet" : ""} />;
  const { name, syntax } = FORMAT_NAMES[request.format];
  if (listing.value)
    return (
      <CodeView key={`${projectId.value} ${shader?.id} ${name}`} label={name} syntax={syntax} lines={listing.value} />
    );
  return (
    <Empty title={`This shader has no exact ${name} on this host`}>
      <ProblemNote problem={listing.problem} />
    </Empty>
  );
}
