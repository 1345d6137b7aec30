// The pack's table: a row of figures for each level.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { work } from "../engine";
import { attempt, useWork } from "../engine/tasks";
import { download } from "../files";
import { t } from "../language";
import { share } from "../links";
import { notice } from "../notice";
import { Progress } from "../parts/basics";
import { type Named, add, playable, raise, readOne, remove } from "./drafts";

/** The table waits this long after an edit, so that the editor's own analysis comes first. */
const DELAY_MILLIS = 250;

export function Pack({ drafts, current }: { drafts: Named[]; current?: string }): JSX.Element {
  // By the language and the text. A text that is no level has null.
  const known = useRef(new Map<string, string[] | null>());
  const keyOf = (text: string): string => t("en", "ko") + text;
  const task = useWork(
    async (job) => {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MILLIS));
      known.current = new Map(
        drafts
          .map(({ text }) => keyOf(text))
          .flatMap((key) => (known.current.has(key) ? [[key, known.current.get(key)!]] : [])),
      );
      for (const [index, { text }] of drafts.entries()) {
        if (known.current.has(keyOf(text))) continue;
        const [key, level] = [keyOf(text), attempt(() => readOne(text)).value?.json];
        known.current.set(key, level ? (await work("analyze", { level }, job)).figures : null);
        if (index + 1 < drafts.length) job.onProgress(`${index + 1} / ${drafts.length}`);
      }
    },
    [drafts.map(({ text }) => text).join("\0")],
  );
  const withLevels = (use: (levels: string[]) => unknown) => async (): Promise<void> => {
    const levels = playable().map(({ level }) => level);
    if (levels.length > 0) await use(levels);
    const lacking = drafts.length - levels.length;
    if (lacking === 0) return;
    const warning = t(
      `Left out, as no level yet: ${lacking}.`,
      `아직 레벨이 아닌 ${lacking}개는 뺐습니다.`,
    );
    notice.value = { ...notice.value, text: warning, isFault: true };
  };
  const headings = [
    t("Size", "크기"),
    t("Moves", "이동"),
    t("Routes", "경로 수"),
    t("Slack", "여유"),
    t("Dead end", "막다른 길"),
    t("Doomed", "가망 없음"),
  ];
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
              {headings.map((heading) => (
                <th>{heading}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {drafts.map((draft, index) => {
              const figures = known.current.get(keyOf(draft.text));
              return (
                <tr key={draft.name} aria-current={draft.name === current || undefined}>
                  <th>
                    <a href={`#/make/${draft.name}`} onClick={() => scrollTo(0, 0)}>
                      {index + 1}. {draft.sketch.title || t("Untitled level", "제목 없는 레벨")}
                    </a>
                  </th>
                  {figures?.map((figure) => <td>{figure}</td>) ?? (
                    <td class="faint" colSpan={headings.length}>
                      {figures === null ? t("no level yet", "아직 레벨이 아닙니다") : "…"}
                    </td>
                  )}
                  <td>
                    <button
                      class="quiet"
                      disabled={index === 0}
                      aria-label={t("Move up", "위로")}
                      onClick={() => raise(drafts, index)}
                    >
                      ↑
                    </button>
                    <button
                      class="quiet"
                      onClick={() => add([{ toml: draft.text, sketch: draft.sketch }])}
                    >
                      {t("Copy", "복사")}
                    </button>
                    {/* A double click would also delete the row that slides into its place. */}
                    <button class="quiet" onClick={({ detail }) => detail > 1 || remove(draft)}>
                      {t("Delete", "삭제")}
                    </button>
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      {task.progress !== "" && <Progress task={task} />}
      <div class="row">
        <button onClick={withLevels((levels) => share(levels))}>
          {t("Share the pack", "모음 공유")}
        </button>
        <button onClick={withLevels((levels) => download("pack.jsonl", levels.join("\n") + "\n"))}>
          {t("Save the pack", "모음 저장")}
        </button>
      </div>
    </>
  );
}
