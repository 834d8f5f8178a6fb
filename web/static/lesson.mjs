// Steps through a lesson that the page already holds whole, so no tap waits and no update resets it.
// A button's data-reach adds facts such as "step:2". A part shows while all of its data-when holds.
import { draft, setting } from "./memory.mjs";

const FOLDED = "folded";
const FIRST_STEP = "step:1";
const PROGRESS = "lesson";
// Set once this device has done the lesson, or skipped it.
const KNOWN = "knows the game";
// The second half of a double tap would land on the next step.
const REST = 500;

/** @type {string[]} */
let facts = draft(PROGRESS).split(" ").filter(Boolean);
let lastTap = Number.NEGATIVE_INFINITY;

/** @param {string} fact */
const nameOf = (fact) => fact.split(":")[0];

/** @param {string[]} reached */
function reach(reached) {
  const isAfresh = reached.includes(FOLDED) || reached.includes(FIRST_STEP);
  const replaced = [FOLDED, ...reached.map(nameOf)];
  facts = [...(isAfresh ? [] : facts.filter((f) => !replaced.includes(nameOf(f)))), ...reached];
  draft(PROGRESS, facts.join(" "));
  if (reached.includes(FOLDED) || reached.includes("solved")) setting(KNOWN, "yes");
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
    const isOffered = this.hasAttribute("data-offered") && !setting(KNOWN);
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
