// Puzzles as this browser keeps them, for good. Each has an entry to itself, so that no tab writes
// over another's results and damage spoils only one. web/pages/puzzles/kept.py reads the entries.

const FORMAT = "rulelang puzzles 1 ";
// An entry is shorter than this, and in ASCII. A damaged one must still fit in a request.
const LONGEST = 8_000;
const MOST_RUNGS = 200;

/** @type {Map<string, string>} What the browser refused to keep, which lasts as long as the page. */
const refused = new Map();

/** @param {string} name */
function entry(name) {
  try {
    const text = refused.get(name) ?? localStorage.getItem(FORMAT + name) ?? "";
    return text.slice(0, LONGEST).replace(/[^\n -~]/g, "?");
  } catch {
    return "";
  }
}

function names() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(FORMAT));
    return [...own.map((key) => key.slice(FORMAT.length)), ...refused.keys()];
  } catch {
    return [...refused.keys()];
  }
}

/** An entry's first letter is its result. A year of days comes to 500 letters, a month at a time. */
function results() {
  /** @type {Map<string, string[]>} */
  const months = new Map();
  const rungs = new Set();
  for (const name of names()) {
    const mark = entry(name).match(/^[\w-]/)?.[0] ?? ".";
    const [, month, day] = name.match(/^day (\d{4}-\d\d)-([0-2]\d|3[01])$/) ?? [];
    const [, rung] = name.match(/^rung (\w{1,16})$/) ?? [];
    if (rung && rungs.size < MOST_RUNGS) rungs.add(rung + mark);
    if (!month) continue;
    const marks = months.get(month) ?? Array(31).fill(".");
    marks[Number(day) - 1] = mark;
    months.set(month, marks);
  }
  const days = [...months].map(([month, marks]) => month + marks.join(""));
  return { days: days.join(" "), rungs: [...rungs].join(" ") };
}

/** The date where the player is, which may not be the server's. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/**
 * Adds what is kept to a tap. It is read afresh each time, since another tab may have played.
 * @param {URLSearchParams} fields
 * @param {HTMLElement} part Its `stored` names the entry that it shows.
 */
export function addProgress(fields, { dataset: { stored = "", opened = "" } }) {
  const more = { stored, opened, kept: entry(stored), today: today(), ...results() };
  for (const [name, value] of Object.entries(more)) fields.set(name, value);
}

/**
 * Keeps a tap's outcome, unless another tab has changed the entry while the tap was on its way.
 * @param {URLSearchParams} sent
 * @param {string} text
 */
export function keepProgress(sent, text) {
  const name = sent.get("stored") ?? "";
  if (entry(name) !== sent.get("kept")) return false;
  try {
    localStorage.setItem(FORMAT + name, text);
    refused.delete(name);
  } catch {
    refused.set(name, text);
  }
  document.body.classList.toggle("forgetful", refused.size > 0);
  return true;
}

/** @param {() => void} stale It is called when another tab has played, or the day may be new. */
export function onStaleProgress(stale) {
  let day = today();
  addEventListener("storage", ({ key }) => {
    if (!document.hidden && (key ?? FORMAT).startsWith(FORMAT)) stale();
  });
  document.addEventListener("visibilitychange", () => document.hidden || stale());
  setInterval(() => {
    if (day !== today()) stale();
    day = today();
  }, 30_000);
}
