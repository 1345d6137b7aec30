// The kinds of endless level. The same number gives the same level, within one release.

import type { Order } from "../engine/calls";
import { t } from "../language";

export interface Kind {
  name: string;
  /** Whose pictures stand for it. */
  symbols: string;
  /** `stage` rises from 0 as the player goes on. */
  order(stage: number): Omit<Order, "seed">;
}

export const stageOf = (number: number): number => Math.min(Math.floor((number - 1) / 3), 4);

export const kinds = (): Record<string, Kind | undefined> => ({
  keys: {
    name: t("Keys and doors", "열쇠와 문"),
    symbols: "aA",
    order: (stage) => ({ rows: 9 + stage, cols: 11 + stage, keys: Math.min(2 + stage, 4) }),
  },
  water: {
    name: t("Rising water", "차오르는 물"),
    symbols: "~>",
    order: (stage) => ({
      rows: 9 + stage,
      cols: 11 + stage,
      keys: 1 + (stage >> 1),
      with: ["water"],
    }),
  },
  blocks: {
    name: t("Falling blocks", "떨어지는 블록"),
    symbols: "*@",
    order: (stage) => ({ rows: 8 + stage, cols: 7 + (stage >> 1), with: ["blocks"] }),
  },
  marbles: {
    name: t("Two marbles", "구슬 두 개"),
    symbols: "@&",
    order: (stage) => ({
      rows: 6,
      cols: 6 + (stage >> 1),
      with: ["decoys"],
      moves: [4 + 2 * stage, 6 + 2 * stage],
    }),
  },
});
