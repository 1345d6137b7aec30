// Shows the frames of a board that talchul drew. It knows nothing of the game.

/** @typedef {[mover: number, x: number, y: number, gone: boolean, delay: number, lasts: number]} Motion */
/** @typedef {{move: string, millis: number, motions: Motion[]}} Frame */

/** The side of a cell in the board's own units. */
export const CELL = 64;
/** Cells of fewer pixels than this are hard to read. */
const LEAST_CELL = 16;

/**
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
  at = 0;

  /**
   * @param {Element} root Holds a `.view` round the board, and whatever else changes with the frames.
   * @param {Frame[]} frames
   * @param {boolean} follows Whether a zoomed board scrolls with the hero.
   */
  constructor(root, frames, follows = true) {
    this.follows = follows;
    this.root = root;
    this.frames = frames;
    this.view = find(root, ".view", HTMLElement);
    this.svg = find(root, ".board", SVGSVGElement);
    this.layers = [...root.querySelectorAll("[data-frame]")];
    this.movers = [...root.querySelectorAll(".mover")].filter((e) => e instanceof SVGElement);
    this.starts = this.movers.map((mover) => mover.style.translate || "0px 0px");
    this.svg.addEventListener("transitionrun", (event) => this.hop(event));
  }

  /** The pixels in one of the board's units. */
  get scale() {
    return this.svg.getBoundingClientRect().width / this.svg.viewBox.baseVal.width;
  }

  get isTiny() {
    return this.scale * CELL < LEAST_CELL;
  }

  /** @param {number} moves */
  show(moves) {
    const at = Math.min(moves, this.frames.length);
    if (at !== this.at) this.root.classList.toggle("gliding", at === this.at + 1);
    this.at = at;
    for (const layer of this.layers) {
      layer.classList.toggle("shown", Number(layer.getAttribute("data-frame")) <= at);
    }
    const motions = this.frames.slice(0, at).flatMap((frame) => frame.motions);
    this.movers.forEach((mover, index) => {
      const [, x, y, gone = false, delay = 0, lasts = 0] =
        motions.findLast((motion) => motion[0] === index) ?? [];
      mover.style.setProperty("--delay", `${delay}ms`);
      mover.style.setProperty("--lasts", `${lasts}ms`);
      mover.style.translate = x === undefined ? this.starts[index] : `${x}px ${y}px`;
      mover.classList.toggle("gone", gone);
    });
    if (this.follows) this.follow();
  }

  /** Scrolls a zoomed board so that the hero is in the middle. */
  follow() {
    const { view, scale } = this;
    const [x, y = 0] = this.movers[0].style.translate.split(" ").map(parseFloat);
    view.scrollTo((x + CELL) * scale - view.clientWidth / 2, (y + CELL) * scale - view.clientHeight / 2);
  }

  /**
   * While a mover glides straight to where a jump lands, its sprite swells and bows out along the arc.
   * @param {TransitionEvent} event
   */
  hop({ target, propertyName }) {
    const latest = this.svg.querySelector(".latest > .shown:not(:has(+ .shown))");
    const bow = latest?.getAttribute("data-bow");
    if (!bow || !(target instanceof SVGElement) || propertyName !== "translate") return;
    target.firstElementChild?.animate(
      { translate: ["0 0", bow, "0 0"], scale: [1, 1.5, 1], easing: ["ease-out", "ease-in"] },
      parseFloat(target.style.getPropertyValue("--lasts")),
    );
  }
}
