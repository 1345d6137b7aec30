// Plays the frames that each panel is given. It knows nothing of the game.

/** @typedef {[mover: number, x: number, y: number, gone: boolean, delay: number, lasts: number]} Motion */
/** @typedef {{move: string, millis: number, motions: Motion[]}} Frame */

/** The rest between two frames that are more than a step, in milliseconds. */
const REST = 160;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

class Panel {
  at = 0;
  timer = 0;

  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    /** @type {Frame[]} */
    this.frames = JSON.parse(find(root, "script", HTMLScriptElement).text);
    this.layers = [...root.querySelectorAll("[data-frame]")];
    this.movers = [...root.querySelectorAll(".mover")].filter((e) => e instanceof SVGElement);
    this.starts = this.movers.map((mover) => mover.style.translate || "0px 0px");
    this.slider = find(root, "input", HTMLInputElement);
    this.button = find(root, ".toggle", HTMLButtonElement);

    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    this.button.onclick = () => this.toggle();
    find(root, ".back", HTMLButtonElement).onclick = () => this.stopAt(this.at - 1);
    find(root, ".forward", HTMLButtonElement).onclick = () => this.stopAt(this.at + 1);
    this.stopAt(0);
  }

  /** @param {number} moves */
  show(moves) {
    const at = Math.max(0, Math.min(moves, this.frames.length));
    this.root.classList.toggle("gliding", at === this.at + 1);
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
    this.slider.valueAsNumber = at;
    find(this.root, ".count", HTMLElement).textContent = `${at} / ${this.frames.length}`;
    find(this.root, ".move", HTMLElement).textContent = this.frames[at - 1]?.move ?? "";
  }

  /** @param {number | null} wait How long until the next frame, or null to pause. */
  playAfter(wait) {
    clearTimeout(this.timer);
    const playing = wait !== null && this.at < this.frames.length;
    this.root.classList.toggle("playing", playing);
    const label = this.button.dataset[playing ? "pause" : "play"] ?? "";
    this.button.ariaLabel = this.button.title = label;
    if (!playing) return;
    this.timer = setTimeout(() => {
      const { millis } = this.frames[this.at];
      this.show(this.at + 1);
      this.playAfter(millis > REST ? millis + REST : millis);
    }, wait);
  }

  /** @param {number} moves */
  stopAt(moves) {
    this.show(moves);
    this.playAfter(null);
  }

  toggle() {
    if (this.root.classList.contains("playing")) return this.playAfter(null);
    const rewinds = this.at === this.frames.length;
    if (rewinds) this.show(0);
    this.playAfter(rewinds ? 3 * REST : 0);
  }
}

const panels = [...document.querySelectorAll(".panel")].map((root) => new Panel(root));

// Keys go to the panel that has the focus, or else to all of them.
document.onkeydown = (event) => {
  /** @type {Record<string, ((panel: Panel) => void) | undefined>} */
  const actions = {
    " ": (panel) => panel.toggle(),
    ArrowLeft: (panel) => panel.stopAt(panel.at - 1),
    ArrowRight: (panel) => panel.stopAt(panel.at + 1),
    Home: (panel) => panel.stopAt(0),
    End: (panel) => panel.stopAt(Infinity),
  };
  const action = actions[event.key];
  const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
  if (!action || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const focused = panels.filter((panel) => panel.root.contains(document.activeElement));
  (focused.length > 0 ? focused : panels).forEach(action);
};
