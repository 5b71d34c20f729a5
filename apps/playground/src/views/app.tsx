import { Upload, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { notice } from "../state/notices.ts";
import { openFiles } from "../state/opening.ts";
import { narrowPane } from "../state/session.ts";
import { Button } from "../ui/button.tsx";
import { openDialog } from "../ui/dialog.tsx";
import { Splitter } from "../ui/splitter.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { ExportDialog } from "./dialogs/export.tsx";
import { GalleryDialog } from "./dialogs/gallery.tsx";
import { HelpDialog } from "./dialogs/help.tsx";
import { HexDialog } from "./dialogs/hex.tsx";
import { ShareDialog } from "./dialogs/share.tsx";
import { Header } from "./header.tsx";
import { OutputPane } from "./output-pane.tsx";
import { SourcePane } from "./source-pane.tsx";
import { ToolPane } from "./tool-pane.tsx";

const DIALOGS = { gallery: GalleryDialog, hex: HexDialog, export: ExportDialog, share: ShareDialog, help: HelpDialog };

const PANES = [
  ["source", "Source"],
  ["output", "Output"],
  ["tools", "Run and inspect"],
] as const;

export function App(): JSX.Element {
  const Dialog = openDialog.value && DIALOGS[openDialog.value];
  return (
    <>
      <Header />
      <main data-pane={narrowPane.value}>
        <SourcePane />
        <Splitter label="Width of the source" />
        <OutputPane />
        <Splitter label="Width of the tools" />
        <ToolPane />
      </main>
      <nav>
        <Tabs
          label="Pane"
          look="segments"
          tabs={PANES}
          selected={narrowPane.value}
          onSelect={(pane) => (narrowPane.value = pane)}
        />
      </nav>
      {Dialog && <Dialog />}
      <Notice />
      <DropTarget />
    </>
  );
}

function Notice(): JSX.Element | null {
  if (notice.value === undefined) return null;
  return (
    <div class="note toast" role="alert">
      <p>{notice.value}</p>
      <Button label="Dismiss" icon={X} compact onClick={() => (notice.value = undefined)} />
    </div>
  );
}

/** Covers the page while files are dragged over it, so that no editor takes them as text. */
function DropTarget(): JSX.Element | null {
  const [shown, setShown] = useState(false);
  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setShown(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, follow, true);
  }, []);
  if (!shown) return null;
  return (
    <div class="drop-target">
      <Upload size={32} aria-hidden />
      <h2>Drop shaders, assembly, or a job with its files</h2>
      <p class="muted">They stay in your browser.</p>
    </div>
  );
}
