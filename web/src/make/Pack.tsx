// The pack (the user's list of levels) as a table. Each level, or draft, has a row with buttons and
// with figures, which are statistics such as its size and its fewest moves.

import type { JSX } from "preact";

import { t } from "../language";
import { Progress } from "../parts/basics";
import { type NamedDraft, addDrafts, deleteDraft, moveDraftUp, titleOf } from "./drafts";
import { savePack, sharePack } from "./saving";
import { type Figures, usePackFigures } from "./usePackFigures";

/** Returns the headings of the figures, in the order in which the engine gives the figures. */
function figureHeadings(): string[] {
  return [
    t("Size", "크기"),
    t("Moves", "이동"),
    t("Routes", "경로 수"),
    t("Slack", "여유"),
    t("Dead end", "막다른 길"),
    t("Doomed", "가망 없음"),
  ];
}

interface PackProps {
  drafts: NamedDraft[];
  /** The name of the draft that is open in the editor. */
  currentName: string | undefined;
}

export function Pack({ drafts, currentName }: PackProps): JSX.Element {
  const { figuresOf, task } = usePackFigures(drafts);
  // Updating one edited draft reports no progress, and needs no spinner. Until its first report, a
  // running task's progress is the empty string.
  const hasJustStarted = task.progress === "";

  const rows = drafts.map((draft, index) => (
    <tr key={draft.name} aria-current={draft.name === currentName ? true : undefined}>
      <th>
        <a href={`#/make/${draft.name}`} onClick={() => scrollTo(0, 0)}>
          {index + 1}. {titleOf(draft)}
        </a>
      </th>
      <FigureCells figures={figuresOf(draft)} />
      <ButtonCell drafts={drafts} index={index} />
    </tr>
  ));

  return (
    <>
      <div
        class="scroll"
        tabIndex={0}
        role="group"
        aria-label={t("The pack's levels", "모음의 레벨")}
      >
        <table>
          <thead>
            <tr>
              <th>{t("Level", "레벨")}</th>
              {figureHeadings().map((heading) => (
                <th>{heading}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
      </div>
      {!hasJustStarted && <Progress task={task} />}
      <div class="row">
        <button onClick={sharePack}>{t("Share the pack", "모음 공유")}</button>
        <button onClick={savePack}>{t("Save the pack", "모음 저장")}</button>
      </div>
    </>
  );
}

/**
 * A draft's figures. Null means that the draft is not a valid level, and undefined means that the
 * figures are still being computed. In both cases, one wide cell says so.
 */
function FigureCells({ figures }: { figures: Figures | undefined }): JSX.Element {
  if (!figures) {
    return (
      <td class="faint" colSpan={figureHeadings().length}>
        {figures === null ? t("no level yet", "아직 레벨이 아닙니다") : "…"}
      </td>
    );
  }
  return (
    <>
      {figures.map((figure) => (
        <td>{figure}</td>
      ))}
    </>
  );
}

/** The buttons that move, copy and delete `drafts[index]`. */
function ButtonCell({ drafts, index }: { drafts: NamedDraft[]; index: number }): JSX.Element {
  const draft = drafts[index];

  function deleteOnFirstClick({ detail: clickCount }: MouseEvent): void {
    // The second click of a double click lands on the next row, which has moved up by then.
    if (clickCount <= 1) deleteDraft(draft.name);
  }

  return (
    <td>
      <button
        class="quiet"
        disabled={index === 0}
        aria-label={t("Move up", "위로")}
        onClick={() => moveDraftUp(drafts, index)}
      >
        ↑
      </button>
      <button class="quiet" onClick={() => addDrafts([draft])}>
        {t("Copy", "복사")}
      </button>
      <button class="quiet" onClick={deleteOnFirstClick}>
        {t("Delete", "삭제")}
      </button>
    </td>
  );
}
