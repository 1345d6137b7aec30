// The state of a game, and the actions that change it.
//
// The route, which is the list of moves made so far, is the only stored state of a game. The engine
// replays it from the start to find the position, so Undo only has to drop the last move.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { callEngine } from "../engine";
import type { Answer, MoveOption } from "../engine/calls";
import { isKorean } from "../language";

/** The greatest length of a route. Further moves are ignored. */
const MAX_MOVES = 2000;

/** The position after a route: the game's status, the board, and the moves that could come next. */
export type Position = Answer<"play">;

/** What the player did last. It decides the message, and whether the board is animated. */
type LastAction =
  | { type: "none" }
  | { type: "move" }
  | { type: "refusedMove"; reason: string }
  | { type: "hintRequest" };

export interface GameState {
  /** The names of the moves that have been made. */
  route: string[];
  position: Position;
  /** Whether the game is won or lost. */
  isOver: boolean;
  lastAction: LastAction;
  /** Makes a move. If the rules refuse it, the reason goes into `lastAction`. */
  play(move: MoveOption): void;
  undo(): void;
  restart(): void;
  requestHint(): void;
}

/** Returns the game on a level. The level must stay the same while the component is mounted. */
export function useGame(level: string): GameState {
  const [route, setRoute] = useState(() => loadRoute(level));
  const [lastAction, setLastAction] = useState<LastAction>({ type: "none" });
  const position = useMemo(() => callEngine("play", { level, route }), [route, isKorean.value]);
  const isOver = position.status !== "playing";

  useLayoutEffect(() => saveRoute(level, route), [route]);

  function play(move: MoveOption): void {
    if (isOver || route.length >= MAX_MOVES) return;
    if (move.refusal) {
      setLastAction({ type: "refusedMove", reason: move.refusal });
      return;
    }
    setRoute([...route, move.name]);
    setLastAction({ type: "move" });
  }

  function rewindTo(earlierRoute: string[]): void {
    setRoute(earlierRoute);
    setLastAction({ type: "none" });
  }

  return {
    route,
    position,
    isOver,
    lastAction,
    play,
    undo: () => rewindTo(route.slice(0, -1)),
    restart: () => rewindTo([]),
    requestHint: () => setLastAction({ type: "hintRequest" }),
  };
}

/**
 * Returns the key of a level's route in `sessionStorage`. There the route survives a reload and
 * the Back and Forward buttons, and each tab has its own.
 */
function routeKey(level: string): string {
  return `talchul/1/route/${level}`;
}

/** Returns the route that this tab last played on the level. A game that was won starts again. */
function loadRoute(level: string): string[] {
  try {
    const route: string[] = JSON.parse(sessionStorage.getItem(routeKey(level)) ?? "[]");
    const { status } = callEngine("play", { level, route });
    return status === "won" ? [] : route;
  } catch {
    // The storage is blocked, or the stored route cannot be played.
    return [];
  }
}

function saveRoute(level: string, route: string[]): void {
  try {
    sessionStorage.setItem(routeKey(level), JSON.stringify(route));
  } catch {
    // The storage is full or blocked. The game continues, but a reload will not resume it.
  }
}
