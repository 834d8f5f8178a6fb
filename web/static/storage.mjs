// Keeps a folder's files in IndexedDB, and never writes over one that it has not read.
// The layout is that of Emscripten's IDBFS, in which the first releases saved.

/**
 * @typedef {{timestamp: Date, mode: number, contents: Uint8Array}} Entry
 * @typedef {"" | "unread" | "overtaken" | "failed"} Trouble
 */

const VERSION = 21;
const STORE = "FILE_DATA";
const PRIVATE_FILE = 0o100600;
// Safari sometimes never answers a request to open.
const PATIENCE = 5_000;

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function open(name) {
  return new Promise((done, fail) => {
    const request = indexedDB.open(name, VERSION);
    const timer = setTimeout(() => {
      request.onsuccess = () => request.result.close();
      fail(new Error("IndexedDB did not answer"));
    }, PATIENCE);
    request.onupgradeneeded = () =>
      request.result.createObjectStore(STORE).createIndex("timestamp", "timestamp");
    request.onsuccess = () => {
      clearTimeout(timer);
      done(request.result);
    };
    request.onerror = () => fail(request.error);
  });
}

/**
 * One transaction, on a connection of its own, since a browser may close one that is kept.
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => void} work
 */
async function transact(name, mode, work) {
  const database = await open(name);
  try {
    await new Promise((done, fail) => {
      const transaction = database.transaction(STORE, mode);
      transaction.oncomplete = done;
      transaction.onabort = () => fail(transaction.error);
      work(transaction.objectStore(STORE));
    });
  } finally {
    database.close();
  }
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} [other]
 */
function isSame(one, other) {
  if (one.length !== other?.length) return false;
  for (let at = 0; at < one.length; at += 1) if (one[at] !== other[at]) return false;
  return true;
}

export class Folder {
  /** @param {string} name */
  constructor(name) {
    this.name = name;
    /**
     * What was last read or written, by path. Null until a reading succeeds.
     * @type {Map<string, Entry> | null}
     */
    this.known = null;
  }

  /** The files by path, or null if they could not be read at a second try. */
  async load() {
    for (let tries = 0; tries < 2 && !this.known; tries += 1) {
      this.known = await this.read().catch(() => null);
    }
    return this.known && new Map([...this.known].map(([path, entry]) => [path, entry.contents]));
  }

  async read() {
    /** @type {Map<string, Entry>} */
    const entries = new Map();
    await transact(this.name, "readonly", (store) => {
      const request = store.openCursor();
      request.onsuccess = () => {
        if (!request.result) return;
        const { key, value } = request.result;
        if (!ArrayBuffer.isView(value?.contents)) return store.transaction.abort();
        entries.set(String(key), { ...value, contents: new Uint8Array(value.contents) });
        request.result.continue();
      };
    });
    return entries;
  }

  /**
   * Saves all that has changed, or nothing.
   * @param {Map<string, Uint8Array>} files
   * @returns {Promise<Trouble>}
   */
  async save(files) {
    const { known } = this;
    if (!known) return "unread";
    const changed = [...files.keys()].filter(
      (path) => !isSame(/** @type {Uint8Array} */ (files.get(path)), known.get(path)?.contents),
    );
    if (!changed.length) return "";
    // Later than any that it replaces, even if the clock has gone back.
    const times = [...known.values()].map((entry) => Number(entry.timestamp) + 1);
    const timestamp = new Date(Math.max(Date.now(), ...times));
    const written = new Map(known);
    let isOvertaken = false;

    /** @type {(store: IDBObjectStore, stored: Map<string, number>) => void} */
    const write = (store, stored) => {
      isOvertaken = [...stored].some(([path, time]) => time !== Number(known.get(path)?.timestamp));
      for (const [path, contents] of isOvertaken ? [] : files) {
        // One that is missing was cleared by the browser while the page was open.
        if (stored.has(path) && !changed.includes(path)) continue;
        written.set(path, { timestamp, mode: PRIVATE_FILE, contents });
        store.put(written.get(path), path);
      }
    };
    try {
      await transact(this.name, "readwrite", (store) => {
        const stored = new Map();
        const request = store.index("timestamp").openKeyCursor();
        request.onsuccess = () => {
          if (!request.result) return write(store, stored);
          stored.set(request.result.primaryKey, Number(request.result.key));
          request.result.continue();
        };
      });
    } catch {
      return "failed";
    }
    this.known = written;
    return isOvertaken ? "overtaken" : "";
  }
}
