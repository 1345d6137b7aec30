// Converts between the cells of a board and positions in its SVG image.

import { CELL } from "../../../crates/render/src/page/board.js";
import type { Place } from "../engine/calls";

/** The gap between a marker and the edge of its cell, in the board's SVG units. */
const MARKER_INSET = 4;
const MARKER_CORNER_RADIUS = 12;

/**
 * Returns the cell under the pointer, or undefined if the pointer is outside the scrollable box
 * that holds the board (CSS class `view`). That box is larger than the map, so the returned row and
 * column may lie outside the map. The event's handler must be on an element that contains the
 * board.
 */
export function cellAt(event: PointerEvent): Place | undefined {
  const svg = (event.currentTarget as Element).querySelector<SVGSVGElement>(".board");
  // While the pointer is captured, `event.target` is not the element under it.
  const elementUnderPointer = document.elementFromPoint(event.clientX, event.clientY);
  if (!svg || !elementUnderPointer?.closest(".view")) return undefined;

  const screenToBoard = svg.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(screenToBoard);
  return [Math.floor(y / CELL), Math.floor(x / CELL)];
}

/** Returns the SVG of a rounded outline on a cell, for a board's overlay. It may show a digit. */
export function marker([row, col]: Place, className: string, digit?: number): string {
  const side = CELL - 2 * MARKER_INSET;
  const outline = `<rect x="${MARKER_INSET}" y="${MARKER_INSET}" width="${side}" height="${side}" rx="${MARKER_CORNER_RADIUS}"/>`;
  const label = digit ? `<text x="${CELL / 2}" y="${CELL / 2}">${digit}</text>` : "";
  const transform = `translate(${col * CELL} ${row * CELL})`;
  return `<g class="${className}" transform="${transform}">${outline}${label}</g>`;
}
