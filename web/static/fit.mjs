// Shrinks what can be neither scrolled nor cut off.

/**
 * Lowers a custom property from 1 until all is well.
 * @param {HTMLElement} holder
 * @param {string} name
 * @param {() => boolean} fits
 */
export function shrink(holder, name, fits) {
  for (let size = 1; size > 0.3; size *= 0.95) {
    holder.style.setProperty(name, String(size));
    if (fits()) break;
  }
}

// Offsets, unlike scrollHeight, leave out the cards that are still landing.
const foot = (/** @type {HTMLElement} */ part) => part.offsetTop + part.offsetHeight;

/** The headline keeps its height so that nothing moves, and nobody can scroll a television. */
export function fitPage() {
  const root = document.documentElement;
  const now = document.getElementById("now");
  if (now) shrink(root, "--headline", () => now.scrollHeight <= now.clientHeight);
  const board = document.querySelector(".screen .board");
  const last = board?.lastElementChild;
  if (board instanceof HTMLElement && last instanceof HTMLElement) {
    shrink(root, "--fit", () => foot(last) + 8 <= foot(board));
  }
}

addEventListener("resize", fitPage);
fitPage();
