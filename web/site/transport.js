// The page's way to the workers of the static site. It stands in for `page/transport.js`.

/** @import { Call, Step } from '../engine/calls.js' */
/** @import { CallOptions } from '../engine/client.js' */
/** @import { Answer, ClientMessage } from '../page/messages.js' */
/** @import { Listener } from '../page/transport.js' */
import { BROWSER, threadOf } from '../engine/browser-platform.js';
import { WorkerClient } from '../engine/client.js';
import { Searcher } from '../engine/searcher.js';
import { loader, untilDownloaded } from './downloads.js';
import { workerUrl } from './scripts.js';

/** With the weights, the stacks and Kalah's endgames, two of these stay within 256 MB. */
const HASH_MB = 32;
/** The least time between two reports of progress on one question. */
const PROGRESS_MS = 120;

const session = new WorkerClient(
  (hear) => threadOf(new Worker(workerUrl('session-worker.js'), { type: 'module' }), hear),
  loader.compile,
);
/** A tab never plays and reviews at once, so one engine does both. */
const [player, analyst] = [new Searcher(BROWSER, loader), new Searcher(BROWSER, loader)];
const ENGINES = { player, analyst, reviewer: player };

/** Sends `answer` with `{ask, answer}` as its `detail`, and each upload's name once it is done. */
export const answers = new EventTarget();

/** The size of all the modules' memories. */
export function memoryBytes() {
  return session.bytes + player.client.bytes + analyst.client.bytes;
}

/** @param {Listener} listener @returns {(text: string) => void} */
export function connect({ onReply }) {
  /** @type {Map<number, AbortController>} */
  const open = new Map();
  return async (text) => {
    const { id, ask } = /** @type {ClientMessage} */ (JSON.parse(text));
    open.get(id)?.abort();
    if (!ask) return;
    const controller = new AbortController();
    const { signal } = controller;
    open.set(id, controller);
    const onProgress = throttled((answer) => onReply({ state: 'progress', id, answer }), signal);
    const reply = await answer(text, { signal, onProgress }).then(
      (it) => it && /** @type {const} */ ({ state: 'done', id, answer: it }),
      (error) => /** @type {const} */ ({ state: 'refused', id, reason: error.message }),
    );
    if (reply?.state === 'done')
      answers.dispatchEvent(new CustomEvent('answer', { detail: { ask, answer: reply.answer } }));
    if (reply && !signal.aborted) onReply(reply);
    controller.abort();
    open.delete(id);
  };
}

/** @param {string} path @param {Blob} body @param {AbortSignal} [signal] @returns {Promise<unknown>} */
export async function upload(path, body, signal) {
  const { pathname, search } = new URL(path, location.origin);
  /** @type {Call} */
  const call = { kind: 'upload', data: [pathname.slice(1), search.slice(1)] };
  const answer = await session.order({ call, body });
  answers.dispatchEvent(new Event(pathname.slice(1)));
  signal?.throwIfAborted();
  return answer;
}

/**
 * Takes each step that the dispatcher hands back. Null if the question is withdrawn.
 * @param {string} text @param {CallOptions & {signal: AbortSignal}} options
 * @returns {Promise<Answer | null>}
 */
async function answer(text, options) {
  const { signal } = options;
  let next = await untilDownloaded(
    () => session.order({ call: { kind: 'message', data: text } }),
    signal,
  );
  while (!signal.aborted) {
    const step = /** @type {Step} */ (next);
    if (step.kind === 'answer') return step.answer;
    if (step.kind === 'search') {
      const engine = ENGINES[step.role];
      /** @type {Call} */
      const call = { kind: 'search', data: [step.job, engine.threads, HASH_MB] };
      next = await untilDownloaded(() => engine.search(step.game, call, options), signal);
    } else if (step.kind === 'play') {
      next = await session.order({ call: { kind: 'play', data: step.searched } });
    } else {
      const { watch: data, interval } = step;
      await session.order({ call: { kind: 'poll', data }, interval }, options);
      await session.order({ call: { kind: 'close', data } });
    }
  }
  return null;
}

/**
 * Passes on the first at once, and then the latest of each interval.
 * @param {(answer: Answer) => void} tell @param {AbortSignal} signal
 */
function throttled(tell, signal) {
  /** @type {Answer | null} */
  let latest = null;
  let isWaiting = false;
  const flush = () => {
    isWaiting = latest !== null && !signal.aborted;
    if (!latest || !isWaiting) return;
    tell(latest);
    latest = null;
    setTimeout(flush, PROGRESS_MS);
  };
  return (/** @type {Answer} */ answer) => {
    latest = answer;
    if (!isWaiting) flush();
  };
}
