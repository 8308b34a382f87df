// Passing messages, for the eye and for screen readers.

import { fill, html } from './dom.js';
import { connection } from './socket.js';
import { sentence } from './words.js';

const TOAST_MS = 6000;
const MOST_SPOKEN = 4;

const toasts = html('div', { role: 'alert' });
const speech = html('div', { class: 'unseen', role: 'log' });
const offline = html('div', { role: 'status' });

export const notices = html('div', { class: 'notices' }, offline, toasts, speech);

connection.addEventListener('change', () => {
  const text = connection.needsToken
    ? 'The server has restarted. Open the new address that it printed.'
    : 'The server does not answer. Reconnecting…';
  fill(offline, connection.isLost && html('p', { class: 'toast offline' }, text));
});

/** @param {string} text */
export function toast(text) {
  const element = html('p', { class: 'toast' }, sentence(text));
  fill(toasts, element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** Says something to a screen reader alone. @param {string} text */
export function announce(text) {
  speech.append(html('p', {}, text));
  if (speech.childElementCount > MOST_SPOKEN) speech.firstElementChild?.remove();
}

/** What was thrown, as a sentence. @param {unknown} error */
export function reasonOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}
