import { Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EXAMPLES, type Example } from "../../gallery/gallery.ts";
import { type Draft, deleteDraft, listDrafts } from "../../project/drafts.ts";
import { wordsOf } from "../../project/words.ts";
import { notifyError } from "../../state/notices.ts";
import { openExample } from "../../state/opening.ts";
import { previews, requestPreviews } from "../../state/previews.ts";
import { DRAFT_FRAGMENT, open, projectId } from "../../state/session.ts";
import { Button } from "../../ui/button.tsx";
import { closeDialog, Dialog } from "../../ui/dialog.tsx";
import { GUEST_NAMES } from "../../ui/names.ts";
import { Canvas } from "../run/picture.tsx";

const PREVIEW_WORDS = 24;

function Card({ example }: { example: Example }): JSX.Element {
  const { title, isa } = example.project;
  const { picture, tables } = previews.value.get(example.name) ?? {};
  const choose = (): void => {
    openExample(example);
    closeDialog();
  };
  return (
    <button type="button" class="card" onClick={choose}>
      <div class="preview" aria-hidden>
        {picture && <Canvas width={picture.width} height={picture.height} bytes={picture.outputs[0].bytes} />}
        {!picture && tables && (
          <code>
            {Array.from(wordsOf(tables[0].bytes).subarray(0, PREVIEW_WORDS), (word, at) => (
              <span key={at}>{word}</span>
            ))}
          </code>
        )}
      </div>
      <strong>{title}</strong>
      <span class="guest">{`${GUEST_NAMES[isa].name} · ${GUEST_NAMES[isa].console}`}</span>
      <small>{example.about}</small>
    </button>
  );
}

function Drafts(): JSX.Element | null {
  const [drafts, setDrafts] = useState<readonly Draft[]>([]);
  const refresh = (): Promise<void> => listDrafts().then(setDrafts, notifyError);
  useEffect(() => void refresh(), []);
  if (drafts.length === 0) return null;
  return (
    <>
      <h3>Your drafts, kept in this browser</h3>
      <ul class="drafts">
        {drafts.map(({ project, savedAt }) => {
          const choose = (): void => {
            if (project.id !== projectId.value) open(project, DRAFT_FRAGMENT + project.id);
            closeDialog();
          };
          const remove = (): unknown =>
            confirm(`Delete the draft "${project.title}"?`) && deleteDraft(project.id).then(refresh);
          return (
            <li key={project.id} class="row">
              <button type="button" class="button" onClick={choose}>
                <span>{project.title}</span>
                <small class="push">
                  {new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
                </small>
              </button>
              <Button label="Delete" icon={Trash2} compact onClick={remove} />
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function GalleryDialog(): JSX.Element {
  useEffect(() => void requestPreviews(), []);
  return (
    <Dialog title="Examples" wide>
      <div class="cards">
        {EXAMPLES.map((example) => (
          <Card key={example.name} example={example} />
        ))}
      </div>
      <Drafts />
    </Dialog>
  );
}
