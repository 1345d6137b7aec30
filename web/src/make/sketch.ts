// Functions that change and compare sketches.
//
// A sketch is a level's map, rules and captions as plain data. It need not be a valid level: it may
// have no hero yet, for example. Its map is a list of rows, with one symbol for each cell. No
// function here modifies a sketch. Each returns a changed copy.
//
// Falling blocks are stored in two places. Most are `*` symbols in the map. `sketch.blocks` lists
// only the extra blocks, which usually share a cell with another symbol, such as a key or an exit.

import type { Place, Sketch } from "../engine/calls";

export const WALL = "#";
export const FLOOR = ".";
export const HERO = "@";

/** The greatest number of rows or columns that the user can ask for. */
export const MAX_MAP_SIDE = 100;

/** The fields of a sketch that affect how the level is played, apart from its map. */
export const RULE_FIELDS = ["motion", "goal", "limit", "climbs", "jumps", "blocks"] as const;

/** The captions of a level: the texts that the player reads, in English and in Korean. */
export const CAPTIONS = ["title", "title_ko", "tip", "tip_ko"] as const;
export type Caption = (typeof CAPTIONS)[number];

export interface MapSize {
  rows: number;
  cols: number;
}

export function sizeOf(map: string[]): MapSize {
  return { rows: map.length, cols: map[0].length };
}

/** Returns the symbol of a cell, or undefined if the cell is outside the map. */
export function symbolAt(map: string[], [row, col]: Place): string | undefined {
  return map[row]?.[col];
}

/**
 * Replaces whatever is on a cell with `symbol`. That includes an extra block that `sketch.blocks`
 * lists on the cell. A cell outside the map is ignored.
 */
export function paintCell(sketch: Sketch, cell: Place, symbol: string): Sketch {
  const oldSymbol = symbolAt(sketch.map, cell);
  if (oldSymbol === undefined) return sketch;

  const blocks = sketch.blocks.filter((block) => !isSame(block, cell));
  const removesBlock = blocks.length < sketch.blocks.length;
  if (oldSymbol === symbol && !removesBlock) return sketch;

  // Only a tilt level can have several heroes. In any other level, the old hero is erased.
  const movesHero = symbol === HERO && sketch.motion !== "tilt";
  const map = movesHero ? sketch.map.map((line) => line.replaceAll(HERO, FLOOR)) : sketch.map;

  const [row, col] = cell;
  const paintedRow = map[row].slice(0, col) + symbol + map[row].slice(col + 1);
  return { ...sketch, blocks, map: map.with(row, paintedRow) };
}

/** Returns the cells of a straight line, excluding the start and including the end. */
export function cellsOfLine([fromRow, fromCol]: Place, [toRow, toCol]: Place): Place[] {
  const down = toRow - fromRow;
  const right = toCol - fromCol;
  const stepCount = Math.max(Math.abs(down), Math.abs(right), 1);

  const cells: Place[] = [];
  for (let step = 1; step <= stepCount; step++) {
    const row = Math.round(fromRow + (down * step) / stepCount);
    const col = Math.round(fromCol + (right * step) / stepCount);
    cells.push([row, col]);
  }
  return cells;
}

/**
 * Changes the number of rows, of columns, or of both. Extra blocks (`sketch.blocks`) that would lie
 * outside the new map are removed.
 */
export function resize(sketch: Sketch, wanted: Partial<MapSize>): Sketch {
  const size = { ...sizeOf(sketch.map), ...wanted };
  return {
    ...sketch,
    map: resizeMap(sketch.map, size),
    blocks: sketch.blocks.filter(([row, col]) => row < size.rows && col < size.cols),
  };
}

/**
 * Adds or removes rows at the bottom of a map, and columns at its right. A last row or column that
 * is all wall stays last, so a map with a wall around it keeps that wall.
 */
export function resizeMap(map: string[], { rows, cols }: MapSize): string[] {
  const hasLeftWall = map.every((line) => line.startsWith(WALL));
  const hasRightWall = map.every((line) => line.endsWith(WALL));
  const hasBottomWall = isAllWall(map[map.length - 1]);

  const newRow = Array<string>(map[0].length).fill(FLOOR);
  if (hasLeftWall) newRow[0] = WALL;
  if (hasRightWall) newRow[newRow.length - 1] = WALL;

  const lines = resizeList(map, rows, { filler: newRow.join(""), keepsLast: hasBottomWall });
  return lines.map((line) => {
    const filler = isAllWall(line) ? WALL : FLOOR;
    return resizeList([...line], cols, { filler, keepsLast: hasRightWall }).join("");
  });
}

function isAllWall(line: string): boolean {
  return /^#+$/.test(line);
}

interface ResizeOptions {
  /** The item to add if the list grows. */
  filler: string;
  /** Whether the last item stays last, so that items are added or removed before it. */
  keepsLast: boolean;
}

function resizeList(items: string[], length: number, options: ResizeOptions): string[] {
  const cutOrPad = (list: string[], wanted: number): string[] =>
    Array.from({ length: wanted }, (_, index) => list[index] ?? options.filler);

  if (options.keepsLast && items.length > 1 && length > 1) {
    return [...cutOrPad(items.slice(0, -1), length - 1), items[items.length - 1]];
  }
  return cutOrPad(items, length);
}

/** Returns a caption's text, which is empty if the level does not have that caption. */
export function captionOf(sketch: Sketch, caption: Caption): string {
  if (caption === "title") return sketch.title;
  return String(sketch.meta[caption] ?? "");
}

/** Sets a caption. An empty text removes it. */
export function withCaption(sketch: Sketch, caption: Caption, text: string): Sketch {
  if (caption === "title") return { ...sketch, title: text };
  return { ...sketch, meta: { ...sketch.meta, [caption]: text || undefined } };
}

/** Compares two values by their contents, such as two maps or two cells. */
export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Whether two sketches have the same map and rules. Their captions may differ. */
export function hasSamePuzzle(one: Sketch, other: Sketch): boolean {
  if (!isSame(one.map, other.map)) return false;
  return RULE_FIELDS.every((field) => isSame(one[field], other[field]));
}
