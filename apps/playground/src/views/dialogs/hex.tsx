import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { parseHex } from "../../project/hex.ts";
import { openOwn } from "../../state/opening.ts";
import { Button } from "../../ui/button.tsx";
import { closeDialog, Dialog } from "../../ui/dialog.tsx";
import { ProblemNote } from "../../ui/messages.tsx";
import { problemOf } from "../../worker/problems.ts";
import type { Problem } from "../../worker/protocol.ts";

export function HexDialog(): JSX.Element {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const read = (): void => {
    try {
      openOwn({ title: "Pasted hex", files: { "pasted.bin": parseHex(text) }, texts: {} });
      closeDialog();
    } catch (error) {
      setProblem(problemOf(error));
    }
  };
  return (
    <Dialog title="Paste hex">
      <p class="muted">
        A whole container or bare code, as bytes in order. A number that starts with 0x is a little-endian value.
      </p>
      <textarea
        aria-label="Hex"
        rows={9}
        spellcheck={false}
        placeholder="03 03 00 7e 00 00 81 bf"
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      {problem && <ProblemNote problem={problem} />}
      <div class="row end">
        <Button label="Read" look="primary" onClick={read} />
      </div>
    </Dialog>
  );
}
