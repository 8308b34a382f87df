// What every worker does: it starts an instance, and carries out its client's orders.

/** @import { FromWorker, Order, ToWorker } from './calls.js' */
/** @import { CallContext, Outcome } from './instance.js' */
import { Instance, newMemory } from './instance.js';
import { stopReader } from './stop.js';
import { newMailboxes, runThreads } from './threads.js';

/** @typedef {(instance: Instance, order: Order, context: CallContext) => Promise<Outcome>} Runner */

/**
 * @param {(message: FromWorker) => void} send
 * @param {Runner} [run] What stands around each call. Calls never overlap.
 * @returns {(message: ToWorker) => void} To be given each message.
 */
export function serve(send, run = async (instance, { call }, it) => instance.run(call, it)) {
  /** @type {Instance} */
  let instance;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** The orders that are being repeated. @type {Set<number>} */
  const repeating = new Set();

  /** @param {() => unknown} work */
  const enqueue = (work) => {
    queue = queue.then(work).catch((error) => send({ kind: 'crash', text: error.message }));
  };

  /** @param {number} id @param {Order} order @param {string} [known] The answer of last time. */
  async function carryOut(id, order, known) {
    if (order.interval && !repeating.has(id)) return send({ kind: 'answer', id, text: 'null' });
    const body = await bytesOf(order.body);
    if (body === null) return send({ kind: 'refusal', id, text: 'the file cannot be read' });
    const isStopped = order.stop === undefined ? undefined : stopReader(order.stop);
    const onProgress = (/** @type {string} */ text) => send({ kind: 'progress', id, text });
    const outcome = await run(instance, order, { body, isStopped, onProgress });
    if (order.interval && outcome.kind === 'answer') {
      if (outcome.text !== known) onProgress(outcome.text);
      // Browsers slow the timers of a hidden tab, but not those of its workers.
      setTimeout(() => enqueue(() => carryOut(id, order, outcome.text)), order.interval);
      return;
    }
    repeating.delete(id);
    send({ ...outcome, id, bytes: instance.bytes });
  }

  return (message) =>
    enqueue(() => {
      if (message.kind === 'start') {
        const memory = newMemory();
        const mailboxes = message.helpers > 0 ? newMailboxes(message.helpers) : undefined;
        instance = new Instance(message.module, memory, mailboxes);
        instance.initialize();
        send({ kind: 'ready', shared: mailboxes && { memory, mailboxes } });
      } else if (message.kind === 'help') {
        instance = new Instance(message.module, message.shared.memory);
        send({ kind: 'ready' });
        runThreads(message.shared, message.slot, instance.runThread.bind(instance));
      } else if (message.kind === 'cancel') {
        repeating.delete(message.id);
      } else {
        if (message.order.interval) repeating.add(message.id);
        return carryOut(message.id, message.order);
      }
    });
}

/** Null for a file that has been changed or removed since it was chosen. @param {Order['body']} body */
async function bytesOf(body) {
  if (!(body instanceof Blob)) return body;
  return body.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => null,
  );
}
