// One draft: its board, its text and its rules, each following the others, and its analysis.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { ask, work } from "../engine";
import type { Sketch } from "../engine/calls";
import { attempt, useWork } from "../engine/tasks";
import { isKorean, t } from "../language";
import { share } from "../links";
import { notice } from "../notice";
import { Check, Choice, Count, Fault, Field, Progress, Styled } from "../parts/basics";
import { go } from "../router";
import { type Draft, load, save } from "../storage";
import { Canvas } from "./Canvas";
import { type Named, readOne } from "./drafts";
import { SaveAs } from "./SaveAs";
import { MOST_SIDE, goals, motions, resized, withoutFindings } from "./sketch";

type Version = Pick<Draft, "text" | "sketch">;

/** Changes to the stored draft, which can be undone for as long as it is open. */
function useHistory(name: string): {
  change(to: (old: Version) => Version, group?: unknown): void;
  undo?: () => void;
  redo?: () => void;
} {
  const { current: history } = useRef({
    past: [] as Version[],
    future: [] as Version[],
    group: undefined as unknown,
  });
  // From the store and not from the last render, which another tab or a quick stroke may have passed.
  const replace = (to: (old: Version) => Version): void => {
    const old = load("draft", name);
    if (old) save("draft", name, { ...to(old), rank: old.rank });
  };
  const travel = (from: Version[], to: Version[]): void => {
    history.group = undefined;
    replace((old) => (from.length > 0 ? (to.push(old), from.pop()!) : old));
  };
  return {
    change: (to, group) =>
      replace((old) => {
        const next = to(old);
        if (next.text === old.text) return old;
        if (group === undefined || group !== history.group) history.past.push(old);
        [history.group, history.future.length] = [group, 0];
        return next;
      }),
    undo: history.past.length > 0 ? () => travel(history.past, history.future) : undefined,
    redo: history.future.length > 0 ? () => travel(history.future, history.past) : undefined,
  };
}

export function Editor({ draft: { name, text, sketch } }: { draft: Named }): JSX.Element {
  const { change, undo, redo } = useHistory(name);
  const [shown, setShown] = useState({ route: true, danger: true });
  const drawn = useMemo(() => ask("draw", { sketch }), [JSON.stringify(sketch), isKorean.value]);
  const read = useMemo(() => attempt(() => readOne(text)), [text, isKorean.value]);
  const level = read.value?.json;
  const analyzing = useWork(
    async (job) => (level ? { level, ...(await work("analyze", { level }, job)) } : undefined),
    [level],
  );
  const analysis = level === undefined ? undefined : analyzing.value;
  const isFresh = analysis?.level === level;

  const edit = (to: (old: Sketch) => Sketch, group?: unknown): void =>
    change((old) => {
      // The board still shows an earlier map, which would take the place of what was typed.
      const isAhead = attempt(() => ask("draw", { sketch: old.sketch })).value?.text !== old.text;
      if (isAhead && attempt(() => readOne(old.text)).error) {
        notice.value = {
          text: t("Fix the text first, or undo it.", "먼저 텍스트를 고치거나 되돌려 주세요."),
        };
        return old;
      }
      const changed = to(old.sketch);
      const sketch = withoutFindings(changed);
      const { value, error } = attempt(() => ask("draw", { sketch }));
      if (error) notice.value = { text: error };
      return value && changed !== old.sketch ? { sketch, text: value.text } : old;
    }, group);
  const set = (fields: Partial<Sketch>, group?: string): void =>
    edit((old) => ({ ...old, ...fields }), group);
  const type = (text: string): void =>
    change(
      (old) => ({ text, sketch: attempt(() => readOne(text)).value?.sketch ?? old.sketch }),
      "text",
    );
  const setTip = (tip: string): void =>
    set({ meta: { ...sketch.meta, tip: tip || undefined, tip_ko: undefined } }, "tip");
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || (event.target as Element).closest("input, textarea"))
        return;
      if (event.code === "KeyZ" && !event.shiftKey) undo?.();
      else if (event.code === "KeyZ" || event.code === "KeyY") redo?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  const [rows, cols] = [sketch.map.length, sketch.map[0].length];
  const overlay = [shown.danger && analysis?.danger, shown.route && analysis?.route]
    .filter(Boolean)
    .join("");
  const none = t("none", "없음");
  return (
    <div class="editor">
      <header>
        <h1 class="unseen">{t("Make a level", "레벨 만들기")}</h1>
        <input
          class="title"
          aria-label={t("Title", "제목")}
          placeholder={t("Untitled level", "제목 없는 레벨")}
          value={sketch.title}
          onInput={(event) =>
            set(
              { title: event.currentTarget.value, meta: { ...sketch.meta, title_ko: undefined } },
              "title",
            )
          }
        />
        <div class="row">
          <button disabled={!undo} onClick={undo}>
            {t("Undo", "되돌리기")}
          </button>
          <button disabled={!redo} onClick={redo}>
            {t("Redo", "다시 하기")}
          </button>
          <button disabled={!level} onClick={() => share([level!])}>
            {t("Share", "공유")}
          </button>
          <button class="primary" disabled={!level} onClick={() => go(`#/mine/${name}`)}>
            {t("Play it", "해 보기")}
          </button>
        </div>
      </header>
      <div class="column">
        <div class="easel">
          <Canvas
            sketch={sketch}
            board={drawn.board}
            overlay={isFresh || !analyzing.progress ? overlay : ""}
            edit={edit}
          />
        </div>
        <section class="card later">
          <h2>{t("Text", "텍스트")}</h2>
          <textarea
            class="code"
            aria-label={t("The level's text", "레벨 텍스트")}
            rows={Math.min(text.split("\n").length + 1, 20)}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => type(event.currentTarget.value)}
          />
          {read.value?.notes.map((note) => (
            <p class="caution small">{note}</p>
          ))}
          <SaveAs title={sketch.title} text={text} level={level} />
        </section>
      </div>
      <div class="column">
        <section class="card analysis" aria-busy={!isFresh}>
          <h2>{t("Analysis", "분석")}</h2>
          {read.error && <Fault text={(drawn.text === text && drawn.fault) || read.error} />}
          {analysis && (
            <dl class="findings">
              {analysis.findings.map(([label, finding]) => (
                <div>
                  <dt>{label}</dt>
                  <dd>
                    <Styled spans={finding} />
                  </dd>
                </div>
              ))}
            </dl>
          )}
          {analyzing.progress !== "" && <Progress task={analyzing} />}
          <Check
            label={t("Show a shortest route", "최단 경로 보기")}
            isOn={shown.route}
            set={(route) => setShown({ ...shown, route })}
          />
          <Check
            label={t("Show danger", "위험한 칸 보기")}
            isOn={shown.danger}
            set={(danger) => setShown({ ...shown, danger })}
          />
          <p class="faint small">
            {t(
              "On x a hero can never win, and on ? only sometimes. A number is the last turn in which it can.",
              "x 칸에서는 깰 수 없고, ? 칸에서는 경우에 따라 다릅니다. 숫자는 그 칸에 있어도 되는 마지막 턴입니다.",
            )}
          </p>
        </section>
        <section class="card">
          <h2>{t("Rules", "규칙")}</h2>
          <div class="fields">
            <Choice
              label={t("Motion", "이동 방식")}
              value={sketch.motion}
              options={motions()}
              set={(motion) => set({ motion })}
            />
            <Choice
              label={t("Goal", "목표")}
              value={sketch.goal}
              options={goals()}
              set={(goal) => set({ goal })}
            />
            <Count
              label={t("Rows", "행")}
              value={rows}
              least={1}
              most={Math.max(MOST_SIDE, rows)}
              set={(rows) => edit((old) => resized(old, rows, cols))}
            />
            <Count
              label={t("Columns", "열")}
              value={cols}
              least={1}
              most={Math.max(MOST_SIDE, cols)}
              set={(cols) => edit((old) => resized(old, rows, cols))}
            />
            <Count
              label={t("Move limit", "이동 제한")}
              value={sketch.limit}
              most={2 ** 32 - 1}
              blank={none}
              set={(limit) => set({ limit })}
            />
            <Count
              label={t("Climbs", "벽 넘기")}
              value={sketch.climbs}
              most={65535}
              blank={none}
              set={(climbs) => set({ climbs })}
            />
            <Count
              label={t("Jumps", "점프")}
              value={sketch.jumps}
              most={65535}
              blank={none}
              set={(jumps) => set({ jumps })}
            />
          </div>
          <Field label={t("A tip for the player", "플레이어에게 줄 도움말")}>
            <input
              value={String(sketch.meta.tip ?? "")}
              onInput={(event) => setTip(event.currentTarget.value)}
            />
          </Field>
        </section>
      </div>
    </div>
  );
}
