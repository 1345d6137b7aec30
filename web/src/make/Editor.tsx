// The editor for one draft (a level that the user is making). It shows the draft as a board, as
// text and as a form of rules, with the level's analysis beside them.
//
// All three views are derived from the draft's text. An edit in any of them changes the text and
// stores it (see history.ts), and the next render then updates the other views.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { callEngine } from "../engine";
import type { Sketch } from "../engine/calls";
import { isKorean, t } from "../language";
import { shareLink } from "../links";
import { isInside, useKeyDown } from "../parts/events";
import { navigate } from "../router";
import { AnalysisCard, type OverlayChoice, analysisOverlay, useAnalysis } from "./AnalysisCard";
import { Canvas } from "./Canvas";
import { type NamedDraft, examine, fallbackTitleOf } from "./drafts";
import { type DraftEditing, useDraftEditing } from "./history";
import { RulesCard } from "./RulesCard";
import { TextCard } from "./TextCard";
import { useCaptionInput } from "./useCaptionInput";

/** The editor. Give it the draft's name as its `key`, because its history is for one draft. */
export function Editor({ draft }: { draft: NamedDraft }): JSX.Element {
  const editing = useDraftEditing(draft);
  useUndoKeys(editing);

  const examined = useMemo(() => examine(draft), [draft.text, isKorean.value]);
  // A sketch is the map and the rules as plain data. While the text has no readable map, the board
  // shows the last map that it had.
  const sketch = examined.sketch ?? draft.sketch;
  const drawing = useMemo(
    () => callEngine("draw", { sketch }),
    [JSON.stringify(sketch), isKorean.value],
  );

  const analysis = useAnalysis(examined.level);
  const [overlays, setOverlays] = useState<OverlayChoice>({ route: true, danger: true });

  // There may be two messages for one error. `examined.error` comes from reading the text, and is
  // only in English. `drawing.fault` comes from checking the sketch, and is in the user's language.
  // Prefer the second, but only if the sketch comes from the current text.
  let error = examined.error;
  if (error && examined.sketch && drawing.fault) error = drawing.fault;

  return (
    <div class="editor">
      <EditorHeader draft={draft} sketch={sketch} level={examined.level} editing={editing} />
      <div class="column">
        <div class="easel">
          <Canvas
            sketch={sketch}
            board={drawing.board}
            overlay={analysisOverlay(analysis, overlays)}
            editSketch={editing.editSketch}
          />
        </div>
        <TextCard draft={draft} examined={examined} editText={editing.editText} />
      </div>
      <div class="column">
        <AnalysisCard
          analysis={analysis}
          error={error}
          overlays={overlays}
          setOverlays={setOverlays}
        />
        <RulesCard sketch={sketch} editSketch={editing.editSketch} />
      </div>
    </div>
  );
}

/** Makes Ctrl+Z undo, and Ctrl+Shift+Z or Ctrl+Y redo. Cmd works like Ctrl. */
function useUndoKeys({ undo, redo }: DraftEditing): void {
  useKeyDown((event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    // A text field has the browser's own Undo.
    if (isInside(event, "input, textarea")) return;

    if (event.code === "KeyZ" && !event.shiftKey) {
      undo?.();
    } else if (event.code === "KeyZ" || event.code === "KeyY") {
      redo?.();
    }
  });
}

interface EditorHeaderProps {
  draft: NamedDraft;
  sketch: Sketch;
  /** The draft's level as JSON, or null if the draft is not a valid level. */
  level: string | null;
  editing: DraftEditing;
}

/** The level's title, and the buttons that act on the whole draft. */
function EditorHeader({ draft, sketch, level, editing }: EditorHeaderProps): JSX.Element {
  const { undo, redo, editSketch } = editing;
  const titleInput = useCaptionInput("title", sketch, editSketch);

  return (
    <header>
      <h1 class="unseen">{t("Make a level", "레벨 만들기")}</h1>
      <input
        class="title"
        aria-label={t("Title", "제목")}
        placeholder={sketch.title || fallbackTitleOf(draft)}
        {...titleInput}
      />
      <div class="row">
        <button disabled={!undo} onClick={undo}>
          {t("Undo", "되돌리기")}
        </button>
        <button disabled={!redo} onClick={redo}>
          {t("Redo", "다시 하기")}
        </button>
        <button disabled={!level} onClick={() => shareLink([level!])}>
          {t("Share", "공유")}
        </button>
        <button class="primary" disabled={!level} onClick={() => navigate(`#/mine/${draft.name}`)}>
          {t("Play it", "해 보기")}
        </button>
      </div>
    </header>
  );
}
