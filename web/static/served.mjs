// The page against a server: taps go up by POST, and fresh pages come down a stream. Where the
// stream is held back or refused, the page asks for itself every two seconds.
import { byId, listen, lostTouch, refusal, show } from "./page.mjs";

// A sound stream starts with a page, and then beats every three seconds.
const FIRST_WORD = 2_500;
const SILENCE = 8_000;
const POLL = 2_000;
const POLLING_SPELL = 60_000;
const PAGE_PATIENCE = 10_000;
const TAP_PATIENCE = 25_000;
const TRIES = 3;

// The query may hold the pass from a QR code.
const address = location.pathname + location.search;

/** @type {EventSource | null} */
let stream = null;
let timer = 0;
let isLive = byId("page").hasAttribute("data-live");
// When to try a stream again, or 0 while there is one.
let pollUntil = 0;
// Counts the attempts to connect, so that a late answer to an old one is dropped.
let attempt = 0;
let pagesStreamed = 0;

/** @param {boolean} isOffline */
function banner(isOffline) {
  byId("offline").hidden = !isOffline;
  if (isOffline) lostTouch();
}

/**
 * The server's answer, or null if none came in time.
 * @param {number} patience
 * @param {RequestInit} options
 */
async function fetched(patience, options) {
  const limit = new AbortController();
  const clock = setTimeout(() => limit.abort(), patience);
  const headers = { Accept: "application/json" };
  return fetch(address, { ...options, headers, signal: limit.signal })
    .then((response) => response.json())
    .catch(() => null)
    .finally(() => clearTimeout(clock));
}

function stop() {
  attempt += 1;
  clearTimeout(timer);
  stream?.close();
}

/** @param {import("./page.mjs").Page} page */
function arrive(page) {
  banner(false);
  isLive = page.live;
  show(page);
}

/** @param {number} spell */
function poll(spell) {
  pollUntil = Date.now() + spell;
  ask();
}

/** @param {number} patience */
function expectWord(patience) {
  clearTimeout(timer);
  timer = setTimeout(() => poll(POLLING_SPELL), patience);
}

function watch() {
  stop();
  pollUntil = 0;
  if (!isLive || document.hidden) return;
  stream = new EventSource(`/live${address}`);
  stream.onmessage = ({ data }) => {
    expectWord(SILENCE);
    pagesStreamed += 1;
    arrive(JSON.parse(data));
    if (!isLive) stop();
  };
  stream.addEventListener("beat", () => expectWord(SILENCE));
  stream.addEventListener("poll", () => poll(Number.POSITIVE_INFINITY));
  // A browser gives a stream up for good after one refusal, so the trying is done here.
  stream.onerror = () => poll(POLL);
  expectWord(FIRST_WORD);
}

/** Fetches the page once. Only this can tell that the server is away, so only this says so. */
async function ask() {
  stop();
  if (!isLive || document.hidden) return;
  const own = attempt;
  const page = await fetched(PAGE_PATIENCE, {});
  if (own !== attempt) return;
  const isBack = page?.html && ![429, 503].includes(page.status);
  if (isBack) arrive(page);
  else banner(true);
  if (isBack && Date.now() >= pollUntil) watch();
  else timer = setTimeout(ask, POLL);
}

/** @type {import("./page.mjs").Send} */
async function send(fields) {
  // Each try has the same id, so the server acts once however many of them arrive.
  for (let tries = 0; tries < TRIES; tries += 1) {
    const before = pagesStreamed;
    const reply = await fetched(TAP_PATIENCE, { method: "POST", body: fields });
    if (reply) {
      // What the stream has brought meanwhile may be newer, and if not, more is on its way.
      if (reply.fresh && pagesStreamed === before) arrive(reply.fresh);
      if (reply.fresh && pollUntil) {
        // A poll that set out before the tap would bring the old page back.
        stop();
        timer = setTimeout(ask, POLL / 4);
      }
      return reply;
    }
    await new Promise((done) => setTimeout(done, POLL / 4));
  }
  return refusal("The host's computer could not be reached. Check the Wi-Fi, and try again.");
}

function wake() {
  if (document.hidden) lostTouch();
  if (pollUntil) poll(0);
  else watch();
}

listen(send, (link) => location.assign(link));
// A phone drops a hidden page's stream without a word.
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => poll(POLL));
addEventListener("pageshow", wake);
addEventListener("pagehide", stop);
