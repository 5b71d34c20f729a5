import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./styles/tokens.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/code.css";
import "./styles/tools.css";
import "./styles/debug.css";
import "./styles/dialogs.css";
import { render } from "preact";
import { openAddress } from "./state/opening.ts";
import { App } from "./views/app.tsx";
import { onShortcut } from "./views/shortcuts.ts";

addEventListener("hashchange", () => void openAddress());
addEventListener("keydown", onShortcut);
void openAddress().then(() => render(<App />, document.body));
