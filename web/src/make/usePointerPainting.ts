// Painting on the editor's board with a mouse, a finger or a pen.
//
// A mouse paints from the moment that its button goes down. A finger or a pen must also be able to
// scroll, so it paints only with a tap, unless the user has turned on "Drag to paint".

import { useRef } from "preact/hooks";

import type { Place, Sketch } from "../engine/calls";
import { cellAt } from "../parts/cells";
import { isInside } from "../parts/events";
import type { EditSketch } from "./history";
import { FLOOR, cellsOfLine, isSame, paintCell, symbolAt } from "./sketch";

const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;

/**
 * One drag across the board. This object also serves as the `EditGroup` of the drag's edits, so one
 * Undo reverses the whole drag.
 */
interface Stroke {
  symbol: string;
  lastCell: Place;
}

interface PaintingOptions {
  sketch: Sketch;
  editSketch: EditSketch;
  /** The symbol that is chosen in the palette. */
  brushSymbol: string;
  /** Whether a finger or a pen paints when it is dragged, instead of scrolling. */
  dragPaints: boolean;
  onStrokeStart(cell: Place): void;
  /** A callback for when a finger or a pen touches the board while `dragPaints` is off. */
  onTouch(): void;
}

interface PaintingHandlers {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onClick(): void;
  onPointerCancel(): void;
  onLostPointerCapture(): void;
  onContextMenu(event: MouseEvent): void;
}

/** Returns the event handlers that paint, for the element around the board. */
export function usePointerPainting(options: PaintingOptions): PaintingHandlers {
  const { sketch, editSketch, brushSymbol, dragPaints, onStrokeStart, onTouch } = options;
  const activeStroke = useRef<Stroke>(null);
  /** The cell under a finger or a pen whose touch may still become a swipe. */
  const touchedCell = useRef<Place>(null);

  /** Returns the brush's symbol, or floor if the cell already has it: painting twice erases. */
  function symbolToPaint(cell: Place): string {
    return symbolAt(sketch.map, cell) === brushSymbol ? FLOOR : brushSymbol;
  }

  function startStroke(cell: Place, symbol: string): Stroke {
    const stroke = { symbol, lastCell: cell };
    onStrokeStart(cell);
    editSketch((current) => paintCell(current, cell, symbol), stroke);
    return stroke;
  }

  return {
    onPointerDown(event) {
      touchedCell.current = null;
      const cell = pressedCell(event, sketch.map);
      if (!cell) return;

      if (event.pointerType !== "mouse" && !dragPaints) {
        // Only the browser knows whether this is a tap or a swipe. For a tap, it will send a click.
        touchedCell.current = cell;
        onTouch();
        return;
      }
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      const symbol = event.button === RIGHT_BUTTON ? FLOOR : symbolToPaint(cell);
      activeStroke.current = startStroke(cell, symbol);
    },
    onPointerMove(event) {
      const stroke = activeStroke.current;
      if (!stroke || !event.isPrimary) return;
      const cell = cellAt(event);
      if (cell) extendStroke(stroke, cell, editSketch);
    },
    onClick() {
      const cell = touchedCell.current;
      if (cell) startStroke(cell, symbolToPaint(cell));
      touchedCell.current = null;
    },
    onPointerCancel() {
      touchedCell.current = null;
    },
    onLostPointerCapture() {
      activeStroke.current = null;
    },
    onContextMenu(event) {
      // The right button erases, so it must not open a menu.
      event.preventDefault();
    },
  };
}

/** Returns the cell of the map that a press should paint, if any. */
function pressedCell(event: PointerEvent, map: string[]): Place | undefined {
  // The middle button scrolls.
  if (!event.isPrimary || event.button === MIDDLE_BUTTON) return undefined;
  // The scroll bar of a zoomed board lies over hidden cells, and pressing it must not paint them.
  if (!isInside(event, ".board")) return undefined;

  const cell = cellAt(event);
  return cell && symbolAt(map, cell) !== undefined ? cell : undefined;
}

/** Paints a line from the stroke's last cell, because a quick pointer skips cells between events. */
function extendStroke(stroke: Stroke, to: Place, editSketch: EditSketch): void {
  if (isSame(to, stroke.lastCell)) return;
  const cells = cellsOfLine(stroke.lastCell, to);
  stroke.lastCell = to;

  function paintLine(sketch: Sketch): Sketch {
    let painted = sketch;
    for (const cell of cells) painted = paintCell(painted, cell, stroke.symbol);
    return painted;
  }
  editSketch(paintLine, stroke);
}
