// Boards on one timeline, to play or to step through.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Panel } from "../engine/calls";
import { t } from "../language";
import { BoardView } from "./BoardView";

/** Between two frames, in milliseconds. */
const REST = 120;

export function Replay({ panels }: { panels: Panel[] }): JSX.Element | null {
  const last = Math.max(0, ...panels.map(({ board }) => board.frames.length));
  const [[at, isPlaying], set] = useState<[number, boolean]>([0, false]);
  useEffect(() => set([0, last > 0 && !matchMedia("(prefers-reduced-motion)").matches]), [panels]);
  useEffect(() => {
    if (!isPlaying) return;
    const millis = Math.max(...panels.map(({ board }) => board.frames[at - 1]?.millis ?? 0));
    const timer = setTimeout(
      () => set([at + 1, at + 1 < last]),
      at === 0 ? 5 * REST : millis + REST,
    );
    return () => clearTimeout(timer);
  }, [at, isPlaying]);
  const stopAt = (moves: number): void => set([Math.max(0, Math.min(moves, last)), false]);
  if (panels.length === 0) return null;
  return (
    <div class="replay">
      <div class="panels">
        {panels.map(({ heading, board, ending, told_at, is_failed }) => (
          <figure class={is_failed ? "failed" : ""}>
            {heading && <figcaption>{heading}</figcaption>}
            <BoardView board={board} at={at}>
              <b>{board.frames[at - 1]?.move}</b>
            </BoardView>
            <p style={{ visibility: at >= told_at ? "visible" : "hidden" }}>{ending}</p>
          </figure>
        ))}
      </div>
      <fieldset class="timeline" disabled={last === 0}>
        <button aria-label={t("Step back", "이전")} onClick={() => stopAt(at - 1)}>
          ‹
        </button>
        <button class="primary" onClick={() => set([at === last ? 0 : at, !isPlaying])}>
          {isPlaying ? t("Pause", "멈춤") : t("Play", "재생")}
        </button>
        <button aria-label={t("Step forward", "다음")} onClick={() => stopAt(at + 1)}>
          ›
        </button>
        <input
          type="range"
          aria-label={t("Move", "이동")}
          max={last}
          value={at}
          onInput={(event) => stopAt(event.currentTarget.valueAsNumber)}
        />
        <span class="count">
          {at} / {last}
        </span>
      </fieldset>
    </div>
  );
}
