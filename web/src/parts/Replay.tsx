// A replay: one or more boards on a shared timeline, which the user can play or step through.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { PanelDrawing } from "../engine/calls";
import { t } from "../language";
import { clamp } from "../numbers";
import { BoardView } from "./BoardView";

const PAUSE_BEFORE_FIRST_MOVE_MILLIS = 600;
const PAUSE_BETWEEN_MOVES_MILLIS = 120;

/** The state of a replay's timeline, and the functions that control it. */
interface Playback {
  /** The number of moves that have been shown. */
  moveCount: number;
  /** The number of moves on the board that has the most. */
  totalMoves: number;
  isPlaying: boolean;
  /** Pauses or plays. At the end, it plays again from the start. */
  togglePlaying(): void;
  pauseAt(moveCount: number): void;
}

/** Shows the panels side by side. A panel is one board with its moves, heading and ending. */
export function Replay({ panels }: { panels: PanelDrawing[] }): JSX.Element | null {
  const playback = usePlayback(panels);
  if (panels.length === 0) return null;
  return (
    <div class="replay">
      <div class="panels">
        {panels.map((panel) => (
          <PanelView panel={panel} moveCount={playback.moveCount} />
        ))}
      </div>
      <Timeline {...playback} />
    </div>
  );
}

function usePlayback(panels: PanelDrawing[]): Playback {
  const totalMoves = Math.max(0, ...panels.map(({ board }) => board.frames.length));
  const [{ moveCount, isPlaying }, setState] = useState({ moveCount: 0, isPlaying: false });

  // New panels play from the start, unless the user has asked the system for less motion.
  useEffect(() => {
    const prefersReducedMotion = matchMedia("(prefers-reduced-motion)").matches;
    setState({ moveCount: 0, isPlaying: totalMoves > 0 && !prefersReducedMotion });
  }, [panels]);

  useEffect(() => {
    if (!isPlaying) return;
    const next = moveCount + 1;
    const advance = (): void => setState({ moveCount: next, isPlaying: next < totalMoves });
    const timer = setTimeout(advance, millisUntilNextMove(panels, moveCount));
    return () => clearTimeout(timer);
  }, [moveCount, isPlaying]);

  return {
    moveCount,
    totalMoves,
    isPlaying,
    togglePlaying() {
      setState({ moveCount: moveCount === totalMoves ? 0 : moveCount, isPlaying: !isPlaying });
    },
    pauseAt(wanted) {
      setState({ moveCount: clamp(wanted, 0, totalMoves), isPlaying: false });
    },
  };
}

/** Returns the time for the slowest board to animate its latest move, plus a pause. */
function millisUntilNextMove(panels: PanelDrawing[], moveCount: number): number {
  if (moveCount === 0) return PAUSE_BEFORE_FIRST_MOVE_MILLIS;
  const animationMillis = panels.map(({ board }) => board.frames[moveCount - 1]?.millis ?? 0);
  return Math.max(...animationMillis) + PAUSE_BETWEEN_MOVES_MILLIS;
}

function PanelView({ panel, moveCount }: { panel: PanelDrawing; moveCount: number }): JSX.Element {
  const latestMove = panel.board.frames[moveCount - 1]?.move;
  // The ending is the sentence that says how the route ends. It appears after `told_at` moves.
  // While it is hidden, it still takes its space, so that the layout does not jump when it appears.
  const visibility = moveCount >= panel.told_at ? "visible" : "hidden";
  return (
    <figure class={panel.is_failed ? "failed" : ""}>
      {panel.heading && <figcaption>{panel.heading}</figcaption>}
      <BoardView board={panel.board} moveCount={moveCount}>
        <b>{latestMove}</b>
      </BoardView>
      <p style={{ visibility }}>{panel.ending}</p>
    </figure>
  );
}

function Timeline(playback: Playback): JSX.Element {
  const { moveCount, totalMoves, isPlaying, togglePlaying, pauseAt } = playback;
  return (
    <fieldset class="timeline" disabled={totalMoves === 0}>
      <button aria-label={t("Step back", "이전")} onClick={() => pauseAt(moveCount - 1)}>
        ‹
      </button>
      <button class="primary" onClick={togglePlaying}>
        {isPlaying ? t("Pause", "멈춤") : t("Play", "재생")}
      </button>
      <button aria-label={t("Step forward", "다음")} onClick={() => pauseAt(moveCount + 1)}>
        ›
      </button>
      <input
        type="range"
        aria-label={t("Move", "이동")}
        max={totalMoves}
        value={moveCount}
        onInput={(event) => pauseAt(event.currentTarget.valueAsNumber)}
      />
      <span class="count">
        {moveCount} / {totalMoves}
      </span>
    </fieldset>
  );
}
