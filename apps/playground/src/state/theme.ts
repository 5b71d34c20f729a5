import { signal } from "@preact/signals";

const KEY = "shaderlift-theme";

type Theme = "light" | "dark";

const system = matchMedia("(prefers-color-scheme: dark)");

function preferred(): Theme {
  const stored = localStorage.getItem(KEY);
  return stored === "light" || stored === "dark" ? stored : system.matches ? "dark" : "light";
}

export const theme = signal(preferred());

system.addEventListener("change", () => {
  theme.value = preferred();
});

theme.subscribe((name) => {
  document.documentElement.dataset.theme = name;
});

export function toggleTheme(): void {
  theme.value = theme.value === "dark" ? "light" : "dark";
  localStorage.setItem(KEY, theme.value);
}
