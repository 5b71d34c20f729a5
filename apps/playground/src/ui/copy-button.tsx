import { Check, Copy } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";

export function CopyButton({ text, look }: { text: string; look: "primary" | "outlined" }): JSX.Element {
  const [label, setLabel] = useState("Copy");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text);
      setLabel("Copied");
    } catch {
      setLabel("Select it to copy");
    }
  };
  return <Button label={label} icon={label === "Copied" ? Check : Copy} look={look} onClick={copy} />;
}
