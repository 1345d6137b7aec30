// The editor's palette, and the board that the user paints on.
//
// usePointerPainting.ts handles the mouse and touch. The keyboard is handled here: the arrow keys
// move a cursor, and other keys paint the cell under it.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { callEngine } from "../engine";
import type { BoardDrawing, Place, Sketch } from "../engine/calls";
import { isKorean, t } from "../language";
import { clamp } from "../numbers";
import { BoardView } from "../parts/BoardView";
import { marker } from "../parts/cells";
import type { EditSketch } from "./history";
import { type Brush, Palette, symbolOf } from "./Palette";
import { FLOOR, WALL, paintCell, sizeOf } from "./sketch";
import { usePointerPainting } from "./usePointerPainting";

/** The rows down and the columns right by which each arrow key moves the cursor. */
const CURSOR_STEPS: Record<string, Place | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface CanvasProps {
  /** The level's map and rules as plain data, which need not be a valid level yet. */
  sketch: Sketch;
  /** The sketch as the engine has drawn it. */
  board: BoardDrawing;
  /** SVG to draw over the board. */
  overlay: string;
  editSketch: EditSketch;
}

export function Canvas({ sketch, board, overlay, editSketch }: CanvasProps): JSX.Element {
  const pieces = useMemo(() => callEngine("art", {}).pieces, [isKorean.value]);
  const [brush, setBrush] = useState<Brush>({ tool: WALL, letter: "a" });
  const [hasTouch, setHasTouch] = useState(() => matchMedia("(any-pointer: coarse)").matches);
  const [dragPaints, setDragPaints] = useState(false);

  // The map may have shrunk since the cursor was placed.
  const [placedCursor, setCursor] = useState<Place>([0, 0]);
  const cursor = nearestCell(placedCursor, sketch.map);
  const [row, col] = cursor;

  const pointerHandlers = usePointerPainting({
    sketch,
    editSketch,
    brushSymbol: symbolOf(brush),
    dragPaints,
    onStrokeStart: setCursor,
    onTouch: () => setHasTouch(true),
  });

  function onKeyDown(event: KeyboardEvent): void {
    // Ignore the browser's shortcuts, and ignore all keys when a control inside the board has the
    // focus, such as Zoom.
    if (event.ctrlKey || event.metaKey || event.target !== event.currentTarget) return;

    const step = CURSOR_STEPS[event.key];
    const symbol = symbolForKey(event.key, brush);
    if (step) {
      event.preventDefault();
      const [down, right] = step;
      setCursor(nearestCell([row + down, col + right], sketch.map));
    } else if (symbol in pieces) {
      event.preventDefault();
      editSketch((current) => paintCell(current, cursor, symbol));
    }
  }

  return (
    <>
      <Palette pieces={pieces} brush={brush} setBrush={setBrush} />
      <div
        class={`stage canvas ${dragPaints ? "drag-paints" : ""}`}
        role="application"
        tabIndex={0}
        aria-label={t(
          "The map. Arrow keys move, Space paints, and a symbol paints itself.",
          "지도. 방향키로 옮기고 스페이스로 칠합니다. 기호를 직접 입력해도 됩니다.",
        )}
        onKeyDown={onKeyDown}
        {...pointerHandlers}
      >
        <BoardView board={board} overlay={overlay + marker(cursor, "cursor")} followsHero={false}>
          {hasTouch && (
            <button
              class="quiet"
              aria-pressed={dragPaints}
              onClick={() => setDragPaints(!dragPaints)}
            >
              {t("Drag to paint", "끌어서 칠하기")}
            </button>
          )}
        </BoardView>
        {/* A screen reader announces the cell under the cursor. */}
        <span class="unseen" aria-live="polite">
          {t(`Row ${row + 1}, column ${col + 1}`, `${row + 1}행 ${col + 1}열`)}:{" "}
          {pieces[sketch.map[row][col]].name}
        </span>
      </div>
    </>
  );
}

/** Returns the cell of the map that is nearest to a place, which may be outside the map. */
function nearestCell([row, col]: Place, map: string[]): Place {
  const { rows, cols } = sizeOf(map);
  return [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];
}

/**
 * Returns the symbol that a keyboard key paints. For most keys that is the key's own name, so the
 * caller must check that the result is a map symbol.
 */
function symbolForKey(key: string, brush: Brush): string {
  if (key === " " || key === "Enter") return symbolOf(brush);
  if (key === "Delete" || key === "Backspace") return FLOOR;
  return key;
}
