// The page's policy forbids turning text into code. This lets it start its own workers, and no more.

const VERSION = new URL('..', import.meta.url).href;

/** The service worker serves every version, so it lies beside them. */
export const SERVICE_WORKER = new URL('../service-worker.js', VERSION).href;

// @ts-expect-error: TypeScript does not know Trusted Types, and neither do some browsers.
globalThis.trustedTypes?.createPolicy('default', {
  createScriptURL: (/** @type {string} */ url) =>
    url.startsWith(VERSION) || url === SERVICE_WORKER ? url : null,
});

/** @param {string} name A file of this folder. */
export function workerUrl(name) {
  return new URL(name, import.meta.url);
}
