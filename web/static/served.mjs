// The page against a server: taps go up by POST, and fresh pages come down a stream.
import { byId, listen, refusal, show } from "./page.mjs";

const SILENCE = 25_000;
const RETRY = 2_000;
const TRIES = 3;

/** @type {EventSource | null} */
let stream = null;
let timer = 0;
let isLive = byId("page").hasAttribute("data-live");
let mustPoll = false;
// Counts the attempts to connect, so that a late answer to an old one is dropped.
let attempt = 0;

/** @param {boolean} isOffline */
function banner(isOffline) {
  byId("offline").hidden = !isOffline;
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

function watch() {
  stop();
  if (!isLive || document.hidden) return;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(lost, SILENCE);
  };
  stream = new EventSource(`/live${location.pathname}`);
  stream.onmessage = ({ data }) => {
    heard();
    arrive(JSON.parse(data));
    if (!isLive) stop();
  };
  stream.addEventListener("beat", heard);
  stream.addEventListener("poll", () => {
    mustPoll = true;
    ask();
  });
  // A browser gives a stream up for good after one refusal, so the trying is done here.
  stream.onerror = lost;
  heard();
}

function lost() {
  stop();
  banner(true);
  timer = setTimeout(ask, RETRY / 4);
}

/** Fetches the page once, which also tells a closed table from a server that is away. */
async function ask() {
  stop();
  if (!isLive || document.hidden) return;
  const own = attempt;
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(SILENCE) };
  const page = await fetch(location.pathname, options)
    .then((response) => response.json())
    .catch(() => null);
  if (own !== attempt) return;
  const isBack = page && ![429, 503].includes(page.status);
  if (isBack) arrive(page);
  else banner(true);
  timer = setTimeout(isBack && !mustPoll ? watch : ask, RETRY);
}

/** @type {import("./page.mjs").Send} */
async function send(fields) {
  // Each try has the same id, so the server acts once however many of them arrive.
  for (let tries = 0; tries < TRIES; tries += 1) {
    try {
      const signal = AbortSignal.timeout(SILENCE);
      const reply = await (
        await fetch(location.pathname, { method: "POST", body: fields, signal })
      ).json();
      if (mustPoll) ask();
      return reply;
    } catch {
      await new Promise((done) => setTimeout(done, RETRY / 4));
    }
  }
  return refusal("The table could not be reached. Check the Wi-Fi, and try again.");
}

function wake() {
  mustPoll = false;
  watch();
}

listen(send, (link) => location.assign(link));
// A phone drops a hidden page's stream without a word.
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => isLive && lost());
addEventListener("pageshow", wake);
addEventListener("pagehide", stop);
