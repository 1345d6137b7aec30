import { Board, find } from "./board.js";

// The page's controls. They keep all boards on the same move, and a board with a shorter route
// waits at its end.

/** The pause after a frame that is longer than a single step, in milliseconds. */
const REST = 160;

const boards = [...document.querySelectorAll(".panel")].map((panel) => {
  const frames = JSON.parse(find(panel, "script", HTMLScriptElement).text);
  return new Board(panel, frames);
});
const controls = find(document, ".controls", HTMLElement);
const slider = find(controls, "input", HTMLInputElement);
const counter = find(controls, ".count", HTMLElement);
const [backButton, playButton, forwardButton, zoomButton] = controls.querySelectorAll("button");

const lastMove = Math.max(0, ...boards.map((board) => board.frames.length));
let currentMove = 0;
let timer = 0;

/**
 * Shows every board after this many moves.
 * @param {number} moves
 */
function show(moves) {
  currentMove = Math.max(0, Math.min(moves, lastMove));
  slider.valueAsNumber = currentMove;
  counter.textContent = `${currentMove} / ${lastMove}`;
  for (const board of boards) {
    board.show(currentMove);
    const moveName = board.frames[currentMove - 1]?.move ?? "";
    find(board.root, ".move", HTMLElement).textContent = moveName;
  }
}

/**
 * Cancels the next move, and sets the icon and the label of the play button.
 * @param {"playing" | "paused"} state
 */
function setState(state) {
  clearTimeout(timer);
  const isPlaying = state === "playing";
  controls.classList.toggle("playing", isPlaying);
  const label = playButton.dataset[isPlaying ? "pause" : "play"] ?? "";
  playButton.title = label;
  playButton.ariaLabel = label;
}

/**
 * Plays the remaining moves, starting after `delay` milliseconds.
 * @param {number} delay
 */
function playAfter(delay) {
  if (currentMove >= lastMove) {
    setState("paused");
    return;
  }
  setState("playing");
  timer = setTimeout(() => {
    const millis = Math.max(...boards.map((board) => board.frames[currentMove]?.millis ?? 0));
    show(currentMove + 1);
    playAfter(millis > REST ? millis + REST : millis);
  }, delay);
}

/** @param {number} moves */
function pauseAt(moves) {
  show(moves);
  setState("paused");
}

function playOrPause() {
  if (controls.classList.contains("playing")) {
    setState("paused");
  } else if (currentMove === lastMove) {
    // Start again, and give the eye a moment to find the opening position.
    show(0);
    playAfter(3 * REST);
  } else {
    playAfter(0);
  }
}

/** @param {boolean} isZoomed */
function setZoom(isZoomed) {
  document.body.classList.toggle("zoomed", isZoomed);
  zoomButton.ariaPressed = String(isZoomed);
  for (const board of boards) board.scrollToHero();
}

/** @type {Record<string, (() => void) | undefined>} */
const keyActions = {
  " ": playOrPause,
  ArrowLeft: () => pauseAt(currentMove - 1),
  ArrowRight: () => pauseAt(currentMove + 1),
  Home: () => pauseAt(0),
  End: () => pauseAt(lastMove),
};

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const action = keyActions[event.key];
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  if (!action || hasModifier || lastMove === 0) return;
  event.preventDefault();
  if (event.type === "keydown") action();
}

document.onkeydown = handleKey;
// The release of a key is handled too, or a focused button would take Space for a click.
document.onkeyup = handleKey;

slider.max = String(lastMove);
slider.oninput = () => pauseAt(slider.valueAsNumber);
backButton.onclick = () => pauseAt(currentMove - 1);
playButton.onclick = playOrPause;
forwardButton.onclick = () => pauseAt(currentMove + 1);
zoomButton.onclick = () => setZoom(zoomButton.ariaPressed !== "true");
for (const control of [backButton, playButton, forwardButton, slider]) {
  control.disabled = lastMove === 0;
}

pauseAt(0);
const needsZoom = boards.some((board) => board.isTiny);
zoomButton.hidden = !needsZoom;
setZoom(needsZoom);
