// Stands in for Pyodide, so that the site's own scripts can be tested in a moment.
// Its game is a count: a tap adds one, and at 10 a bot fails once and then adds another.

export async function loadPyodide({ indexURL }) {
  // As Pyodide does, it waits for ever if this fails.
  const wasm = WebAssembly.instantiateStreaming(fetch(`${indexURL}pyodide.asm.wasm`), {});
  await new Promise((done) => wasm.then(done, console.warn));
  const files = new Map();
  let hasFailed = false;
  const start = (home) => (job) => {
    if (job === "bots" && !hasFailed) {
      hasFailed = true;
      throw new Error("The bot's move failed");
    }
    const count = (files.get(`${home}/games`)?.[0] ?? 0) + (job === "show" ? 0 : 1);
    if (job !== "show") files.set(`${home}/games`, Uint8Array.of(count));
    const html = `<div><p>Count ${count}.</p><button data-do="add">Add</button></div>`;
    const reply = { message: "", sheet: null, page: null };
    return JSON.stringify({ reply, page: { title: "", html }, pause: count === 10 ? 0 : null });
  };
  const FS = {
    mkdir() {},
    readdir: () => [".", "..", ...[...files.keys()].map((path) => path.split("/").pop())],
    readFile: (path) => files.get(path).slice(),
    writeFile: (path, contents) => files.set(path, contents),
  };
  return { FS, runPython() {}, pyimport: () => ({ start }) };
}
