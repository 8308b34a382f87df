// Questions to the server. Those still open are asked again whenever the connection comes back.

/** @import { Answer, Ask, ServerMessage } from './messages.js' */

/** @template {Ask['kind']} Kind @typedef {Extract<Ask, {kind: Kind}>['data']} Question */
/** @template {Ask['kind']} Kind @typedef {Extract<Answer, {kind: Kind}>['data']} Reply */

/** The server's limit. It disconnects on a longer message, which would be resent for ever. */
export const MAX_BYTES = 1 << 20;
const RETRY_MS = 500;

/** The server's reason, in words for the player. */
export class Refusal extends Error {}

/** Sends `change` when the connection is lost, refused for want of the token, or back. */
export const connection = Object.assign(new EventTarget(), { isLost: false, needsToken: false });

/** @type {Map<number, {text: string, hear: (reply: ServerMessage) => void}>} */
const open = new Map();
let lastId = 0;
let socket = connect();

function connect() {
  const fresh = new WebSocket(`ws://${location.host}/socket`);
  fresh.addEventListener('open', () => {
    for (const { text } of open.values()) fresh.send(text);
    report(false);
  });
  fresh.addEventListener('message', (event) => {
    const reply = /** @type {ServerMessage} */ (JSON.parse(event.data));
    open.get(reply.id)?.hear(reply);
  });
  fresh.addEventListener('close', () => {
    report(true);
    reconnect();
  });
  return fresh;
}

/** Browsers delay a WebSocket more with each failure, so plain requests poll the server. */
function reconnect() {
  setTimeout(async () => {
    const reply = await fetch('/icon.svg', { method: 'HEAD', cache: 'no-store' }).catch(() => null);
    report(true, reply?.status === 403);
    if (reply?.ok) socket = connect();
    else reconnect();
  }, RETRY_MS);
}

/** @param {boolean} isLost @param {boolean} [needsToken] */
function report(isLost, needsToken = false) {
  if (connection.isLost === isLost && connection.needsToken === needsToken) return;
  Object.assign(connection, { isLost, needsToken });
  connection.dispatchEvent(new Event('change'));
}

/** @param {string} text */
function send(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

/**
 * Aborting the signal stops the server's work, and the promise then never settles. So nothing
 * after an `await` can act on the answer to a question that is no longer of interest.
 * @template {Ask['kind']} Kind
 * @param {Kind} kind @param {Question<Kind>} data @param {AbortSignal} signal
 * @param {(progress: Reply<Kind>) => void} [onProgress]
 * @returns {Promise<Reply<Kind>>}
 */
export function ask(kind, data, signal, onProgress) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return;
    const id = ++lastId;
    const text = JSON.stringify({ id, ask: { kind, data } });
    if (new Blob([text]).size > MAX_BYTES) throw new Refusal('the game is too long to be shown');
    const withdraw = () => {
      open.delete(id);
      send(JSON.stringify({ id, ask: null }));
    };
    /** @param {ServerMessage} reply */
    const hear = (reply) => {
      if (reply.state !== 'progress') {
        open.delete(id);
        signal.removeEventListener('abort', withdraw);
      }
      if (reply.state === 'refused') reject(new Refusal(reply.reason));
      else
        (reply.state === 'done' ? resolve : onProgress)?.(/** @type {never} */ (reply.answer.data));
    };
    signal.addEventListener('abort', withdraw);
    open.set(id, { text, hear });
    send(text);
  });
}

/**
 * The view of a position given as text.
 * @param {string} game @param {string} position @param {AbortSignal} signal
 * @param {boolean} [swapped] Whether each player has the other's usual colour.
 */
export function viewOf(game, position, signal, swapped = false) {
  return ask('view', { game, position, moves: [], swapped }, signal);
}
