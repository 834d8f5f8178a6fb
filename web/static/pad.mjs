// What the RuleMaster's pad does without asking: it sends a round on its last card, shows the
// secret while a button is held down, and keeps the screen awake.

// A press that lasts this long is a hold, and no longer a tap.
const HOLD = 250;

let holdTimer = 0;
let wasHeld = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

/** @param {Event} event */
const deckOf = ({ target }) =>
  target instanceof HTMLInputElement && target.form?.dataset.size ? target.form : null;

/** @param {HTMLFormElement} deck */
const room = (deck) => Number(deck.dataset.size) - deck.querySelectorAll(":checked").length;

document.addEventListener("click", (event) => {
  const deck = deckOf(event);
  if (!deck) return;
  if (room(deck) < 0) return event.preventDefault();
  // The button stays in view if the round does not get through.
  const send = /** @type {HTMLElement} */ (deck.querySelector("#stack-them"));
  send.hidden = room(deck) > 0;
  if (!send.hidden) setTimeout(() => send.click());
});

/** @param {Event} event */
const isOnHold = ({ target }) => target instanceof Element && target.closest("[data-hold]");

document.addEventListener("pointerdown", (event) => {
  wasHeld = false;
  if (!isOnHold(event)) return;
  holdTimer = setTimeout(() => {
    wasHeld = true;
    document.body.classList.add("peeking");
  }, HOLD);
});
for (const name of ["pointerup", "pointercancel", "visibilitychange"]) {
  document.addEventListener(name, () => {
    clearTimeout(holdTimer);
    document.body.classList.remove("peeking");
  });
}
document.addEventListener("contextmenu", (event) => isOnHold(event) && event.preventDefault());
// Letting go must not also count as the tap that opens the secret's sheet.
addEventListener(
  "click",
  (event) => wasHeld && event.detail && isOnHold(event) && event.stopPropagation(),
  { capture: true },
);

/** Plain http has no wake lock, and a browser drops one whenever the page is hidden. */
function stayAwake() {
  const isWanted = !document.hidden && document.querySelector("[data-awake]") !== null;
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
new MutationObserver(stayAwake).observe(/** @type {Node} */ (document.getElementById("page")), {
  childList: true,
});
stayAwake();
