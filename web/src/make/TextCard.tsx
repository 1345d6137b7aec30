// The editor's card with the draft's text, and the buttons that save the text or a picture.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { callInWorker } from "../engine";
import type { Examined } from "../engine/calls";
import { useTask } from "../engine/tasks";
import { download } from "../files";
import { t } from "../language";
import { Checkbox, Progress } from "../parts/basics";
import type { Draft } from "../storage";
import { saveDraft, stemToSaveAs } from "./saving";
import { asInTextArea } from "./text";

/** The greatest height of the text area, in rows. A longer text scrolls. */
const MAX_VISIBLE_ROWS = 20;
const PICTURE_FORMATS = ["png", "svg", "gif", "html"];

interface TextCardProps {
  draft: Draft;
  /** What the engine found when it read the draft's text. */
  examined: Examined;
  editText(value: string): void;
}

export function TextCard({ draft, examined, editText }: TextCardProps): JSX.Element {
  const lineCount = draft.text.split("\n").length;
  return (
    <section class="card later">
      <h2>{t("Text", "텍스트")}</h2>
      <textarea
        class="code"
        aria-label={t("The level's text", "레벨 텍스트")}
        rows={Math.min(lineCount + 1, MAX_VISIBLE_ROWS)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={asInTextArea(draft.text)}
        onInput={(event) => editText(event.currentTarget.value)}
      />
      {examined.uses_legend && (
        <p class="faint small">
          {t("Read with your symbols: ", "내 기호로 읽었습니다: ")}
          <code>{draft.legend}</code>
        </p>
      )}
      {examined.notes.map((note) => (
        <p class="caution small">{note}</p>
      ))}
      <SaveButtons draft={draft} level={examined.level} />
    </section>
  );
}

/** The buttons that save. Any draft can be saved as text, but a picture needs a valid `level`. */
function SaveButtons({ draft, level }: { draft: Draft; level: string | null }): JSX.Element {
  const [hasRoute, setHasRoute] = useState(true);
  const drawing = useTask<void>();

  function savePicture(format: string): void {
    if (!level) return;
    const fileName = `${stemToSaveAs(draft)}.${format}`;
    drawing.start(async (job) => {
      const picture = await callInWorker("picture", { level, format, hasRoute }, job);
      download(fileName, picture);
    });
  }

  return (
    <>
      <div class="row" role="group" aria-label={t("Save", "저장")}>
        <button onClick={() => saveDraft(draft)}>{t("Save file", "파일로 저장")}</button>
        {PICTURE_FORMATS.map((format) => (
          <button disabled={!level} onClick={() => savePicture(format)}>
            {format.toUpperCase()}
          </button>
        ))}
        <Checkbox
          label={t("With the route", "경로 포함")}
          isChecked={hasRoute}
          onChange={setHasRoute}
        />
      </div>
      <Progress task={drawing} />
    </>
  );
}
