// The palette, and the board to paint on.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import { ask } from "../engine";
import type { BoardData, Place, Sketch } from "../engine/calls";
import { isKorean, t } from "../language";
import { Markup } from "../parts/basics";
import { BoardView, cellAt, marker } from "../parts/BoardView";
import { line, painted } from "./sketch";

const CURSOR_KEYS: Record<string, Place | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  sketch: Sketch;
  board: BoardData;
  overlay: string;
  /** Edits with the same `group` are undone together. */
  edit(change: (sketch: Sketch) => Sketch, group?: unknown): void;
}

export function Canvas({ sketch, board, overlay, edit }: Props): JSX.Element {
  const pieces = useMemo(() => ask("art", {}).pieces, [isKorean.value]);
  const [tool, setTool] = useState("#");
  const [letter, setLetter] = useState("a");
  const [cursor, setCursor] = useState<Place>([0, 0]);
  const stroke = useRef<{ symbol: string; at: Place }>(null);
  const symbolOf = (tool: string): string => ({ a: letter, A: letter.toUpperCase() })[tool] ?? tool;
  const within = ([row, col]: Place): Place => [
    Math.max(0, Math.min(row, sketch.map.length - 1)),
    Math.max(0, Math.min(col, sketch.map[0].length - 1)),
  ];
  const [row, col] = within(cursor);

  const onPointerDown = (event: PointerEvent): void => {
    const at = cellAt(event);
    if (!at || sketch.map[at[0]]?.[at[1]] === undefined) return;
    // Painting what is already there erases it, as does the right button.
    const erases = event.button === 2 || sketch.map[at[0]][at[1]] === symbolOf(tool);
    const { symbol } = (stroke.current = { symbol: erases ? "." : symbolOf(tool), at });
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setCursor(at);
    edit((old) => painted(old, at, symbol), stroke.current);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const [current, at] = [stroke.current, stroke.current && cellAt(event)];
    if (!current || !at || String(at) === String(current.at)) return;
    const cells = line(current.at, at);
    current.at = at;
    edit((old) => cells.reduce((sum, cell) => painted(sum, cell, current.symbol), old), current);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = CURSOR_KEYS[event.key];
    const typed =
      { " ": symbolOf(tool), Enter: symbolOf(tool), Delete: ".", Backspace: "." }[event.key] ??
      event.key;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.target !== event.currentTarget ||
      !(step || typed in pieces)
    )
      return;
    event.preventDefault();
    if (step) setCursor(within([row + step[0], col + step[1]]));
    else edit((old) => painted(old, [row, col], typed));
  };

  return (
    <>
      <div class="palette" role="group" aria-label={t("What to paint", "그릴 것")}>
        {[..."#.@>aA~*&"].map((each) => (
          <button aria-pressed={each === tool} onClick={() => setTool(each)}>
            <Markup html={pieces[symbolOf(each)].icon} />
            {pieces[each].name}
          </button>
        ))}
        <select
          aria-label={t("The letter of keys and doors", "열쇠와 문의 글자")}
          value={letter}
          onChange={(event) => setLetter(event.currentTarget.value)}
        >
          {[..."abcdefghijklmnopqrstuvwxyz"].map((each) => (
            <option>{each}</option>
          ))}
        </select>
      </div>
      <div
        class="stage canvas"
        role="application"
        tabIndex={0}
        aria-label={t(
          "The map. Arrow keys move, Space paints, and a symbol paints itself.",
          "지도. 방향키로 옮기고 스페이스로 칠합니다. 기호를 직접 입력해도 됩니다.",
        )}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => (stroke.current = null)}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKeyDown}
      >
        <BoardView board={board} overlay={overlay + marker([row, col], "cursor")} follows={false} />
        <span class="unseen" aria-live="polite">
          {t(`Row ${row + 1}, column ${col + 1}`, `${row + 1}행 ${col + 1}열`)}:{" "}
          {pieces[sketch.map[row][col]].name}
        </span>
      </div>
    </>
  );
}
