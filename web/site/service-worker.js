// Working offline, and updates that never mix two versions.
//
// A version's files lie in a folder named by their hash, and this script holds the page that names
// that folder. It takes over only once it has every file. Tabs that are open keep their own version,
// whose cache stays until none of them is left.

/**
 * Addresses are relative to the site. `files` gives the integrity hash of each.
 * @typedef {object} Build
 * @property {string} version
 * @property {string} page
 * @property {Record<string, string>} files
 * @property {Record<string, Record<string, string>>} weights The same, by game.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** `web/build` fills this in. @type {Build} */
const BUILD = JSON.parse('"BUILD"');
const SITE = worker.registration.scope;
/** Several copies of the site may share an origin. */
const PREFIX = `plyforge ${SITE} `;
/** `downloads.js` has the second name too. */
const [CACHE, WEIGHTS_CACHE] = [PREFIX + BUILD.version, `${PREFIX}weights`];
const IN_A_VERSION = /^[0-9a-f]{12}\//;
/** These let the page share memory between threads, on a host that cannot set them. */
const ISOLATION = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
};

/** All or nothing. @param {Cache} cache @param {Record<string, string>} files */
async function addMissing(cache, files) {
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const requests = Object.entries(files).map(
    // A host's error page may be in the browser's cache, from before the file was there.
    ([path, integrity]) => new Request(SITE + path, { integrity, cache: 'no-cache' }),
  );
  await cache.addAll(requests.filter((request) => !kept.has(request.url)));
}

async function install() {
  await addMissing(await caches.open(CACHE), BUILD.files);
  // A game that works offline must go on doing so.
  const weights = await caches.open(WEIGHTS_CACHE);
  const kept = await weights.keys();
  for (const [game, files] of Object.entries(BUILD.weights)) {
    if (kept.some(({ url }) => url.startsWith(`${SITE}weights/${game}/`)))
      await addMissing(weights, files);
  }
  await worker.skipWaiting();
}

/** Removes other versions, if the only tab has this one. @param {string} script One of that tab's. */
async function removeOldVersions(script) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => url.startsWith(SITE)).length === 1;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const weights = await caches.open(WEIGHTS_CACHE);
  const kept = await weights.keys();
  const { installing, waiting } = worker.registration;
  if (!isAlone || installing || waiting || !script.startsWith(`${SITE}${BUILD.version}/`)) return;
  const current = Object.values(BUILD.weights).flatMap(Object.keys);
  await Promise.all([
    ...names.filter((it) => it !== CACHE && it !== WEIGHTS_CACHE).map((it) => caches.delete(it)),
    ...kept
      .filter((it) => !current.includes(it.url.slice(SITE.length)))
      .map((it) => weights.delete(it)),
  ]);
}

/** @param {Request} request */
async function serveFile(request) {
  const response = (await caches.match(request, { ignoreVary: true })) ?? (await fetch(request));
  const headers = { ...Object.fromEntries(response.headers), ...ISOLATION };
  return new Response(response.body, { status: response.status, headers });
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('message', (event) => event.waitUntil(removeOldVersions(`${event.data}`)));
worker.addEventListener('fetch', (event) => {
  const { url, method } = event.request;
  if (method !== 'GET' || !url.startsWith(SITE)) return;
  const [path] = url.slice(SITE.length).split(/[?#]/);
  if (path === '' || path === 'index.html') {
    const headers = { 'content-type': 'text/html; charset=utf-8', ...ISOLATION };
    event.respondWith(new Response(BUILD.page, { headers }));
  } else if (IN_A_VERSION.test(path)) {
    event.respondWith(serveFile(event.request));
  }
});
