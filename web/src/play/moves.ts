// Finds the move that the player means by a key, a click or a swipe.
//
// The engine lists the moves that a level's rules offer. A move is either a jump or a step, and
// waiting counts as a step. An offset is a number of rows down and a number of columns right.

import type { MoveOption, Place } from "../engine/calls";

/** The name of the move that waits for one turn. */
const WAIT = "W";

/**
 * The move for each key. The keys are `KeyboardEvent.code`s, which are the same in a Korean
 * keyboard layout.
 */
const MOVE_NAME_BY_KEY: Record<string, string | undefined> = {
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
  Space: WAIT,
  Period: WAIT,
};

export function stepsAmong(moves: MoveOption[]): MoveOption[] {
  return moves.filter((move) => !move.is_jump);
}

/**
 * Returns the jumps that can be made now. The keyboard keys 1, 2 and so on choose them, in this
 * order. A move with a `refusal` is one that the rules forbid in this position.
 */
export function possibleJumps(moves: MoveOption[]): MoveOption[] {
  return moves.filter((move) => move.is_jump && !move.refusal);
}

export function moveForKey(code: string, moves: MoveOption[]): MoveOption | undefined {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  if (digit !== undefined) return possibleJumps(moves)[Number(digit) - 1];
  return moves.find((move) => move.name === MOVE_NAME_BY_KEY[code]);
}

/** Returns the step whose direction is closest to that of an offset. */
export function stepTowards([down, right]: Place, moves: MoveOption[]): MoveOption | undefined {
  /**
   * The length of the offset's projection onto a step. It is greatest for the step at the smallest
   * angle to the offset.
   */
  function projection({ offset: [stepDown, stepRight] }: MoveOption): number {
    return (stepDown * down + stepRight * right) / Math.hypot(stepDown, stepRight);
  }

  const steps = stepsAmong(moves).filter((move) => move.name !== WAIT);
  steps.sort((a, b) => projection(b) - projection(a));
  return steps.at(0);
}

/**
 * Returns the move for a click on the cell at an offset from the hero. That is the step or possible
 * jump that ends on the cell, if there is one, and otherwise a step towards the cell.
 */
export function moveForClick([down, right]: Place, moves: MoveOption[]): MoveOption | undefined {
  const exactMove = moves.find((move) => {
    const [moveDown, moveRight] = move.offset;
    const isImpossibleJump = move.is_jump && move.refusal;
    return moveDown === down && moveRight === right && !isImpossibleJump;
  });
  return exactMove ?? stepTowards([down, right], moves);
}
