// Hooks that let the player control a game with the keyboard, a mouse or a finger.

import { useRef } from "preact/hooks";

import type { MoveOption, Place } from "../engine/calls";
import { cellAt } from "../parts/cells";
import { isInside, useKeyDown } from "../parts/events";
import { navigate } from "../router";
import { moveForClick, moveForKey, stepTowards } from "./moves";
import type { GameState, Position } from "./useGame";

/** The shortest pointer movement that counts as a swipe. A shorter one counts as a click. */
const MIN_SWIPE_PIXELS = 24;
const LEFT_BUTTON = 0;

/** Connects the keyboard to a game. After a win, Enter goes to the address `hrefAfterWin`. */
export function useKeyboardInput(game: GameState, hrefAfterWin: string): void {
  function actionForKey(code: string): (() => void) | undefined {
    const move = moveForKey(code, game.position.moves);
    if (move) return () => game.play(move);

    switch (code) {
      case "KeyU":
      case "Backspace":
        return game.undo;
      case "KeyR":
        return game.restart;
      case "KeyH":
        return game.requestHint;
      case "Enter":
        return game.position.status === "won" ? () => navigate(hrefAfterWin) : undefined;
      default:
        return undefined;
    }
  }

  useKeyDown((event) => {
    if (isForBrowser(event)) return;
    const action = actionForKey(event.code);
    if (!action) return;

    event.preventDefault();
    // Move the focus off any button that was clicked, so that Space and Enter reach the game again.
    document.querySelector("main")?.focus({ preventScroll: true });
    action();
  });
}

/** Whether a key press is one of the browser's shortcuts, or operates the focused control. */
function isForBrowser(event: KeyboardEvent): boolean {
  if (event.altKey || event.ctrlKey || event.metaKey) return true;
  if (isInside(event, "input")) return true;
  const activatesControls = event.code === "Space" || event.code === "Enter";
  return activatesControls && isInside(event, "a, button, summary");
}

interface PointerHandlers {
  onPointerDown(event: PointerEvent): void;
  onPointerUp(event: PointerEvent): void;
}

/** Returns the handlers that turn clicks and swipes into moves, for the element around the board. */
export function usePointerInput(game: GameState): PointerHandlers {
  /** The latest press, if it was on the board. */
  const press = useRef<PointerEvent>(null);

  return {
    onPointerDown(event) {
      press.current = null;
      if (event.button !== LEFT_BUTTON || !cellAt(event)) return;
      press.current = event;
      // Capture the pointer, because a swipe may end outside the board.
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerUp(event) {
      if (!press.current) return;
      const move = moveForGesture(press.current, event, game.position);
      if (move) game.play(move);
    },
  };
}

function moveForGesture(
  press: PointerEvent,
  release: PointerEvent,
  { hero, moves }: Position,
): MoveOption | undefined {
  if (!hero) return undefined;

  const travel: Place = [release.clientY - press.clientY, release.clientX - press.clientX];
  if (Math.hypot(...travel) >= MIN_SWIPE_PIXELS) return stepTowards(travel, moves);

  const cell = cellAt(release);
  if (!cell) return undefined;
  const [row, col] = cell;
  const [heroRow, heroCol] = hero;
  return moveForClick([row - heroRow, col - heroCol], moves);
}
