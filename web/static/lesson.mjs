// Steps through a lesson that the page already holds whole, so no tap waits and no update resets it.
// A button's data-reach adds facts such as "step:2". A part shows while all of its data-when holds.
import { draft } from "./memory.mjs";

const FOLDED = "folded";
const FIRST_STEP = "step:1";
const PROGRESS = "lesson";
const KNOWN = "knows the game";
// The second half of a double tap would land on the next step.
const REST = 500;

/** @type {string[]} */
let facts = draft(PROGRESS).split(" ").filter(Boolean);
let lastTap = Number.NEGATIVE_INFINITY;

/** @param {string} fact */
const nameOf = (fact) => fact.split(":")[0];

/** Whether this device has done the lesson or skipped it. Storage may be refused. */
function isKnown(isNowKnown = false) {
  try {
    if (isNowKnown) localStorage.setItem(KNOWN, "yes");
    return localStorage.getItem(KNOWN) !== null;
  } catch {
    return false;
  }
}

/** @param {string[]} reached */
function reach(reached) {
  const isAfresh = reached.includes(FOLDED) || reached.includes(FIRST_STEP);
  const replaced = [FOLDED, ...reached.map(nameOf)];
  facts = [...(isAfresh ? [] : facts.filter((f) => !replaced.includes(nameOf(f)))), ...reached];
  draft(PROGRESS, facts.join(" "));
  isKnown(reached.includes(FOLDED) || reached.includes("solved"));
}

class GuidedLesson extends HTMLElement {
  connectedCallback() {
    this.onclick = (event) => this.tapped(event);
    this.draw();
  }

  /** @param {MouseEvent} event */
  tapped({ target, detail, timeStamp }) {
    const button = target instanceof Element ? target.closest("button") : null;
    // A click made by a key has no detail.
    if (!button?.dataset.reach || (detail && timeStamp - lastTap < REST)) return;
    lastTap = timeStamp;
    reach(button.dataset.reach.split(" "));
    for (const each of document.querySelectorAll("guided-lesson")) {
      if (each instanceof GuidedLesson) each.draw();
    }
    const next = this.querySelector(".lesson.reached .says.reached, :scope > button.reached");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    this.scrollIntoView({ block: "nearest" });
  }

  draw() {
    const isOffered = this.hasAttribute("data-offered") && !isKnown();
    const now = facts.length ? facts : [isOffered ? FIRST_STEP : FOLDED];
    const has = (/** @type {string} */ want) => now.some((f) => want === f || want === nameOf(f));
    const holds = (/** @type {string} */ want) =>
      want.startsWith("!") ? !has(want.slice(1)) : has(want);
    for (const part of this.querySelectorAll("[data-when]")) {
      const wanted = part.getAttribute("data-when")?.split(" ") ?? [];
      part.classList.toggle("reached", wanted.every(holds));
    }
    this.classList.toggle("solved", has("solved"));
  }
}

customElements.define("guided-lesson", GuidedLesson);
