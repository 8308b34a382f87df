// The address after `#`, which names the screen and what is on it.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Fields */
/** @typedef {{screen: string, query: URLSearchParams}} Address */

/** The server has put the access token in a cookie, so no link that is copied need hold it. */
export function dropToken() {
  if (location.search) history.replaceState(history.state, '', location.pathname + location.hash);
}

/** @returns {Address} */
export function here() {
  const [, screen = '', query = ''] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { screen, query: new URLSearchParams(query) };
}

/** Empty fields are left out. @param {string} screen @param {Fields} [fields] */
export function link(screen, fields = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    const isUsual = value == null || value === false || value === '' || value === 'start';
    if (!isUsual) query.set(name, value === true ? '1' : String(value));
  }
  const text = query.toString().replace(/%(3A|2C|2F|3D)/g, decodeURIComponent);
  return `#/${screen}${text && '?'}${text}`;
}

/** Opens a screen afresh. @param {string} href @param {unknown} [state] */
export function go(href, state = null) {
  history.pushState(state, '', href);
  dispatchEvent(new Event('navigated'));
}

/**
 * Makes the address follow the screen.
 * @param {string} href @param {unknown} [state] @param {boolean} [isStep] Whether Back undoes it.
 */
export function note(href, state = null, isStep = false) {
  try {
    history[isStep ? 'pushState' : 'replaceState'](state, '', href);
  } catch {
    // Safari refuses when a held arrow key makes too many; the next one catches up.
  }
}
