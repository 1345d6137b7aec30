// The series of endless levels, which the generator makes on demand.
//
// A level's number is its seed, so within one release the same number always gives the same level.
// The difficulty rises every few levels, up to a maximum. An "order" is the description of the
// level that the generator must make, such as its size and its number of keys.

import type { OrderFields } from "../engine/calls";
import { t } from "../language";
import { load, save } from "../storage";

const LEVELS_PER_DIFFICULTY = 3;
const MAX_DIFFICULTY = 4;

export interface Series {
  title: string;
  /** The map symbols whose icons represent the series on the home screen. */
  symbols: string;
  /** Returns the generator's order for a difficulty from 0 to `MAX_DIFFICULTY`. */
  order(difficulty: number): Omit<OrderFields, "seed">;
}

/** Returns every series, under the name that it has in addresses and in stored settings. */
export function allSeries(): Map<string, Series> {
  const series: Record<string, Series> = {
    keys: {
      title: t("Keys and doors", "열쇠와 문"),
      symbols: "aA",
      order: (difficulty) => ({
        rows: 9 + difficulty,
        cols: 11 + difficulty,
        keys: Math.min(2 + difficulty, 4),
      }),
    },
    water: {
      title: t("Rising water", "차오르는 물"),
      symbols: "~>",
      order: (difficulty) => ({
        rows: 9 + difficulty,
        cols: 11 + difficulty,
        keys: 1 + Math.floor(difficulty / 2),
        with: ["water"],
      }),
    },
    blocks: {
      title: t("Falling blocks", "떨어지는 블록"),
      symbols: "*@",
      order: (difficulty) => ({
        rows: 8 + difficulty,
        cols: 7 + Math.floor(difficulty / 2),
        with: ["blocks"],
      }),
    },
    marbles: {
      title: t("Two marbles", "구슬 두 개"),
      symbols: "@&",
      order: (difficulty) => ({
        rows: 6,
        cols: 6 + Math.floor(difficulty / 2),
        with: ["decoys"],
        moves: [4 + 2 * difficulty, 6 + 2 * difficulty],
      }),
    },
  };
  return new Map(Object.entries(series));
}

/** Returns the generator's order for a level of a series. The first level has the number 1. */
export function orderFor(series: Series, number: number): OrderFields {
  const difficulty = Math.min(Math.floor((number - 1) / LEVELS_PER_DIFFICULTY), MAX_DIFFICULTY);
  return { ...series.order(difficulty), seed: number };
}

/** Returns the number of the level after the highest one that the player has won. */
export function levelReached(seriesName: string): number {
  return Number(load("setting", `endless/${seriesName}`) ?? 1);
}

export function recordEndlessWin(seriesName: string, number: number): void {
  const reached = Math.max(number + 1, levelReached(seriesName));
  save("setting", `endless/${seriesName}`, String(reached));
}
