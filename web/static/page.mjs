// Shows pages and sheets, and sends taps. It knows nothing of either game, or of how taps travel.
import { markSheet, onBack } from "./back.mjs";
import { cue } from "./cues.mjs";
import { fitPage } from "./fit.mjs";
import { draft, keep, restore } from "./memory.mjs";
import { playMoments } from "./moments.mjs";
import { morph } from "./morph.mjs";
import { addProgress, keepProgress, onStaleProgress } from "./progress.mjs";
import "./puzzle.mjs";
import "./viewport.mjs";

/**
 * @typedef {{title: string, html: string, live: boolean, status: number}} Page
 * @typedef {{message: string, refused: boolean, sheet: string | null, page: string | null,
 *   go: string | null, done: string | null, keep: string | null}} Reply
 * @typedef {(fields: URLSearchParams) => Promise<Reply>} Send
 */

const NEWS = "#reveal, .request, .ruling, #declined, .latest";
const TYPING_PAUSE = 450;
// A second tap this soon is a slip, and may land on something that has only just appeared.
const REST = 300;
// What cannot be taken back waits longer, until there has been time to see what has changed.
const WARY = 900;
// How far, in pixels, a finger drifts between the two halves of a double tap.
const DRIFT = 30;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(message: string) => Reply} */
export const refusal = (message) => ({
  message,
  refused: true,
  sheet: null,
  page: null,
  go: null,
  done: null,
  keep: null,
});
const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const page = byId("page");

/** @type {Page | null} */
let heldBack = null;
let isPressed = false;
let isResultDue = false;
let wasAway = false;
/** @type {Set<string>} */
const seen = new Set();
let messageTimer = 0;
// Counts the requests, so that a late reply cannot replace a newer sheet or reopen a closed one.
let latest = 0;
let pagesShown = 0;
let waryTimer = 0;
let lastTap = { x: Number.NaN, y: Number.NaN, label: "" };
/** @type {(control: HTMLElement) => void} */
let fetchSheet = () => {};
/** @type {(form: HTMLFormElement) => void} */
let recall = () => {};
let catchUp = () => {};
/** @type {{timer: number, send: () => void} | null} */
let typing = null;

/** A sheet belongs to one game and, on a shared phone, to whoever was holding it. */
function layoutOf() {
  const holder = page.querySelector("[data-holding]")?.getAttribute("data-holding");
  return `${page.firstElementChild?.id} ${page.querySelector("#reveal")?.id} ${holder}`;
}

const moment = () =>
  /** @type {HTMLElement | null} */ (page.querySelector("[data-at]"))?.dataset.at ?? "";

/** A page that shows what the browser keeps of puzzles. */
const stored = () => /** @type {HTMLElement | null} */ (page.querySelector("[data-stored]"));

/** What must be said even to someone whose sheet covers the page. */
const urgent = () => page.querySelector("#urgent")?.textContent ?? "";

/** Whether the open sheet was made for a moment of the game that has passed. */
function isOutdated() {
  const until = /** @type {HTMLElement | null} */ (sheet.querySelector("[data-until]"));
  return until !== null && !moment().startsWith(until.dataset.until ?? "");
}

/** Opens a sheet that the page asks for, such as a person's answer, once and when there is room. */
function bringNews() {
  const news = /** @type {HTMLElement | null} */ (page.querySelector("[data-once]"));
  const name = `seen ${news?.dataset.once}`;
  const isBusy = sheet.open && !sheet.querySelector("#answer");
  if (!news || isBusy || seen.has(name) || draft(name)) return;
  seen.add(name);
  draft(name, "yes");
  fetchSheet(news);
}

/** A form with a memory is kept once it has been answered, and a blank one is filled in again. */
function remember() {
  if (stored()?.hasAttribute("data-blank")) catchUp();
  const form = page.querySelector("form[data-memory]");
  if (!(form instanceof HTMLFormElement)) return;
  if (!form.hasAttribute("data-blank")) {
    // A recall that is still on its way would bring back what this answer has replaced.
    latest += 1;
    keep(form);
  } else if (restore(form)) recall(form);
}

/** What the next page brings happened while this one was out of touch, so it gets no moment. */
export function lostTouch() {
  wasAway = true;
}

/** @param {Page} fresh */
export function show(fresh) {
  heldBack = isPressed ? fresh : null;
  pagesShown += 1;
  if (isPressed) return;
  const layout = layoutOf();
  const newest = page.querySelector(NEWS)?.id;
  const game = page.firstElementChild?.id;
  const known = urgent();
  document.title = fresh.title;
  morph(page, fresh.html);
  fitPage();
  const isNews = !wasAway && page.firstElementChild?.id === game;
  wasAway = false;
  playMoments(isNews);
  cue(isNews);
  // The sheet's words are kept as a draft.
  if (layoutOf() !== layout || isOutdated()) closeSheet();
  if (sheet.open && urgent() && urgent() !== known) tell(urgent());
  bringNews();
  remember();
  if (isResultDue) document.getElementById("result")?.scrollIntoView({ block: "nearest" });
  isResultDue = false;
  const landed = page.querySelector(NEWS);
  if (landed && landed.id !== newest) landed.scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export function tell(text) {
  for (const id of ["message", "sheet-message"]) byId(id).textContent = "";
  byId(sheet.open ? "sheet-message" : "message").textContent = text;
  clearTimeout(messageTimer);
  if (text) messageTimer = setTimeout(() => tell(""), 3000 + 50 * text.length);
}

export function closeSheet() {
  typing?.send();
  latest += 1;
  sheet.close();
  byId("sheet-body").replaceChildren();
  setTimeout(bringNews);
}

/** @param {string} html */
function openSheet(html) {
  const body = byId("sheet-body");
  const before = body.querySelector("textarea");
  morph(body, html);
  if (!sheet.open) {
    sheet.showModal();
    markSheet();
  }
  if (!body.contains(document.activeElement)) {
    // The title takes the focus, so that a keyboard does not cover a sheet before it is read.
    const first = /** @type {HTMLElement} */ (
      body.querySelector("[autofocus]") ?? byId("sheet-title")
    );
    if (first.id === "sheet-title") first.tabIndex = -1;
    first.focus();
    sheet.scrollTop = 0;
  }
  const field = body.querySelector("textarea");
  const name = field?.dataset.draft;
  sheet.classList.toggle("writing", body.querySelector("textarea, input[name=name]") !== null);
  if (!field || !name) return;
  if (field !== before && !field.value && draft(name)) {
    field.value = draft(name);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  draft(name, field.value);
}

/**
 * The fields of the form around a control, and the data of the control and of all around it.
 * @param {HTMLElement} control
 */
function fieldsOf(control) {
  const fields = new URLSearchParams();
  const form = (control instanceof HTMLButtonElement && control.form) || control.closest("form");
  for (const [name, value] of form ? new FormData(form) : []) fields.append(name, String(value));
  const around = /** @type {HTMLElement | null} */ (control.closest("[data-at]"));
  for (const [name, value] of Object.entries({ at: around?.dataset.at, ...control.dataset })) {
    if (value !== undefined) fields.set(name, value);
  }
  const part = stored();
  if (part) addProgress(fields, part);
  // With no server, only the browser knows the address that a link must start with.
  if (fields.get("do") === "send") fields.set("from", location.href.split("#")[0]);
  // Plain http has no randomUUID.
  fields.set("id", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  return fields;
}

/**
 * Whether a double tap has landed on something new, which its first half put under the finger.
 * @param {MouseEvent} event
 * @param {string} label
 */
const isSlip = ({ clientX, clientY }, label) =>
  document.body.classList.contains("wary") &&
  label !== lastTap.label &&
  Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < DRIFT;

function stayWary() {
  clearTimeout(waryTimer);
  document.body.classList.add("wary");
  waryTimer = setTimeout(() => document.body.classList.remove("wary"), WARY);
}

/**
 * @param {Send} send
 * @param {(link: string) => void} go
 */
export function listen(send, go) {
  let isSending = false;
  fetchSheet = (control) => deliver(fieldsOf(control), false);
  recall = async (form) => {
    const fields = fieldsOf(form);
    fields.set("do", "recall");
    form.setAttribute("aria-busy", "true");
    await deliver(fields, false);
    form.removeAttribute("aria-busy");
  };
  catchUp = async () => {
    const part = stored();
    if (!part) return;
    const fields = fieldsOf(part);
    fields.set("do", "recall");
    // With no server the answer can take seconds, and a solved puzzle must not look untouched.
    if (fields.get("kept") && part.hasAttribute("data-blank")) part.classList.add("returning");
    const before = pagesShown;
    const { page: html } = await send(fields);
    if (html && before === pagesShown)
      show({ title: document.title, html, live: false, status: 200 });
  };
  // A new day would take away the result that is being shared.
  onStaleProgress(() => document.getElementById("to-send") || catchUp());
  bringNews();
  remember();

  // Back can bring a page out of the browser's memory, with an old seat or secret still on it.
  addEventListener("pagehide", () => {
    if (!page.querySelector("[data-holding], [data-memory]")) return;
    closeSheet();
    page.replaceChildren();
    addEventListener("pageshow", () => location.reload(), { once: true });
  });

  /**
   * @param {URLSearchParams} fields
   * @param {boolean} isTap
   * @returns {Promise<void>}
   */
  async function deliver(fields, isTap) {
    latest += 1;
    const own = latest;
    const reply = await send(fields);
    if (reply.keep && !keepProgress(fields, reply.keep)) {
      // Another tab has played meanwhile, so the tap is made again on top of that.
      const part = stored();
      if (!part || part.dataset.stored !== fields.get("stored")) return;
      addProgress(fields, part);
      return deliver(fields, isTap);
    }
    if (reply.done) draft(reply.done, "");
    if (!isTap && own !== latest && !reply.refused) return;
    if (reply.page !== null) {
      isResultDue = isTap;
      show({ title: document.title, html: reply.page, live: false, status: 200 });
    }
    // A sheet's taps are for the table as it stood when the sheet was asked for.
    if (reply.sheet) byId("sheet-body").dataset.at = fields.get("at") ?? "";
    if (reply.sheet) openSheet(reply.sheet);
    else if (reply.sheet === "") closeSheet();
    if (isTap || reply.message) tell(reply.message);
    if (reply.go) go(reply.go);
  }

  /**
   * @param {HTMLElement} control
   * @param {HTMLElement} pressed
   */
  async function tap(control, pressed) {
    if (isSending || pressed.getAttribute("aria-disabled")) return;
    isSending = true;
    clearTimeout(typing?.timer);
    typing = null;
    pressed.setAttribute("aria-busy", "true");
    clearTimeout(waryTimer);
    document.body.classList.add("resting", "wary");
    const rested = new Promise((done) => setTimeout(done, REST));
    try {
      await deliver(fieldsOf(control), true);
    } finally {
      isSending = false;
      pressed.removeAttribute("aria-busy");
      stayWary();
      await rested;
      document.body.classList.remove("resting");
    }
  }

  document.body.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof Element)) return;
    const button = target.closest("button");
    // A click made by a key has no detail, and no place.
    if ((button || target.matches("[type=checkbox]")) && event.detail) {
      const label = button?.textContent ?? "";
      if (isSlip(event, label)) return event.preventDefault();
      lastTap = { x: event.clientX, y: event.clientY, label };
    }
    if (button?.hasAttribute("data-print")) print();
    else if (button?.hasAttribute("data-close")) {
      closeSheet();
      stayWary();
    } else if (button?.dataset.do) tap(button, button);
  });
  sheet.addEventListener("pointerdown", (event) => {
    const isOutside = event.target === sheet && event.clientY < sheet.getBoundingClientRect().top;
    if (isOutside && !isSlip(event, "")) closeSheet();
  });
  sheet.addEventListener("cancel", closeSheet);
  onBack(() => {
    const wasOpen = sheet.open;
    closeSheet();
    return wasOpen;
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    tap(form, event.submitter ?? form);
  });

  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.form?.hasAttribute("data-as-typed"))
      return;
    if (target.dataset.draft) draft(target.dataset.draft, target.value);
    // What is offered is for the words as they were, so it cannot be tapped until it is fresh.
    for (const offer of target.form.querySelectorAll(".offer, .part"))
      offer.setAttribute("disabled", "");
    const fields = fieldsOf(target.form);
    const sendNow = () => {
      clearTimeout(typing?.timer);
      typing = null;
      deliver(fields, false);
    };
    latest += 1;
    clearTimeout(typing?.timer);
    typing = { timer: setTimeout(sendNow, TYPING_PAUSE), send: sendNow };
  });

  document.addEventListener("keydown", (event) => {
    const isWording = event.target instanceof HTMLTextAreaElement && event.target.dataset.draft;
    if (!isWording || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    // This puts a phone's keyboard away, so that the reading can be seen.
    event.preventDefault();
    byId("sheet-title").tabIndex = -1;
    byId("sheet-title").focus();
    typing?.send();
  });

  // Nothing changes under a finger that is on its way to a tap.
  document.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  for (const name of ["pointerup", "pointercancel", "contextmenu", "visibilitychange"]) {
    document.addEventListener(name, () =>
      setTimeout(() => {
        isPressed = false;
        if (heldBack) show(heldBack);
      }, 60),
    );
  }
}
