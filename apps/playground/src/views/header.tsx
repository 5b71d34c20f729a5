import { Binary, ChevronDown, CircleHelp, Download, FolderOpen, Link, Moon, Sun } from "lucide-preact";
import type { JSX } from "preact";
import { project } from "../state/session.ts";
import { theme, toggleTheme } from "../state/theme.ts";
import { Button } from "../ui/button.tsx";
import { openDialog } from "../ui/dialog.tsx";
import logo from "../ui/logo.svg";
import { pickFiles } from "./shortcuts.ts";

function opens(dialog: typeof openDialog.value): () => void {
  return () => {
    openDialog.value = dialog;
  };
}

export function Header(): JSX.Element {
  const isDark = theme.value === "dark";
  return (
    <header>
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        <span>shaderlift</span>
      </h1>
      <button
        type="button"
        class="button outlined title"
        title="Examples and drafts (Ctrl+K)"
        onClick={opens("gallery")}
      >
        <span>{project.value.title}</span>
        <ChevronDown size={16} aria-hidden />
      </button>
      <Button label="Open" icon={FolderOpen} shortcut="Ctrl+O" onClick={pickFiles} />
      <Button label="Paste hex" icon={Binary} onClick={opens("hex")} />
      <span class="push" />
      <Button label="Export" icon={Download} shortcut="Ctrl+S" onClick={opens("export")} />
      <Button label={isDark ? "Light theme" : "Dark theme"} icon={isDark ? Sun : Moon} compact onClick={toggleTheme} />
      <Button label="Help" icon={CircleHelp} compact shortcut="F1" onClick={opens("help")} />
      <Button label="Share" icon={Link} look="primary" onClick={opens("share")} />
    </header>
  );
}
