// The client of one worker and its helper threads. They start at the first order, and after a crash.

/** @import { FromWorker, Order, Shared, Spawn, Thread, ToWorker } from './calls.js' */
import { stopFlag } from './stop.js';

const BLOBS_BARRED = 'the content security policy must allow blob: in connect-src';

/** Why something was refused, in words for a person. */
export class PlyforgeError extends Error {
  name = 'PlyforgeError';
}

/** @typedef {{signal?: AbortSignal, onProgress?: (progress: never) => void}} CallOptions */

export class WorkerClient {
  /** The size of its memory after the latest order. */
  bytes = 0;
  /** Changes whenever the worker is lost, with all that it was given. */
  generation = 0;
  #spawn;
  #compile;
  #helpers;
  /** @type {Thread[]} */
  #threads = [];
  /** @type {Promise<Thread> | null} */
  #started = null;
  /** Who waits for what. Starting threads have negative numbers. */
  #open = /** @type {Map<number, (message: FromWorker) => void>} */ (new Map());
  #lastId = 0;

  /** @param {Spawn} spawn @param {() => Promise<WebAssembly.Module>} compile */
  constructor(spawn, compile, helpers = 0) {
    this.#spawn = spawn;
    this.#compile = compile;
    this.#helpers = helpers;
  }

  /**
   * Aborting the signal makes the order end soon, with what it has.
   * @param {Order} order @param {CallOptions} [options] @returns {Promise<unknown>}
   */
  async order(order, { signal, onProgress } = {}) {
    const [thread, id] = [await this.start(), ++this.#lastId];
    const flag = signal && !order.interval ? stopFlag() : null;
    const stop = () => (flag ? flag.raise() : thread.send({ kind: 'cancel', id }));
    const ended = this.#wait(id, onProgress);
    thread.send({ kind: 'order', id, order: { ...order, stop: flag?.token } });
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
    const last = await ended.finally(() => {
      signal?.removeEventListener('abort', stop);
      flag?.raise();
    });
    if (last.kind !== 'answer' && last.kind !== 'refusal') return;
    this.bytes = last.bytes ?? this.bytes;
    if (last.wasStopped && !signal?.aborted) throw new PlyforgeError(BLOBS_BARRED);
    if (last.kind === 'refusal') throw new PlyforgeError(last.text);
    return JSON.parse(last.text);
  }

  /** Starts the workers, unless they run. */
  start() {
    this.#started ??= this.#start().catch((error) => {
      this.#started = null;
      throw error;
    });
    return this.#started;
  }

  /** Ends the workers, and refuses what is open. @param {string} reason */
  terminate(reason) {
    for (const thread of this.#threads.splice(0)) thread.terminate();
    this.#started = null;
    this.bytes = 0;
    this.generation++;
    for (const hear of this.#open.values()) hear({ kind: 'crash', text: reason });
  }

  async #start() {
    const [generation, module] = [this.generation, await this.#compile()];
    if (generation !== this.generation) throw new PlyforgeError('the engine is closed');
    const { shared } = await this.#launch({ kind: 'start', module, helpers: this.#helpers });
    const help = (/** @type {unknown} */ _, /** @type {number} */ slot) =>
      shared && this.#launch({ kind: 'help', module, shared, slot });
    await Promise.all(Array.from({ length: this.#helpers }, help));
    return this.#threads[0];
  }

  /** @param {ToWorker} first @returns {Promise<{shared?: Shared}>} */
  #launch(first) {
    const [id, generation] = [-++this.#lastId, this.generation];
    const thread = this.#spawn((message) => {
      if (generation !== this.generation) return;
      if (message.kind === 'crash') this.terminate(`the engine has failed: ${message.text}`);
      else this.#open.get(message.kind === 'ready' ? id : message.id)?.(message);
    });
    this.#threads.push(thread);
    thread.send(first);
    return /** @type {never} */ (this.#wait(id));
  }

  /** @param {number} id @param {CallOptions['onProgress']} [onProgress] @returns {Promise<FromWorker>} */
  #wait(id, onProgress) {
    return new Promise((resolve, reject) => {
      this.#open.set(id, (message) => {
        if (message.kind === 'progress')
          return onProgress?.(/** @type {never} */ (JSON.parse(message.text)));
        this.#open.delete(id);
        this.#showBusy();
        if (message.kind === 'crash') reject(new PlyforgeError(message.text));
        else resolve(message);
      });
      this.#showBusy();
    });
  }

  #showBusy() {
    for (const thread of this.#threads) thread.setBusy?.(this.#open.size > 0);
  }
}
