// The Make screen: the editor for one draft, the pack below it, and the generator's form. A draft
// is a level that the user is making, and the pack is the list of all drafts.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { fileDropHandlers } from "../files";
import { t } from "../language";
import { Field, OpenButton } from "../parts/basics";
import { navigate } from "../router";
import { load, save } from "../storage";
import { DeletedLevels } from "./DeletedLevels";
import { type NamedDraft, STARTER_TEXT, addDraft, loadDrafts } from "./drafts";
import { Editor } from "./Editor";
import { openLevelFiles } from "./opening";
import { OrderForm } from "./OrderForm";
import { Pack } from "./Pack";

/** The screen at `#/make/NAME`. If there is no draft of that name, it redirects to another. */
export function Make({ draftName }: { draftName?: string }): JSX.Element {
  const drafts = loadDrafts();
  const draft = drafts.find(({ name }) => name === draftName);
  // The legend says what the user's own symbols in a CSV file mean, as in `12=# 3=@`.
  const [legend, setLegend] = useState(load("setting", "legend") ?? "");

  useLayoutEffect(() => {
    if (draft) {
      save("setting", "draft", draft.name);
    } else {
      navigate(`#/make/${findOrAddDraft(drafts)}`, { replace: true });
    }
  }, [draftName, draft?.name]);

  function openFiles(files: File[]): void {
    save("setting", "legend", legend);
    openLevelFiles(files, legend).then(showInEditor);
  }

  return (
    <div class="make" {...fileDropHandlers(openFiles)}>
      {draft && <Editor key={draft.name} draft={draft} />}
      <section class="card">
        <h2>{t("Your pack", "내 레벨 모음")}</h2>
        <Pack drafts={drafts} currentName={draftName} />
        <div class="row">
          <button onClick={() => showInEditor(addDraft(STARTER_TEXT))}>
            {t("New level", "새 레벨")}
          </button>
          <OpenButton label={t("Open files", "파일 열기")} multiple onFiles={openFiles} />
          <Field label={t("Your own symbols, for a CSV file", "CSV 파일에 쓴 내 기호")}>
            <input
              class="code"
              placeholder="-1=. 12=# 3=@ 4=>"
              value={legend}
              onInput={(event) => setLegend(event.currentTarget.value)}
            />
          </Field>
        </div>
        <DeletedLevels />
      </section>
      <OrderForm onGenerated={showInEditor} />
    </div>
  );
}

/**
 * Returns the name of the draft to open when the address names none: the one that was open last,
 * or else the last of the pack, or else a new one.
 */
function findOrAddDraft(drafts: NamedDraft[]): string {
  const lastOpenName = load("setting", "draft");
  const draft = drafts.find(({ name }) => name === lastOpenName) ?? drafts.at(-1);
  if (draft) return draft.name;
  // The user has not made anything yet, so do not ask the browser for persistent storage.
  return addDraft(STARTER_TEXT, { isWork: false });
}

/** Scrolls up to the editor, and opens a draft in it if one is named. */
function showInEditor(draftName: string | undefined): void {
  if (draftName) navigate(`#/make/${draftName}`);
  scrollTo(0, 0);
}
