// A board that the core drew, on one of its frames.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board, CELL } from "../../../crates/render/src/page/board.js";
import type { BoardData, Place } from "../engine/calls";
import { t } from "../language";
import { Markup } from "./basics";

interface Props {
  board: BoardData;
  at?: number;
  /** Whether a new board comes from the frame before. */
  glides?: boolean;
  /** Elements of SVG to lay over it, in its own units. */
  overlay?: string;
  /** Whether small cells are enlarged unasked, and the view then follows the hero. */
  follows?: boolean;
  /** Stands beside what the hero has. */
  children?: ComponentChildren;
}

export function BoardView({
  board,
  at = 0,
  glides,
  overlay = "",
  follows = true,
  children,
}: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const player = useRef<Board>(null);
  const [isZoomed, setZoomed] = useState<boolean | null>(null);
  useLayoutEffect(() => {
    root.current!.classList.remove("gliding");
    const created = (player.current = new Board(root.current!, board.frames, follows));
    created.svg.append(document.createElementNS(created.svg.namespaceURI, "g"));
    if (isZoomed === null && created.isTiny) setZoomed(follows);
    if (!glides) created.at = at;
    else {
      created.at = at - 1;
      created.show(at - 1);
      // The browser must have seen a frame before it can glide from it.
      created.svg.getBoundingClientRect();
    }
  }, [board]);
  useLayoutEffect(() => player.current!.show(at), [board, at, isZoomed]);
  useLayoutEffect(
    () => void (player.current!.svg.lastElementChild!.innerHTML = overlay),
    [board, overlay],
  );
  return (
    <div class={isZoomed ? "zoomed" : ""}>
      <div ref={root}>
        <div
          class="view"
          tabIndex={isZoomed ? 0 : undefined}
          dangerouslySetInnerHTML={{ __html: board.markup }}
        />
        <div class="under">
          {children}
          <Markup class="keys" html={board.inventory} />
          {isZoomed !== null && (
            <button class="quiet" aria-pressed={isZoomed} onClick={() => setZoomed(!isZoomed)}>
              {t("Zoom", "확대")}
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

/** The cell that a pointer is on, which may be off the map. None unless it is on a board. */
export function cellAt(event: PointerEvent): Place | undefined {
  const svg = (event.currentTarget as Element).querySelector<SVGSVGElement>(".board");
  const isOnBoard = document.elementFromPoint(event.clientX, event.clientY)?.closest(".view");
  if (!svg || !isOnBoard) return undefined;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    svg.getScreenCTM()?.inverse(),
  );
  return [Math.floor(y / CELL), Math.floor(x / CELL)];
}

/** A frame round a cell for an overlay, with a digit in it if one is given. */
export function marker([row, col]: Place, style: string, digit?: number): string {
  const text = digit ? `<text x="${CELL / 2}" y="${CELL / 2}">${digit}</text>` : "";
  const frame = `<rect x="4" y="4" width="${CELL - 8}" height="${CELL - 8}" rx="12"/>`;
  return `<g class="${style}" transform="translate(${col * CELL} ${row * CELL})">${frame}${text}</g>`;
}
