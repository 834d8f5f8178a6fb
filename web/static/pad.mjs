// What the RuleMaster's pad does without asking: it sends a round on its last card, and shows
// the secret while a button is held down.
import { draft } from "./memory.mjs";

// A press that lasts this long is a hold, and no longer a tap.
const HOLD = 250;

let holdTimer = 0;
let wasHeld = false;
/** @type {string[]} The next round's cards that were tapped while the last was on its way. */
let early = [];
/** @type {Element | null} */
let shownDeck = null;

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
  keepTicks(deck);
  // The button stays in view if the round does not get through.
  send.hidden = room(deck) > 0;
  if (!send.hidden) setTimeout(() => send.click());
});

/** @param {HTMLFormElement} deck */
function keepTicks(deck) {
  const ticked = new FormData(deck).getAll("card");
  if (!deck.dataset.round) draft("ticks", [deck.id, ...ticked].join(" "));
}

/** A round that was half entered survives a reload, and the fixing of an earlier one. */
function tickAgain() {
  const deck = document.querySelector("form[data-size]");
  if (deck === shownDeck) return;
  shownDeck = deck;
  if (!(deck instanceof HTMLFormElement) || deck.dataset.round) return;
  const [id, ...kept] = draft("ticks").split(" ");
  const cards = new Set([...(id === deck.id ? kept : []), ...early]);
  keepTicks(deck);
  for (const card of cards) {
    /** @type {HTMLElement | null} */ (deck.querySelector(`[value="${card}"]`))?.click();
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

new MutationObserver(tickAgain).observe(/** @type {Node} */ (document.getElementById("page")), {
  childList: true,
  subtree: true,
});
tickAgain();
