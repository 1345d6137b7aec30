import { Board, find } from "./board.js";

// The page's controls. All its boards are on the same move, and a shorter one waits at its end.

/** The rest between two frames that are more than a step, in milliseconds. */
const REST = 160;

const boards = [...document.querySelectorAll(".panel")].map(
  (panel) => new Board(panel, JSON.parse(find(panel, "script", HTMLScriptElement).text)),
);
const controls = find(document, ".controls", HTMLElement);
const slider = find(controls, "input", HTMLInputElement);
const [back, toggle, forward, zoom] = controls.querySelectorAll("button");
const last = Math.max(0, ...boards.map((board) => board.frames.length));
let [at, timer] = [0, 0];

/** @param {number} moves */
function show(moves) {
  slider.valueAsNumber = at = Math.max(0, Math.min(moves, last));
  find(controls, ".count", HTMLElement).textContent = `${at} / ${last}`;
  for (const board of boards) {
    board.show(at);
    find(board.root, ".move", HTMLElement).textContent = board.frames[at - 1]?.move ?? "";
  }
}

/** @param {number | null} wait How long until the next frame, or null to pause. */
function playAfter(wait) {
  clearTimeout(timer);
  const playing = controls.classList.toggle("playing", wait !== null && at < last);
  toggle.ariaLabel = toggle.title = toggle.dataset[playing ? "pause" : "play"] ?? "";
  if (!playing) return;
  timer = setTimeout(() => {
    const millis = Math.max(...boards.map((board) => board.frames[at]?.millis ?? 0));
    show(at + 1);
    playAfter(millis > REST ? millis + REST : millis);
  }, wait ?? 0);
}

/** @param {number} moves */
function stopAt(moves) {
  show(moves);
  playAfter(null);
}

function playOrPause() {
  if (controls.classList.contains("playing")) return playAfter(null);
  const rewinds = at === last;
  if (rewinds) show(0);
  playAfter(rewinds ? 3 * REST : 0);
}

/** @param {boolean} isOn */
function setZoom(isOn) {
  zoom.ariaPressed = String(document.body.classList.toggle("zoomed", isOn));
  boards.forEach((board) => board.follow());
}

/** @type {Record<string, (() => void) | undefined>} */
const actions = {
  " ": playOrPause,
  ArrowLeft: () => stopAt(at - 1),
  ArrowRight: () => stopAt(at + 1),
  Home: () => stopAt(0),
  End: () => stopAt(last),
};
// A button that has the focus takes Space for a click when it is let go.
document.onkeydown = document.onkeyup = (event) => {
  const action = actions[event.key];
  if (!action || last === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.type === "keydown") action();
};
slider.max = String(last);
slider.oninput = () => stopAt(slider.valueAsNumber);
back.onclick = () => stopAt(at - 1);
toggle.onclick = playOrPause;
forward.onclick = () => stopAt(at + 1);
zoom.onclick = () => setZoom(zoom.ariaPressed !== "true");
for (const control of [back, toggle, forward, slider]) control.disabled = last === 0;
stopAt(0);
zoom.hidden = !boards.some((board) => board.isTiny);
setZoom(!zoom.hidden);
