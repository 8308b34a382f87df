// Work that a later wish replaces.

/**
 * Gives out signals. Each aborts the one before it, and all end with `scope`.
 * @param {AbortSignal} scope
 * @returns {() => AbortSignal}
 */
export function succession(scope) {
  let current = new AbortController();
  scope.addEventListener('abort', () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (scope.aborted) current.abort();
    return current.signal;
  };
}

/**
 * Waits, and never comes back if the signal is aborted meanwhile.
 * @param {number} milliseconds @param {AbortSignal} signal @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));
}
