// Fetches and starts Pyodide, and names the cause if it cannot.

/** A reason, in the player's words, why the game cannot start. */
export class Obstacle extends Error {}

const NEWLINE = 10;
const NEEDS = "Update it, or try another. Safari's Lockdown Mode also turns WebAssembly off.";

/** @param {string} path */
const beside = (path) => new URL(`../${path}`, import.meta.url).href;

/** @param {Response} response */
function found(response) {
  if (response.ok) return response;
  const name = response.url.split("/").pop();
  throw new Obstacle(`The site's host did not send ${name} (error ${response.status}).`);
}

/** @param {Response} response */
const typeOf = (response) => response.headers.get("Content-Type") ?? "no type";

/** @param {Response} first */
async function asWasm(first) {
  if (typeOf(found(first)) === "application/wasm") return first;
  // The cache may still have the wrong type from before the host was put right.
  const fresh = found(await fetch(first.url, { cache: "reload" }));
  if (typeOf(fresh) === "application/wasm") return fresh;
  throw new Obstacle(
    `The site's host sends .wasm files as ${typeOf(fresh)}, so the game cannot start. ` +
      "Its owner must have them sent as application/wasm.",
  );
}

/**
 * Pyodide only logs a failure to start its WebAssembly, and then waits for ever.
 * @returns {Promise<never>}
 */
function wasmFailure() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = async (source, imports) => {
      try {
        return await instantiateStreaming(await asWasm(await source), imports);
      } catch (error) {
        fail(error);
        throw error;
      }
    };
  });
}

/**
 * The browser inflates it while Pyodide starts, far faster than Python would unzip it afterwards.
 * Its first line gives each file's path and size, and their contents follow.
 * @param {Response} response
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function filesIn(response) {
  // eslint-disable-next-line compat/compat -- only the site has this, and it looks first
  const inflated = found(response).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
  let end = bytes.indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return sizes.map(([path, size]) => {
    end += size;
    return [`/packages/${path}`, bytes.subarray(end - size, end)];
  });
}

/** @param {(stage: string) => void} report */
export async function startPython(report) {
  if (!globalThis.WebAssembly?.instantiateStreaming) {
    throw new Obstacle(`This browser has no WebAssembly, which the game needs. ${NEEDS}`);
  }
  if (!("DecompressionStream" in globalThis)) {
    throw new Obstacle("This browser is too old for the game. Update it, or try another.");
  }
  report("Fetching Python");
  try {
    const failure = wasmFailure();
    const [python, packages] = await Promise.all([
      import(beside("pyodide/pyodide.mjs")).then(({ loadPyodide }) =>
        Promise.race([failure, loadPyodide({ indexURL: beside("pyodide/") })]),
      ),
      fetch(beside("packages.bin")).then(filesIn),
    ]);
    report("Unpacking the rules");
    const folders = packages.map(([path]) => path.slice(0, path.lastIndexOf("/")));
    for (const folder of new Set(folders)) python.FS.mkdirTree(folder);
    for (const [path, contents] of packages) python.FS.writeFile(path, contents);
    return python;
  } catch (error) {
    const lacks = [SyntaxError, WebAssembly.CompileError, WebAssembly.LinkError];
    // Pyodide reads a host's error page as JSON, which is no fault of the browser.
    if (!lacks.some((kind) => error instanceof kind) || /JSON/.test(String(error))) throw error;
    console.error(error);
    throw new Obstacle(
      "This browser lacks the newer WebAssembly or JavaScript that the game needs, " +
        "unless the download was cut short. Reload, and if that fails, update the browser.",
    );
  }
}
