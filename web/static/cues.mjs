// What a device does besides showing a page: it stays awake, buzzes on its turn, and sounds a card
// that lands. A browser may have none of these.
import { labelSound, play } from "./sounds.mjs";

const IN_USE = "[data-awake], .screen, [id^=game-]:not(.is-won) .scroll:not(#ended)";
const BUZZ = [60, 60, 60];

const isYourTurn = () => document.querySelector(".now.yours") !== null;
const cardsDown = () => document.querySelectorAll(".lands").length;

let before = { isYourTurn: isYourTurn(), cardsDown: cardsDown() };
/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

/**
 * Follows a change of the page.
 * @param {boolean} isNews
 */
export function cue(isNews) {
  const now = { isYourTurn: isYourTurn(), cardsDown: cardsDown() };
  // eslint-disable-next-line no-restricted-syntax -- without it, the headline alone says whose turn it is
  if (now.isYourTurn && !before.isYourTurn) navigator.vibrate?.(BUZZ);
  if (isNews && now.cardsDown > before.cardsDown) play("land");
  before = now;
  labelSound();
  stayAwake();
}

/** Plain http has no wake lock, and a browser drops one whenever the page is hidden. */
function stayAwake() {
  const isWanted = !document.hidden && document.querySelector(IN_USE) !== null;
  if (isWanted === (awake !== null)) return;
  awake?.then((lock) => lock?.release());
  // eslint-disable-next-line compat/compat -- without it, the screen sleeps as usual
  awake = isWanted ? (navigator.wakeLock?.request("screen").catch(() => null) ?? null) : null;
  // Safari grants it only after a tap, so a refusal leaves it to be asked for again.
  awake?.then((lock) => {
    if (!lock) awake = null;
  });
}

for (const name of ["visibilitychange", "click"]) document.addEventListener(name, stayAwake);
stayAwake();
