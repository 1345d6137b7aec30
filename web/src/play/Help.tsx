// The help beside a game's board: what the pieces are, how to move, and the level's rules.

import type { JSX } from "preact";

import type { MoveOption, Piece } from "../engine/calls";
import { t } from "../language";
import { Markup } from "../parts/basics";
import { stepsAmong } from "./moves";

/**
 * The number of steps (moves that are not jumps) in a level without diagonal moves: four
 * directions, and waiting.
 */
const STEPS_WITHOUT_DIAGONALS = 5;

/** Lists the pieces of a level, each with its icon. */
export function Legend({ pieces }: { pieces: Piece[] }): JSX.Element {
  return (
    <ul class="legend">
      {pieces.map(({ name, icon }) => (
        <li>
          <Markup html={icon} />
          {name}
        </li>
      ))}
    </ul>
  );
}

/** Explains the controls for the moves that the level offers, and then lists its rules. */
export function HowToPlay({ moves, rules }: { moves: MoveOption[]; rules: string[] }): JSX.Element {
  const hasDiagonals = stepsAmong(moves).length > STEPS_WITHOUT_DIAGONALS;
  const hasJumps = moves.some((move) => move.is_jump);

  return (
    <details open>
      <summary>{t("How to play", "게임 방법")}</summary>
      <ul class="rules">
        <li>
          {t(
            "Swipe, tap a cell, or use the arrow keys. Space, or the dot, waits.",
            "화면을 밀거나 칸을 누르거나 방향키를 쓰세요. 스페이스나 가운데 점은 기다리기입니다.",
          )}
          {hasDiagonals && t(" Q, E, Z and C go diagonally.", " 대각선은 Q, E, Z, C입니다.")}
          {hasJumps &&
            t(" To jump, tap a number or press it.", " 점프하려면 칸에 적힌 숫자를 누르세요.")}
        </li>
        {rules.map((rule) => (
          <li>{rule}</li>
        ))}
      </ul>
    </details>
  );
}
