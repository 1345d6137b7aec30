// The message beside a game's board, which gives the goal, a hint, or the game's result.

import type { JSX } from "preact";

import type { GameOutlook } from "../engine/calls";
import { Progress } from "../parts/basics";
import type { Advice } from "./useAdvice";
import type { GameState } from "./useGame";

export interface Message {
  /** The CSS class that colours the message. A neutral message has none. */
  tone: "good" | "bad" | "hint" | "";
  /** The text. It is missing while the solver is still working, or if the level has no tip. */
  text: string | null | undefined;
}

/**
 * Returns the most important message for the player, or the level's tip if there is no other.
 * `outlook` is the solver's answer for this position, and is undefined until that is known.
 */
export function chooseMessage(
  { position, lastAction }: GameState,
  outlook: GameOutlook | undefined,
  tip: string | null,
): Message {
  if (position.status === "won") return { tone: "good", text: outlook?.message };
  if (position.defeat) return { tone: "bad", text: position.defeat };
  // `to_win` is null if the game can no longer be won.
  if (outlook?.to_win === null) return { tone: "bad", text: outlook.message };
  if (lastAction.type === "refusedMove") return { tone: "", text: lastAction.reason };
  if (lastAction.type === "hintRequest") return { tone: "hint", text: outlook?.message };
  return { tone: "", text: tip };
}

interface MessageBoxProps {
  message: Message;
  /** The level's goal, which is shown before a neutral message. */
  goal: string;
  game: GameState;
  advice: Advice;
}

export function MessageBox({ message, goal, game, advice }: MessageBoxProps): JSX.Element {
  const { search, outlook } = advice;
  // The search after each move is usually quick, and a spinner for it would only flicker.
  const isSlowOrFailed = Boolean(search.progress || search.error);
  const isWaitingForHint = game.lastAction.type === "hintRequest" && !outlook;

  return (
    <div class={`message ${message.tone}`} aria-live="polite">
      {message.tone === "" && <b>{goal} </b>}
      {message.text}
      {(isSlowOrFailed || isWaitingForHint) && <Progress task={search} />}
    </div>
  );
}
