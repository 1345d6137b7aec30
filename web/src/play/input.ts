// Keys, clicks and swipes as moves.

import type { Move, Place } from "../engine/calls";

/** By `KeyboardEvent.code`, which is the same while Hangul is being typed. */
const STEPS: Record<string, string | undefined> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
  KeyW: "U",
  KeyS: "D",
  KeyA: "L",
  KeyD: "R",
  KeyQ: "UL",
  KeyE: "UR",
  KeyZ: "DL",
  KeyC: "DR",
  Space: "W",
  Period: "W",
};

/** The jumps that can be made now. Their keys are 1, 2 and so on. */
export const landings = (moves: Move[]): Move[] =>
  moves.filter((move) => move.is_jump && !move.refusal);

export function moveForKey(code: string, moves: Move[]): Move | undefined {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  return digit
    ? landings(moves)[Number(digit[1]) - 1]
    : moves.find((move) => move.name === STEPS[code]);
}

/** The step that points most nearly this way. */
export function moveTowards([down, right]: Place, moves: Move[]): Move | undefined {
  const cosine = ({ offset: [y, x] }: Move): number => (y * down + x * right) / Math.hypot(y, x);
  const steps = moves.filter((move) => !move.is_jump && move.name !== "W");
  return steps.sort((a, b) => cosine(b) - cosine(a))[0];
}

/** For a click so far from the hero: the move that ends there, or else a step towards it. */
export function moveTo([down, right]: Place, moves: Move[]): Move | undefined {
  const endsThere = ({ offset: [y, x], is_jump, refusal }: Move): boolean =>
    y === down && x === right && !(is_jump && refusal);
  return moves.find(endsThere) ?? moveTowards([down, right], moves);
}
