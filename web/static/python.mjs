// Fetches and starts Pyodide, and names the cause if it cannot.

/** A reason, in the player's words, why the game cannot start. */
export class Obstacle extends Error {}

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

/** @param {(stage: string) => void} report */
export async function startPython(report) {
  if (!globalThis.WebAssembly?.instantiateStreaming) {
    throw new Obstacle(`This browser has no WebAssembly, which the game needs. ${NEEDS}`);
  }
  report("Fetching Python");
  try {
    const failure = wasmFailure();
    const [python, packages] = await Promise.all([
      import(beside("pyodide/pyodide.mjs")).then(({ loadPyodide }) =>
        Promise.race([failure, loadPyodide({ indexURL: beside("pyodide/") })]),
      ),
      fetch(beside("python.zip")).then((response) => found(response).arrayBuffer()),
    ]);
    report("Unpacking the rules");
    python.unpackArchive(packages, "zip", { extractDir: "/packages" });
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
