// Plays the frames of a board that talchul drew, without knowing the rules of the game.
//
// The board's SVG already holds every frame. An element with data-frame="N" is shown from move N
// on, and an element with the class "mover" is moved to where the frames say. CSS transitions do
// the gliding, so this script only sets classes and positions.

/**
 * Where a mover goes in one frame. `gone` is true if it leaves the board. Times are milliseconds.
 * @typedef {[mover: number, x: number, y: number, gone: boolean, delay: number, duration: number]} Motion
 */

/**
 * One move: its name, how long it takes in milliseconds, and what moves.
 * @typedef {{move: string, millis: number, motions: Motion[]}} Frame
 */

/** The side of a cell in board units, which are the coordinates of the SVG. */
export const CELL = 64;

/** Cells with fewer pixels a side than this are hard to read. */
const MIN_READABLE_CELL = 16;

/**
 * Returns the first element that matches `selector`, and throws unless it has the given type.
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export class Board {
  /** The number of moves that are shown. */
  at = 0;

  /**
   * @param {Element} root Contains the board in a `.view`, and all else that changes with the frames.
   * @param {Frame[]} frames
   * @param {boolean} followsHero Whether a zoomed board scrolls with the hero.
   */
  constructor(root, frames, followsHero = true) {
    this.root = root;
    this.frames = frames;
    this.followsHero = followsHero;
    this.view = find(root, ".view", HTMLElement);
    this.svg = find(root, ".board", SVGSVGElement);
    this.layers = [...root.querySelectorAll("[data-frame]")];
    this.movers = [...root.querySelectorAll(".mover")].filter((mover) => mover instanceof SVGElement);
    this.startPositions = this.movers.map((mover) => mover.style.translate || "0px 0px");
    this.svg.addEventListener("transitionrun", (event) => this.animateJump(event));
  }

  /** The number of pixels in one board unit. */
  get scale() {
    return this.svg.getBoundingClientRect().width / this.svg.viewBox.baseVal.width;
  }

  /** Whether the cells are too small to read without zooming. */
  get isTiny() {
    return this.scale * CELL < MIN_READABLE_CELL;
  }

  /**
   * Shows the board after this many moves. Only a single step forward is animated.
   * @param {number} moves
   */
  show(moves) {
    const at = Math.min(moves, this.frames.length);
    if (at !== this.at) this.root.classList.toggle("gliding", at === this.at + 1);
    this.at = at;

    for (const layer of this.layers) {
      layer.classList.toggle("shown", Number(layer.getAttribute("data-frame")) <= at);
    }
    this.placeMovers();
    if (this.followsHero) this.scrollToHero();
  }

  /** Puts each mover where its latest motion ends, or at its start if it has not moved yet. */
  placeMovers() {
    const motions = this.frames.slice(0, this.at).flatMap((frame) => frame.motions);
    for (const [index, mover] of this.movers.entries()) {
      const latest = motions.findLast(([moverIndex]) => moverIndex === index);
      const [, x, y, gone = false, delay = 0, duration = 0] = latest ?? [];
      mover.style.setProperty("--delay", `${delay}ms`);
      mover.style.setProperty("--duration", `${duration}ms`);
      mover.style.translate = latest ? `${x}px ${y}px` : this.startPositions[index];
      mover.classList.toggle("gone", gone);
    }
  }

  /** Scrolls a zoomed board so that the hero, which is the first mover, is in the middle. */
  scrollToHero() {
    const { view, scale } = this;
    // The browser leaves out the second length if it is 0.
    const [x, y = 0] = this.movers[0].style.translate.split(" ").map(parseFloat);
    const left = (x + CELL) * scale - view.clientWidth / 2;
    const top = (y + CELL) * scale - view.clientHeight / 2;
    view.scrollTo(left, top);
  }

  /**
   * Bends the path of a jump. The mover itself glides straight to where the jump lands, while the
   * sprite inside it grows and swings out to the arc and back.
   * @param {TransitionEvent} event
   */
  animateJump({ target: mover, propertyName }) {
    if (!(mover instanceof SVGElement) || propertyName !== "translate") return;

    const latestMove = this.svg.querySelector(".latest > .shown:not(:has(+ .shown))");
    const offsetToArc = latestMove?.getAttribute("data-bow");
    if (!offsetToArc) return;

    const keyframes = {
      translate: ["0 0", offsetToArc, "0 0"],
      scale: [1, 1.5, 1],
      easing: ["ease-out", "ease-in"],
    };
    const duration = parseFloat(mover.style.getPropertyValue("--duration"));
    mover.firstElementChild?.animate(keyframes, duration);
  }
}
