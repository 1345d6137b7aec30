// Shows a board that the engine has drawn, as it is after a given number of moves.
//
// The engine supplies the SVG, and a frame for each move. The class `Board`, which exported HTML
// pages also use, moves the pieces from frame to frame. It changes the DOM directly, so this
// component drives it from layout effects.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Board } from "../../../crates/render/src/page/board.js";
import type { BoardDrawing } from "../engine/calls";
import { t } from "../language";
import { Markup } from "./basics";

interface BoardViewProps {
  board: BoardDrawing;
  /** The number of moves that have been made in the position to show. */
  moveCount?: number;
  /** Whether a new `board` appears with its last move animated, instead of at once. */
  animatesLastMove?: boolean;
  /** SVG elements to draw over the board, in the board's own units. */
  overlay?: string;
  /** Whether a board with tiny cells starts zoomed in, and a zoomed view scrolls with the hero. */
  followsHero?: boolean;
  /** Content for the line under the board, beside the hero's inventory. */
  children?: ComponentChildren;
}

export function BoardView({
  board,
  moveCount = 0,
  animatesLastMove = false,
  overlay = "",
  followsHero = true,
  children,
}: BoardViewProps): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const animator = useRef<Board>(null);
  // Null means that the cells have always been large enough, so there is no Zoom button.
  const [isZoomed, setZoomed] = useState<boolean | null>(null);

  // Attach an animator to the SVG of each new board.
  useLayoutEffect(() => {
    root.current!.classList.remove("gliding");
    const created = new Board(root.current!, board.frames, followsHero);
    animator.current = created;

    const overlayGroup = document.createElementNS(created.svg.namespaceURI, "g");
    created.svg.append(overlayGroup);
    if (isZoomed === null && created.isTiny) setZoomed(followsHero);

    // The animator animates only a step from one frame to the next.
    if (animatesLastMove) {
      jumpToFrame(created, moveCount - 1);
    } else {
      created.at = moveCount;
    }
  }, [board]);

  useLayoutEffect(() => {
    animator.current!.show(moveCount);
  }, [board, moveCount, isZoomed]);

  useLayoutEffect(() => {
    const overlayGroup = animator.current!.svg.lastElementChild!;
    overlayGroup.innerHTML = overlay;
  }, [board, overlay]);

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

/** Shows a frame without animation, so that the next frame is animated from it. */
function jumpToFrame(animator: Board, moveCount: number): void {
  animator.at = moveCount;
  animator.show(moveCount);
  // Force a layout: a CSS transition can only start from a state that the browser has laid out.
  animator.svg.getBoundingClientRect();
}
