// What the site shows of a link until Python has answered: a puzzle that the build laid out, or
// else a line that says what is on its way.
import { byId } from "./page.mjs";

/** @typedef {{html: string, sheet?: string}} Screen */

const DAY = 86_400_000;
/** @type {{first: string, days: number, each: number}} */
const calendar = JSON.parse(byId("links").dataset.calendar ?? "");
const front = byId("page").innerHTML;

/**
 * @param {string} file
 * @param {string} name
 * @param {(html: string) => string} fill
 * @returns {Promise<Screen | null>}
 */
async function unpacked(file, name, fill = String) {
  const response = await fetch(new URL(`../first/${file}.json`, import.meta.url));
  /** @type {{pieces: string[], screens: Record<string, number[][]>}} */
  const { pieces, screens } = await response.json();
  const [html, sheet] = (screens[name] ?? []).map((own) =>
    fill(own.map((n) => pieces[n]).join("")),
  );
  return html ? { html, sheet } : null;
}

/** @param {string} [named] With no date, it is today's. */
function ofDay(named) {
  const now = new Date();
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  const day = new Date(named ?? today);
  const number = (Number(day) - Date.parse(calendar.first)) / DAY;
  // Python says what is wrong with any other date.
  if (!(number >= 0 && Number(day) <= today)) return null;
  const text = day.toISOString().slice(0, 10);
  if (named && named !== text) return null;
  const [weekday, date, month, year] = day.toUTCString().split(/,? /);
  const title = `${weekday} ${Number(date)} ${month} ${year}`;
  const at = number % calendar.days;
  return unpacked(`days-${Math.floor(at / calendar.each)}`, String(at), (html) =>
    html.replaceAll("{day}", text).replaceAll("{title}", title),
  );
}

/**
 * @param {string} path
 * @returns {Promise<Screen | null>} It is null if the build has none, or it cannot be fetched.
 */
export async function laidOut(path) {
  if (path === "/") return { html: front };
  const own = path.replace(/\/$/, "");
  const day = own.match(/^\/puzzle(?:\/(\d{4}-\d\d-\d\d))?$/);
  const screen = day ? ofDay(day[1]) : own.startsWith("/ladder") ? unpacked("ladder", own) : null;
  return (await screen?.catch(() => null)) ?? null;
}

/** @param {string} path */
export function onItsWay(path) {
  const all = [...byId("links").querySelectorAll("template")];
  return all.find(({ dataset }) => path.startsWith(dataset.path ?? ""))?.innerHTML ?? "";
}
