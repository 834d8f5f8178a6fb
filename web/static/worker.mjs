// Runs the library and the pages in Python, off the main thread, and keeps their files.
import { Obstacle, startPython } from "./python.mjs";
import { Folder } from "./storage.mjs";

const RETRY = 2_000;
// Two sites on one host each get a database of their own.
const HOME = `/saved${new URL("../..", import.meta.url).pathname.replaceAll("/", "-")}`;
const folder = new Folder(HOME);
let queue = Promise.resolve();
let retry = 0;

/** @param {string} stage */
const report = (stage) => postMessage({ stage });

async function start() {
  const python = await startPython(report);
  python.FS.mkdir(HOME);
  const files = await folder.load();
  for (const [path, contents] of files ?? []) python.FS.writeFile(path, contents);
  if (!files) postMessage({ trouble: "unread" });

  report("Starting up");
  // As in the command: most objects are kept for good, so collecting often only wastes time.
  python.runPython("import gc; gc.set_threshold(200_000)");
  python.runPython("import sys; sys.path.insert(0, '/packages'); import numpy");
  report("Nearly there");
  const answer = python.pyimport("rulelang.web.site.runtime").start(HOME);
  report("");
  return { answer, python };
}

/** It follows the first page, which does not need it, and is done before anyone has typed. */
async function readGrammar() {
  (await started).python.runPython("import rulelang; rulelang.parse('low card wins')");
}

async function save() {
  const { FS } = (await started).python;
  /** @type {string[]} */
  const names = FS.readdir(HOME);
  const paths = names.filter((name) => !name.startsWith(".")).map((name) => `${HOME}/${name}`);
  const trouble = await folder.save(new Map(paths.map((path) => [path, FS.readFile(path)])));
  postMessage({ trouble });
  clearTimeout(retry);
  // The move may be the last, so it cannot wait to be saved with the next.
  if (trouble === "failed") retry = setTimeout(() => inTurn(save), RETRY);
}

/**
 * @param {() => Promise<void>} work
 * @param {number} [id] The request that is waiting for it.
 */
function inTurn(work, id) {
  queue = queue.then(work).catch((error) => postMessage({ id, failure: String(error) }));
}

const started = start();
started.catch((error) => {
  const general = "The game could not start. Check the connection, and reload.";
  postMessage({ failure: String(error), why: error instanceof Obstacle ? error.message : general });
});

addEventListener("message", ({ data: { id, job, path, body } }) =>
  inTurn(async () => {
    const result = JSON.parse((await started).answer(job, path, body));
    // Saved before it is shown, as everywhere else.
    if (job !== "show") await save();
    postMessage({ id, result });
    if (id === 1) inTurn(readGrammar);
  }, id),
);
