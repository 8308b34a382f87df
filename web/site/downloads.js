// Fetching the module and the weights. Weights are kept, so that their game works offline.

/** @import { BuiltFile } from '../engine/calls.js' */
/** @import { Download } from '../engine/loader.js' */
import { BROWSER } from '../engine/browser-platform.js';
import { MODULE, WEIGHTS } from '../engine/files.js';
import { DownloadError, Loader } from '../engine/loader.js';

const RETRY_MS = 2000;
/** `service-worker.js` has this name too. */
const CACHE = `plyforge ${new URL('../..', import.meta.url)} weights`;

/** Sends `change`. `stalled` counts the questions that wait for a download that has failed. */
export const downloads = Object.assign(new EventTarget(), {
  running: /** @type {Map<string, Download>} */ (new Map()),
  stalled: 0,
});

function changed() {
  downloads.dispatchEvent(new Event('change'));
}

export const loader = new Loader(read, (download) => {
  if (download.loaded < download.total) downloads.running.set(download.game, download);
  else downloads.running.delete(download.game);
  changed();
});

/** Null without HTTPS, and where the user forbids storage. */
async function weightsCache() {
  return (await globalThis.caches?.open(CACHE).catch(() => null)) ?? null;
}

/** @param {BuiltFile} file @param {(count: number) => void} onBytes */
async function read(file, onBytes) {
  const cache = file === MODULE ? null : await weightsCache();
  const kept = await cache?.match(file.url);
  const bytes = kept ? new Uint8Array(await kept.arrayBuffer()) : await BROWSER.read(file, onBytes);
  // A full store costs only the next visit's download.
  if (!kept) await cache?.put(file.url, new Response(bytes)).catch(() => {});
  onBytes(file.size);
  return bytes;
}

/**
 * Tries until the files that `work` needs have come, or nobody waits for it.
 * @template T @param {() => Promise<T>} work @param {AbortSignal} [signal]
 */
export async function untilDownloaded(work, signal) {
  let isStalled = false;
  try {
    while (!signal?.aborted) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof DownloadError)) throw error;
      }
      downloads.stalled += isStalled ? 0 : 1;
      isStalled = true;
      downloads.running.clear();
      changed();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  } finally {
    downloads.stalled -= isStalled ? 1 : 0;
    if (isStalled) changed();
  }
}

/** The games that do not work offline yet, and the size of their weights. Null if none can. */
export async function missingWeights() {
  const cache = await weightsCache();
  if (!cache) return null;
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const lacking = (/** @type {string} */ game) =>
    Object.values(WEIGHTS[game]).filter(({ url }) => !kept.has(url.href));
  const games = Object.keys(WEIGHTS).filter((game) => lacking(game).length > 0);
  return { games, bytes: games.flatMap(lacking).reduce((sum, file) => sum + file.size, 0) };
}

export async function downloadAll() {
  try {
    for (const game of (await missingWeights())?.games ?? []) await loader.weights(game);
  } finally {
    downloads.running.clear();
    changed();
  }
}
