// Questions to the host. Those still open are asked again whenever the connection comes back.

/** @import { Answer, Ask, ServerMessage } from './messages.js' */
import { connect } from './transport.js';

/** @template {Ask['kind']} Kind @typedef {Extract<Ask, {kind: Kind}>['data']} Question */
/** @template {Ask['kind']} Kind @typedef {Extract<Answer, {kind: Kind}>['data']} Reply */

/** The server's limit. It disconnects on a longer message, which would be resent for ever. */
export const MAX_BYTES = 1 << 20;

/** The server's reason, in words for the player. */
export class Refusal extends Error {}

/** Sends `change` when the connection is lost, refused for want of the token, or back. */
export const connection = Object.assign(new EventTarget(), { isLost: false, needsToken: false });

/** @type {Map<number, {text: string, hear: (reply: ServerMessage) => void}>} */
const open = new Map();
let lastId = 0;
const send = connect({
  onOpen() {
    for (const { text } of open.values()) send(text);
    report(false);
  },
  onReply: (reply) => open.get(reply.id)?.hear(reply),
  onLoss: (needsToken) => report(true, needsToken),
});

/** @param {boolean} isLost @param {boolean} [needsToken] */
function report(isLost, needsToken = false) {
  if (connection.isLost === isLost && connection.needsToken === needsToken) return;
  Object.assign(connection, { isLost, needsToken });
  connection.dispatchEvent(new Event('change'));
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
