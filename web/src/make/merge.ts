// A three-way merge of sketches, which lets Undo keep the work of another tab. A sketch is a
// level's map, rules and captions (title and tip) as plain data.
//
// As in version control, `base` is a sketch that was changed in two independent ways, giving `mine`
// and `theirs`. The merge applies my changes to theirs, one field or cell at a time. Where both
// sides changed the same field or cell, their value wins.
//
// Cells are matched by their row and column. After a resize, this matching is right only if the old
// cells have stayed in place, so the merge fails when they seem to have shifted.

import type { Place, Sketch } from "../engine/calls";
import {
  CAPTIONS,
  HERO,
  RULE_FIELDS,
  captionOf,
  isSame,
  resizeMap,
  sizeOf,
  symbolAt,
  withCaption,
} from "./sketch";

/** Returns the merged sketch, or undefined if the two maps cannot be merged. */
export function mergeSketches(base: Sketch, mine: Sketch, theirs: Sketch): Sketch | undefined {
  const map = mergeMaps(base.map, mine.map, theirs.map);
  if (!map) return undefined;

  let merged = { ...theirs, map };
  for (const field of RULE_FIELDS) {
    if (isSame(base[field], theirs[field])) merged = { ...merged, [field]: mine[field] };
  }
  for (const caption of CAPTIONS) {
    if (captionOf(base, caption) === captionOf(theirs, caption)) {
      merged = withCaption(merged, caption, captionOf(mine, caption));
    }
  }
  return merged;
}

function mergeMaps(base: string[], mine: string[], theirs: string[]): string[] | undefined {
  if (isSame(base, theirs)) return mine;
  if (isSame(base, mine)) return theirs;
  if (hasSameSize(base, mine)) return mergeMyPainting(base, mine, theirs);
  return mergeMyResize(base, mine, theirs);
}

/** Merges the maps when I have only painted: copies my cells to their map. */
function mergeMyPainting(base: string[], mine: string[], theirs: string[]): string[] | undefined {
  if (!hasSameSize(base, theirs) && !keepsCellsInPlace(base, theirs)) return undefined;

  const myCells = changedCells(base, mine);
  const cellsToCopy = myCells.filter((cell) => symbolAt(theirs, cell) === symbolAt(base, cell));
  const merged = copyCells(cellsToCopy, { from: mine, to: theirs });
  if (countHeroes(merged) <= Math.max(countHeroes(mine), countHeroes(theirs))) return merged;

  // Both sides have moved the hero, which would now be in two places. Keep their position.
  const cellsWithoutHero = cellsToCopy.filter((cell) => symbolAt(mine, cell) !== HERO);
  return copyCells(cellsWithoutHero, { from: mine, to: theirs });
}

/** Merges the maps when I have changed the size: copies their cells to my map. */
function mergeMyResize(base: string[], mine: string[], theirs: string[]): string[] | undefined {
  if (!hasSameSize(base, theirs) || !keepsCellsInPlace(base, mine)) return undefined;

  // My resize must not cut off or cover anything that they have painted.
  const theirCells = changedCells(base, theirs);
  const allSurvive = theirCells.every((cell) => symbolAt(mine, cell) === symbolAt(base, cell));
  return allSurvive ? copyCells(theirCells, { from: theirs, to: mine }) : undefined;
}

/**
 * Guesses whether a map was resized at the bottom and the right, which leaves its cells in place,
 * and not at the top and the left, which shifts them. Both kinds of resize are tried on the old
 * map, and the one whose result is closer to the new map wins.
 */
function keepsCellsInPlace(oldMap: string[], newMap: string[]): boolean {
  const differencesIfInPlace = differencesAfterResize(oldMap, newMap);
  // Turning both maps around brings their top and left to the bottom and right.
  const differencesIfShifted = differencesAfterResize(rotate180(oldMap), rotate180(newMap));
  return differencesIfInPlace <= differencesIfShifted;
}

/** Resizes the old map to the size of the new one, and counts the cells in which they differ. */
function differencesAfterResize(oldMap: string[], newMap: string[]): number {
  return changedCells(resizeMap(oldMap, sizeOf(newMap)), newMap).length;
}

function rotate180(map: string[]): string[] {
  return map.map((line) => [...line].reverse().join("")).reverse();
}

function hasSameSize(one: string[], other: string[]): boolean {
  return isSame(sizeOf(one), sizeOf(other));
}

function countHeroes(map: string[]): number {
  return [...map.join("")].filter((symbol) => symbol === HERO).length;
}

/** Lists the cells in which two maps of the same size differ. */
function changedCells(base: string[], changed: string[]): Place[] {
  const cells: Place[] = [];
  for (let row = 0; row < base.length; row++) {
    for (let col = 0; col < base[row].length; col++) {
      if (base[row][col] !== changed[row][col]) cells.push([row, col]);
    }
  }
  return cells;
}

/** Returns a copy of the map `to`, in which the given cells have their symbols from `from`. */
function copyCells(cells: Place[], { from, to }: { from: string[]; to: string[] }): string[] {
  const grid = to.map((line) => [...line]);
  for (const [row, col] of cells) grid[row][col] = from[row][col];
  return grid.map((symbols) => symbols.join(""));
}
