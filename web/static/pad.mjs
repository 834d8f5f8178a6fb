// What the RuleMaster's pad does without asking: it sends a round on its last card, shows the
// secret while a button is held down, and keeps the screen awake.

// A press that lasts this long is a hold, and no longer a tap.
const HOLD = 250;

let holdTimer = 0;
let wasHeld = false;
/** @type {string[]} The next round's cards that were tapped while the last was on its way. */
let early = [];
/** @type {Promise<WakeLockSentinel | null> | null} */
let awake = null;

/** @param {Event} event */
const deckOf = ({ target }) =>
  target instanceof HTMLInputElement && target.form?.dataset.size ? target.form : null;

/** @param {HTMLFormElement} deck */
const room = (deck) => Number(deck.dataset.size) - deck.querySelectorAll(":checked").length;

document.addEventListener("click", (event) => {
  const deck = deckOf(event);
  if (!deck || event.defaultPrevented) return;
  const card = /** @type {HTMLInputElement} */ (event.target);
  const send = /** @type {HTMLElement} */ (deck.querySelector("#stack-them"));
  const isSending = send.hasAttribute("aria-busy");
  if (isSending && card.checked) early.push(card.value);
  if (isSending || room(deck) < 0) return event.preventDefault();
  early = [];
  // The button stays in view if the round does not get through.
  send.hidden = room(deck) > 0;
  if (!send.hidden) setTimeout(() => send.click());
});

function tickEarlyCards() {
  const deck = document.querySelector("form[data-size]");
  if (!early.length || deck?.querySelector(":checked")) return;
  for (const card of new Set(early.splice(0))) {
    /** @type {HTMLElement | null} */ (deck?.querySelector(`[value="${card}"]`))?.click();
  }
}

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
new MutationObserver(() => {
  tickEarlyCards();
  stayAwake();
}).observe(/** @type {Node} */ (document.getElementById("page")), {
  childList: true,
  subtree: true,
});
stayAwake();
