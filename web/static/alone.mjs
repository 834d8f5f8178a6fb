// The page with no server: taps go to Python in a worker, and the path is the part after the #.
import { laidOut, onItsWay } from "./early.mjs";
import { byId, closeSheet, listen, refusal, show } from "./page.mjs";
import { addProgress } from "./progress.mjs";

/**
 * @typedef {{reply: import("./page.mjs").Reply, page: import("./page.mjs").Page | null,
 *   pause: number | null}} Result
 */

const RETRY = 2;
// Once Python is running, most pages come too soon for anything else to be worth showing.
const PATIENCE = 300;
const SETTLING = 1_000;
/** @type {Record<import("./storage.mjs").Trouble, string>} */
const UNSAVED = {
  "": "",
  unread:
    "This browser could not read its saved games. They are untouched, but what you play now " +
    "will not be saved. Reload to try again.",
  overtaken: "Another tab has saved since, so this one is not saving. Reload to carry on here.",
  failed:
    "This browser is not saving, perhaps for lack of room. A reload would lose the latest moves.",
};

const worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" });
const root = new URL("../..", import.meta.url);
/** @type {Map<number, (result: Result | null) => void>} */
const waiting = new Map();
let asked = 0;
let botTimer = 0;
let botDue = Infinity;
let stopped = "";
let hasAskedToPersist = false;
let isAwake = false;
let arrivals = 0;
/** @type {import("./early.mjs").Screen | null} */
let early = null;
/** @type {(isSent: boolean) => void} Lets go of the one tap that waits for Python. */
let release = () => {};
let wake = () => {};
/** @type {Promise<void>} It also comes if Python cannot start. */
const awake = new Promise((done) => {
  wake = done;
});
const marks = document.documentElement.classList;

function path() {
  try {
    return decodeURI(location.hash.slice(1)) || "/";
  } catch {
    return location.hash.slice(1);
  }
}

/** @param {string} why */
function stop(why) {
  stopped = why;
  worker.terminate();
  wake();
  document.getElementById("coming")?.querySelector("section")?.remove();
  for (const done of waiting.values()) done(null);
  byId("starting").hidden = true;
  byId("offline").textContent = why;
  byId("offline").hidden = false;
}

/** @param {string} stage */
function progress(stage) {
  /** @type {HTMLProgressElement} */ (byId("progress")).value += 1;
  byId("stage").textContent = stage;
  byId("starting").hidden = !stage;
  if (stage) return;
  wake();
  // Only then, so that keeping the files neither fetches them again nor slows the first page.
  if (navigator.serviceWorker) setTimeout(keepFiles, SETTLING);
}

function keepFiles() {
  navigator.serviceWorker.register(new URL("keeper.js", root)).catch(() => null);
  navigator.serviceWorker.ready.then(() => {
    byId("kept").textContent = "This page now works offline.";
  });
}

/** @param {import("./storage.mjs").Trouble} trouble */
function tellOfSaving(trouble) {
  const warning = byId("unsaved");
  if (warning.textContent !== UNSAVED[trouble]) {
    warning.textContent = UNSAVED[trouble];
    warning.hidden = !trouble;
    warning.scrollIntoView({ block: "nearest" });
  }
  if (trouble || hasAskedToPersist) return;
  // Only once there is something to keep, since a browser may put the question to the player.
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => null);
}

worker.onerror = () =>
  stop("The game could not start in this browser. Reload, and if that fails, update the browser.");
worker.addEventListener("message", ({ data: { id, stage, result, trouble, failure, why } }) => {
  if (failure) console.error(failure);
  if (why) stop(why);
  if (stage !== undefined) progress(stage);
  if (trouble !== undefined) tellOfSaving(trouble);
  waiting.get(id)?.(result ?? null);
  waiting.delete(id);
});

/**
 * @param {"show" | "tap" | "bots"} job
 * @param {string} [body]
 */
async function ask(job, body = "") {
  if (stopped) return null;
  const at = path();
  asked += 1;
  worker.postMessage({ id: asked, job, path: at, body });
  /** @type {Result | null} */
  const result = await new Promise((done) => waiting.set(asked, done));
  if (at !== path() || !(result || job === "bots")) return result;
  if (result?.page) show(result.page);
  // Nothing else would wake a bot whose move has failed.
  const pause = result ? result.pause : RETRY;
  // A tap can bring a bot's move forward, and never puts it off.
  const due = job === "tap" ? botDue : Infinity;
  botDue = pause === null ? Infinity : Math.min(due, Date.now() + pause * 1000);
  clearTimeout(botTimer);
  if (pause !== null) botTimer = setTimeout(() => ask("bots"), botDue - Date.now());
  return result;
}

/** @param {string} html */
function showEarly(html) {
  show({ title: "Impossible Poker", html, live: false, status: 200 });
  byId("ready").hidden = path() !== "/";
  byId("starting").classList.toggle("thin", Boolean(early?.sheet));
  marks.remove("linked");
  scrollTo(0, 0);
}

/** @param {() => boolean} isWanted */
async function standIn(isWanted) {
  const at = path();
  const coming = () => isWanted() && !early && showEarly(stopped ? "" : onItsWay(at));
  const timer = setTimeout(coming, PATIENCE);
  const found = await laidOut(at);
  clearTimeout(timer);
  if (!isWanted()) return;
  early = found;
  // Until Python has read how far they have climbed, the ladder must not send them to its foot.
  const kept = new URLSearchParams();
  addProgress(kept, byId("page"));
  marks.toggle("climbed", Boolean(kept.get("rungs")));
  if (found) showEarly(found.html);
  else coming();
}

async function arrive() {
  closeSheet();
  clearTimeout(botTimer);
  release(false);
  early = null;
  arrivals += 1;
  const own = arrivals;
  let isAnswered = false;
  const isWanted = () => own === arrivals && !isAnswered;
  // The front page is there already when the site is opened at it.
  if (isAwake) setTimeout(() => isWanted() && standIn(isWanted), PATIENCE);
  else if (own > 1 || path() !== "/") standIn(isWanted);
  await awake;
  if (own !== arrivals) return;
  const asking = ask("show");
  // A tap that has waited goes after its page.
  release(true);
  isAnswered = Boolean(await asking);
  if (own !== arrivals || !isAnswered) return;
  byId("ready").hidden = path() !== "/";
  marks.remove("linked");
  if (own > 1 && !early) scrollTo(0, 0);
}

/** @type {import("./page.mjs").Send} */
async function send(fields) {
  const nothing = { ...refusal(""), refused: false };
  if (!isAwake) {
    // Python's own page will ask again.
    if (fields.get("do") === "recall") return nothing;
    if (early?.sheet && fields.get("do") === "guessing" && !fields.has("text")) {
      return { ...nothing, sheet: early.sheet };
    }
    release(false);
    const isSent = await new Promise((done) => {
      release = done;
    });
    if (!isSent) return nothing;
  }
  return (await ask("tap", String(fields)))?.reply ?? refusal(stopped || "Something went wrong.");
}

function redraw() {
  for (const group of document.querySelectorAll(".drawn")) {
    const secrets = [...group.querySelectorAll("div")];
    const chosen = Math.floor(Math.random() * secrets.length);
    for (const [at, secret] of secrets.entries()) secret.hidden = at !== chosen;
  }
}

marks.add("waking");
awake.then(() => {
  isAwake = true;
  marks.remove("waking");
});
listen(send, (link) => location.assign(link));
addEventListener("hashchange", arrive);
byId("redraw").addEventListener("click", redraw);
redraw();
arrive();
// Each tab has its own copy of the saved games, so only the newest may go on.
navigator.locks
  ?.request(root.pathname, { steal: true }, () => new Promise(() => {}))
  .catch(() => stop("This is open in another tab. Reload to carry on here."));
