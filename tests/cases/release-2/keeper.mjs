// The service worker, which keeps one build for use offline. The build puts `self.kept` first.

/** @type {any} */
const scope = self;
/** @type {{build: string, files: string[]}} */
const { build, files } = scope.kept;
const PREFIX = `${scope.registration.scope} `;
const PATIENCE = 3_000;

const cache = () => caches.open(PREFIX + build);

async function keep() {
  // The front page must be this build's, and only it and the manifest can be stale.
  const requests = files.map(
    (file) => new Request(file, { cache: file.startsWith(build) ? "default" : "reload" }),
  );
  await (await cache()).addAll(requests);
  await scope.skipWaiting();
}

async function dropOlder() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(
    names.filter((name) => name !== PREFIX + build).map((name) => caches.delete(name)),
  );
  await scope.clients.claim();
}

/**
 * The front page comes from the network if it can, so that a new build shows at once.
 * @param {Request} request
 */
async function answer(request) {
  const { pathname } = new URL(request.url);
  const front = new URL(scope.registration.scope).pathname;
  if (![front, `${front}index.html`].includes(pathname)) {
    return (await (await cache()).match(request)) ?? fetch(request);
  }
  const fresh = await fetch(front, {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE),
  }).catch(() => null);
  return fresh?.ok ? fresh : ((await (await cache()).match("./")) ?? fetch(request));
}

scope.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keep()));
scope.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(dropOlder()));
scope.addEventListener("fetch", (/** @type {any} */ event) =>
  event.respondWith(answer(event.request)),
);
