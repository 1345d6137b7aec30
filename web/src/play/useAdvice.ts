// What the solver says about a game in progress.
//
// The solver runs in a worker: once for the start, to find the fewest moves that win the level, and
// again after every move, to find a hint or to see that the game can no longer be won.

import { callInWorker } from "../engine";
import type { GameOutlook } from "../engine/calls";
import { type Task, useAutoTask } from "../engine/tasks";
import type { GameState } from "./useGame";

export interface Advice {
  /**
   * The fewest moves that win the level. It is null if the level is unsolvable, and undefined while
   * the solver is still working.
   */
  fewest: number | null | undefined;
  /**
   * The solver's answer for the current position: the moves still needed to win, the best next
   * move, and a message. It is undefined while the solver is still working.
   */
  outlook: GameOutlook | undefined;
  /** The name of the move to highlight, if the player has asked for a hint. */
  hintedMove: string | undefined;
  /** The search from the current position. */
  search: Task<unknown>;
}

/** An outlook, with the route that it was computed for. */
interface SolvedRoute {
  route: string[];
  outlook: GameOutlook;
}

export function useAdvice(level: string, { route, position, lastAction }: GameState): Advice {
  const searchFromStart = useAutoTask(
    (job) => callInWorker("outlook", { level, route: [], fewest: null }, job),
    [],
  );
  const fewest = searchFromStart.value?.to_win;

  // Only the message for a win depends on `fewest`, so a change of `fewest` starts a new search
  // only if the game is won.
  const fewestIfWon = position.status === "won" ? fewest : undefined;
  const search = useAutoTask(
    async (job): Promise<SolvedRoute> => {
      const outlook = await callInWorker("outlook", { level, route, fewest: fewest ?? null }, job);
      return { route, outlook };
    },
    [route, fewestIfWon],
  );

  const solved = search.value;
  const outlook = solved && appliesTo(solved, route) ? solved.outlook : undefined;
  const wantsHint = lastAction.type === "hintRequest";
  const hintedMove = wantsHint && outlook?.next ? outlook.next : undefined;
  return { fewest, outlook, hintedMove, search };
}

/**
 * Whether the solver's latest answer is valid for the current route. The answer may be for an
 * earlier route, because the next search has not finished. But a game that could not be won still
 * cannot be won after more moves.
 */
function appliesTo(solved: SolvedRoute, route: string[]): boolean {
  if (solved.route === route) return true;
  const wasUnwinnable = solved.outlook.to_win === null;
  const continuesSolvedRoute = solved.route.every((move, index) => move === route[index]);
  return wasUnwinnable && continuesSolvedRoute;
}
