// Shows a board that the engine has drawn, as it is after a given number of moves.
//
// The engine supplies the SVG, and a frame for each move. The class `Board`, which exported HTML
// pages also use, moves the pieces from frame to frame. This file calls a `Board` an animator. An
// animator changes the DOM directly, so this component controls it from layout effects.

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
  /**
   * Whether to keep the hero easy to see. This has two effects. First, a board with tiny cells
   * starts zoomed in. Second, a zoomed board scrolls to the hero after each move.
   */
  followsHero?: boolean;
  /** Content for the line under the board, beside the list of what the hero carries. */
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
  // There are three states. Null: the cells have always been large enough, so there is no Zoom
  // button. False: the button is shown, and the whole board is visible. True: zoomed in.
  const [isZoomed, setZoomed] = useState<boolean | null>(null);

  // Attach an animator to the SVG of each new board.
  useLayoutEffect(() => {
    // The class `gliding` turns on the CSS transitions that move the pieces smoothly. The previous
    // animator may have left it on, and the new board must not animate into its first position.
    root.current!.classList.remove("gliding");
    const newAnimator = new Board(root.current!, board.frames, followsHero);
    animator.current = newAnimator;

    const overlayGroup = document.createElementNS(newAnimator.svg.namespaceURI, "g");
    newAnimator.svg.append(overlayGroup);
    if (isZoomed === null && newAnimator.isTiny) setZoomed(followsHero);

    // The animator animates only a step from one frame to the next. So to animate the last move,
    // show the frame before it here. The next effect then makes the step.
    if (animatesLastMove) {
      jumpToFrame(newAnimator, moveCount - 1);
    } else {
      // `at` is the frame that the animator believes is on the screen. Setting it makes the next
      // effect's `show(moveCount)` look like no step, so nothing is animated.
      newAnimator.at = moveCount;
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
