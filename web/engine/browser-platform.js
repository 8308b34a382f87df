// Workers and files in a browser.

/** @import { BuiltFile, FromWorker, Platform, Thread } from './calls.js' */

/** @param {Worker} worker @param {(message: FromWorker) => void} hear @returns {Thread} */
export function threadOf(worker, hear) {
  worker.addEventListener('message', (event) => hear(event.data));
  worker.addEventListener('error', (event) =>
    hear({ kind: 'crash', text: event.message ?? 'a worker cannot be loaded' }),
  );
  return { send: (message) => worker.postMessage(message), terminate: () => worker.terminate() };
}

/** @param {BuiltFile} file @param {(count: number) => void} onBytes */
async function download({ url, size }, onBytes) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} gives status ${response.status}`);
  const [bytes, reader] = [new Uint8Array(size), response.body.getReader()];
  let count = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if (count + read.value.length <= size) bytes.set(read.value, count);
    count += read.value.length;
    onBytes(Math.min(count, size));
  }
  // Some hosts answer for a missing file with a page.
  if (count !== size) throw new Error(`${url} has ${count} bytes instead of ${size}`);
  return bytes;
}

/** @type {Platform} */
export const BROWSER = {
  // Bundlers look for just this form.
  spawn: (hear) =>
    threadOf(new Worker(new URL('./browser-worker.js', import.meta.url), { type: 'module' }), hear),
  read: download,
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,
};
