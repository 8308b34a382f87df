// Stopping a worker that is busy, and so hears no message.
//
// The flag is a cell of shared memory. A page that is not cross-origin isolated has none, so there
// it is a blob's address: the client revokes that, and the worker's synchronous request then fails.
// Ending the worker instead would lose its hash table, and Chromium lets it run two seconds more.

/** @import { StopToken } from './calls.js' */

/** A request costs a round trip to the browser's own process. */
const REQUEST_INTERVAL_MS = 25;

/** Node has no `crossOriginIsolated`, and always shares. */
export const CAN_SHARE_MEMORY = globalThis.crossOriginIsolated !== false;

/** @returns {{token: StopToken, raise: () => void}} Raising it also frees it. */
export function stopFlag() {
  if (CAN_SHARE_MEMORY) {
    const token = new Int32Array(new SharedArrayBuffer(4));
    return { token, raise: () => Atomics.store(token, 0, 1) };
  }
  const token = URL.createObjectURL(new Blob([]));
  return { token, raise: () => URL.revokeObjectURL(token) };
}

/** @param {StopToken} token @returns {() => boolean} Whether it is raised. Cheap to call. */
export function stopReader(token) {
  if (typeof token !== 'string') return () => Atomics.load(token, 0) !== 0;
  let asked = performance.now();
  return () => {
    if (performance.now() - asked < REQUEST_INTERVAL_MS) return false;
    try {
      const request = new XMLHttpRequest();
      request.open('GET', token, false);
      request.send();
      asked = performance.now();
      return request.status !== 200;
    } catch {
      return true;
    }
  };
}
