// The way to the local server. The static site has `site/transport.js` in place of this file.

/** @import { ServerMessage } from './messages.js' */

const RETRY_MS = 500;

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen All that was open must be asked again.
 * @property {(reply: ServerMessage) => void} onReply
 * @property {(needsToken: boolean) => void} onLoss
 */

/**
 * @param {Listener} listener
 * @returns {(text: string) => void} Sends a message, or drops it while there is no connection.
 */
export function connect({ onOpen, onReply, onLoss }) {
  let socket = open();

  function open() {
    const fresh = new WebSocket(`ws://${location.host}/socket`);
    fresh.addEventListener('open', onOpen);
    fresh.addEventListener('message', (event) => onReply(JSON.parse(event.data)));
    fresh.addEventListener('close', () => {
      onLoss(false);
      reconnect();
    });
    return fresh;
  }

  /** Browsers delay a WebSocket more with each failure, so plain requests poll the server. */
  function reconnect() {
    setTimeout(async () => {
      const options = /** @type {const} */ ({ method: 'HEAD', cache: 'no-store' });
      const reply = await fetch('/icon.svg', options).catch(() => null);
      onLoss(reply?.status === 403);
      if (reply?.ok) socket = open();
      else reconnect();
    }, RETRY_MS);
  }

  return (text) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
  };
}

/**
 * The error's message is in words for the player.
 * @param {string} path @param {Blob} body @param {AbortSignal} [signal] @returns {Promise<unknown>}
 */
export async function upload(path, body, signal) {
  const response = await fetch(path, { method: 'POST', body, signal }).catch(() => {
    throw new Error('the file cannot be read, or the server does not answer');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
