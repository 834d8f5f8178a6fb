// Runs the library and the pages in Python, off the main thread, and keeps their files.

/** @param {string} path */
const beside = (path) => new URL(`../${path}`, import.meta.url).href;

/** @param {string} stage */
const report = (stage) => postMessage({ stage });

async function start() {
  report("Fetching Python");
  const packages = fetch(beside("python.zip")).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(beside("pyodide/pyodide.mjs"));
  const python = await loadPyodide({ indexURL: beside("pyodide/") });
  report("Unpacking the rules");
  python.unpackArchive(await packages, "zip", { extractDir: "/packages" });

  // Two sites on one host each get a database of their own.
  const folder = `/saved${new URL("../..", import.meta.url).pathname.replaceAll("/", "-")}`;
  python.FS.mkdir(folder);
  python.FS.mount(python.FS.filesystems.IDBFS, {}, folder);
  /** @type {(isLoading: boolean) => Promise<boolean>} */
  const sync = (isLoading) =>
    new Promise((done) => {
      try {
        python.FS.syncfs(isLoading, (/** @type {unknown} */ error) => done(!error));
      } catch {
        done(false);
      }
    });
  await sync(true);

  report("Starting up");
  python.runPython("import sys; sys.path.insert(0, '/packages'); import numpy");
  report("Reading the grammar");
  const answer = python.pyimport("rulelang.web.site.runtime").start(folder);
  python.runPython("import rulelang; rulelang.parse('lowest wins')");
  report("");
  return { answer, sync };
}

const started = start();
started.catch((error) => postMessage({ failure: String(error) }));
let queue = Promise.resolve();

addEventListener("message", ({ data: { id, job, path, body } }) => {
  queue = queue
    .then(async () => {
      const { answer, sync } = await started;
      const result = JSON.parse(answer(job, path, body));
      // Saved before it is shown, as everywhere else.
      const isSaved = job === "show" || (await sync(false));
      postMessage({ id, result, isSaved });
    })
    .catch((error) => postMessage({ id, failure: String(error) }));
});
