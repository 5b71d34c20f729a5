import type { JSX } from "preact";

const LEAST_PIXELS = 260;
const KEY_PIXELS: Readonly<Record<string, number>> = { ArrowLeft: -32, ArrowRight: 32 };

/** Moves width between the panes on its two sides. */
function shift(splitter: HTMLElement, pixels: number): void {
  const panes = [splitter.previousElementSibling, splitter.nextElementSibling].filter(
    (pane) => pane instanceof HTMLElement,
  );
  const [left, right] = panes.map((pane) => pane.getBoundingClientRect().width);
  const share = panes.reduce((total, pane) => total + Number(getComputedStyle(pane).flexGrow), 0);
  const width = Math.min(Math.max(left + pixels, LEAST_PIXELS), left + right - LEAST_PIXELS);
  panes[0].style.flexGrow = String((share * width) / (left + right));
  panes[1].style.flexGrow = String(share - (share * width) / (left + right));
  splitter.ariaValueNow = String(Math.round((100 * width) / (left + right)));
}

export function Splitter({ label }: { label: string }): JSX.Element {
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation="vertical"
      aria-valuenow={50}
      onKeyDown={({ key, currentTarget }) => KEY_PIXELS[key] && shift(currentTarget, KEY_PIXELS[key])}
      onPointerDown={({ pointerId, currentTarget }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ pointerId, clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        if (currentTarget.hasPointerCapture(pointerId)) shift(currentTarget, clientX - left - width / 2);
      }}
    />
  );
}
