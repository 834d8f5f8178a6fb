// Plays the moments that a page brings (templates/moments/parts.html). Each is a copy on a stage
// over the page, so the page goes on changing beneath it, and a screen reader has the result.
import { shrink } from "./fit.mjs";
import { play } from "./sounds.mjs";

// More than this many waiting, and the screen would be telling old news.
const MOST_WAITING = 2;
// In milliseconds. A tap this soon after a moment starts or ends was meant for what came before.
const SLIP = 350;

const stage = /** @type {HTMLElement} */ (document.getElementById("moments"));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const onPage = () => [
  .../** @type {NodeListOf<HTMLTemplateElement>} */ (document.querySelectorAll("[data-moment]")),
];

/** @param {string} selector */
const parts = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll(selector)),
];

const seen = new Set(onPage().map(({ dataset }) => dataset.moment));
/** @type {HTMLTemplateElement[]} */
let waiting = [];
/** @type {{moment: HTMLTemplateElement, began: number, tells: number, isStaying: boolean} | null} */
let playing = null;
/** @type {number[]} */
let timers = [];
let isPressed = false;

/** @type {(seconds: number, then: () => void) => void} */
const after = (seconds, then) => {
  timers.push(setTimeout(then, seconds * 1000));
};

/**
 * Plays what has come to the page. What is not `isNews` happened while nobody here was looking.
 * @param {boolean} isNews
 */
export function playMoments(isNews) {
  const fresh = onPage().filter(({ dataset }) => !seen.has(dataset.moment));
  for (const { dataset } of fresh) seen.add(dataset.moment);
  if (!isNews || stillness.matches || document.hidden) {
    waiting = [];
    if (playing) next();
    return;
  }
  waiting = [...waiting, ...fresh].slice(-MOST_WAITING);
  if (waiting.length && (!playing || playing.isStaying)) next();
}

function next() {
  const moment = waiting.shift();
  if (moment) return start(moment, 0);
  for (const timer of timers.splice(0)) clearTimeout(timer);
  playing = null;
  document.body.classList.remove("showing");
  // It fades, and takes taps until it has gone.
  after(SLIP / 1000, () => {
    stage.hidden = true;
    stage.replaceChildren();
  });
}

/**
 * @param {HTMLTemplateElement} moment
 * @param {number} from How many of its seconds to leave out.
 */
function start(moment, from) {
  for (const timer of timers) clearTimeout(timer);
  timers = [];
  const { seconds, stays = 0, lags = 0, tells = 0 } = moment.dataset;
  const own = { moment, began: performance.now(), tells: Number(tells) - from, isStaying: false };
  playing = own;
  stage.replaceChildren(moment.content.cloneNode(true));
  for (const { dataset, style } of parts("[data-in], [data-out]")) {
    for (const name of ["in", "out"]) {
      if (dataset[name]) style.setProperty(`--${name}`, `${Number(dataset[name]) - from}s`);
    }
    const { sound } = dataset;
    const due = Number(dataset.in) - from;
    if (sound && due >= 0) after(due, () => play(sound));
  }
  stage.hidden = false;
  document.body.classList.add("showing");
  for (const scene of parts(".moment")) {
    const fits = () =>
      scene.offsetHeight <= stage.clientHeight && scene.scrollWidth <= stage.clientWidth;
    shrink(scene, "--fit", fits);
  }
  for (const part of parts("[data-from]")) setOff(part);
  after(Number(seconds) - from, () => {
    own.isStaying = true;
    after(Number(waiting.length ? lags : stays), next);
  });
}

/**
 * Tells the stylesheet how far a part is from the place that it glides from.
 * @param {HTMLElement} part
 */
function setOff(part) {
  const [origin] = parts(`[data-place="${part.dataset.from}"]`);
  const [from, to] = [origin ?? part, part].map((each) => each.getBoundingClientRect());
  if (from && to) part.style.setProperty("--from", `${from.x - to.x}px, ${from.y - to.y}px`);
}

function skip() {
  if (!playing) return;
  const spent = performance.now() - playing.began;
  if (spent < SLIP) return;
  if (spent < playing.tells * 1000) start(playing.moment, Number(playing.moment.dataset.tells));
  else next();
}

/**
 * A sheet that is being written in stays on top, and keeps its taps and keys.
 * @param {Event} event
 */
const isOnStage = ({ target }) =>
  !stage.hidden &&
  !document.querySelector("#sheet[open].writing") &&
  !(target instanceof Element && target.closest("#sound"));

/** @type {(name: string, handle: (event: Event) => void) => void} */
const first = (name, handle) => addEventListener(name, handle, { capture: true });

first("pointerdown", (event) => {
  // The moment may end before the finger lifts, and the tap is still its own.
  isPressed = isOnStage(event);
  if (!isPressed) return;
  event.stopPropagation();
  skip();
});
first("click", (event) => {
  // A click with no detail comes from a screen reader or a script, which never saw the stage.
  if (!isPressed || !(/** @type {MouseEvent} */ (event).detail)) return;
  event.preventDefault();
  event.stopPropagation();
});
first("keydown", (event) => {
  if (!isOnStage(event)) return;
  const { key } = /** @type {KeyboardEvent} */ (event);
  if (["Enter", " ", "Escape"].includes(key)) event.preventDefault();
  skip();
});
