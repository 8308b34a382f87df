// What the browser remembers. Its storage may be full or forbidden, and the page works without.

/** @typedef {'localStorage' | 'sessionStorage'} Area */

/** @template T @param {string} key @param {T} otherwise @param {Area} [area] @returns {T} */
export function recall(key, otherwise, area = 'localStorage') {
  try {
    return JSON.parse(window[area].getItem(`plyforge.${key}`) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Null forgets. @param {string} key @param {unknown} value @param {Area} [area] */
export function remember(key, value, area = 'localStorage') {
  try {
    // If the new value does not fit, the old one must not pass for it.
    window[area].removeItem(`plyforge.${key}`);
    if (value !== null) window[area].setItem(`plyforge.${key}`, JSON.stringify(value));
  } catch {}
}
