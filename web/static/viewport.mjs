// Keeps a sheet's field and its reading in the part of the screen that a keyboard leaves.
// Android shrinks the page for a keyboard, while iOS covers it and tells only visualViewport.

const ROOMY = 440;
const SMALLEST_KEYBOARD = 120;
const MARGIN = 8;

const root = document.documentElement;
const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));

/** Scrolls as far as the end of the first reading, but never past the top of the field. */
function showField() {
  const field = document.activeElement;
  const isTyping = field?.matches("textarea, input:not([type])") && sheet.contains(field);
  if (!field || !isTyping || !root.classList.contains("cramped")) return;
  const reading = sheet.querySelector(".understood .offer") ?? sheet.querySelector(".understood");
  const last = reading ?? field.closest("form") ?? field;
  const frame = sheet.getBoundingClientRect();
  const above = field.getBoundingClientRect().top - frame.top - MARGIN;
  const below = last.getBoundingClientRect().bottom - frame.bottom + MARGIN;
  sheet.scrollTop += Math.min(above, Math.max(below, 0));
}

function fit() {
  const { height = innerHeight, offsetTop = 0, scale = 1 } = window.visualViewport ?? {};
  // A pinch shrinks the viewport too, and a sheet that followed it could not be magnified.
  if (scale > 1.01) return;
  // There, 100vh would reach under the address bar.
  if (!CSS.supports("height", "100dvh")) root.style.setProperty("--screen", `${innerHeight}px`);
  root.style.setProperty("--visible-top", `${offsetTop}px`);
  root.style.setProperty("--visible-height", `${height}px`);
  // This goes by size and not by focus, or a button would move as it was tapped.
  const isCovered = root.clientHeight - height > SMALLEST_KEYBOARD;
  root.classList.toggle("cramped", isCovered || height < ROOMY);
  showField();
}

addEventListener("resize", fit);
for (const name of ["resize", "scroll"]) window.visualViewport?.addEventListener(name, fit);
for (const name of ["focusin", "input"]) sheet.addEventListener(name, showField);
new MutationObserver(showField).observe(sheet, {
  childList: true,
  characterData: true,
  subtree: true,
});
fit();
