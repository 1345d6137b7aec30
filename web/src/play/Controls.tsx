// The buttons that control a game: a pad of directions, and Hint, Undo and Restart.

import type { JSX } from "preact";

import { t } from "../language";
import { stepsAmong } from "./moves";
import type { GameState } from "./useGame";

/** The labels of the pad's buttons, as they are laid out. The middle button waits one turn. */
const PAD_LABELS = [
  ["↖", "↑", "↗"],
  ["←", "•", "→"],
  ["↙", "↓", "↘"],
];

interface DirectionPadProps {
  game: GameState;
  /** The name of the move to highlight. */
  hintedMove: string | undefined;
}

/** A grid of 3 x 3 with a button for each step (a move that is not a jump) in the level. */
export function DirectionPad({ game, hintedMove }: DirectionPadProps): JSX.Element {
  const buttons = stepsAmong(game.position.moves).map((step) => {
    const [down, right] = step.offset;
    const row = 1 + down;
    const col = 1 + right;
    // CSS counts a grid's rows and columns from 1.
    const gridArea = `${row + 1} / ${col + 1}`;
    return (
      <button
        style={{ gridArea }}
        class={step.name === hintedMove ? "primary" : ""}
        aria-label={step.words}
        title={step.words}
        disabled={game.isOver}
        onClick={() => game.play(step)}
      >
        {PAD_LABELS[row][col]}
      </button>
    );
  });

  return (
    <div class="pad" role="group" aria-label={t("Moves", "이동")}>
      {buttons}
    </div>
  );
}

interface ActionButtonsProps {
  game: GameState;
  /** Whether to highlight Undo, because the game is lost or can no longer be won. */
  suggestsUndo: boolean;
  backHref: string;
  nextHref: string | undefined;
}

/** Hint, Undo and Restart. After a win, a link to the next level or to the list replaces Hint. */
export function ActionButtons(props: ActionButtonsProps): JSX.Element {
  const { game, suggestsUndo, backHref, nextHref } = props;
  const hasMoved = game.route.length > 0;

  return (
    <div class="actions">
      {game.position.status === "won" ? (
        <a class="button primary" href={nextHref ?? backHref}>
          {nextHref ? t("Next level", "다음 레벨") : t("All levels", "레벨 목록")} <kbd>↵</kbd>
        </a>
      ) : (
        <button disabled={game.isOver} onClick={game.requestHint}>
          {t("Hint", "힌트")} <kbd>H</kbd>
        </button>
      )}
      <button
        class={suggestsUndo && hasMoved ? "primary" : ""}
        disabled={!hasMoved}
        onClick={game.undo}
      >
        {t("Undo", "되돌리기")} <kbd>U</kbd>
      </button>
      <button disabled={!hasMoved} onClick={game.restart}>
        {t("Restart", "처음부터")} <kbd>R</kbd>
      </button>
    </div>
  );
}
