// A worker that searches: one order at a time, each after the weights of its game.

/** @import { Call, Platform } from './calls.js' */
/** @import { CallOptions } from './client.js' */
/** @import { Loader } from './loader.js' */
import { WorkerClient } from './client.js';
import { CAN_SHARE_MEMORY } from './stop.js';

/** Phones have slow cores beside their fast ones, and each thread is a worker with a stack. */
const USUAL_MAX_THREADS = 4;

export class Searcher {
  #loader;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The generation of the worker that each game was supplied to. @type {Map<string, number>} */
  #supplied = new Map();

  /** @param {Platform} platform @param {Loader} loader @param {number} [threads] */
  constructor({ spawn, cores }, loader, threads = Math.min(cores, USUAL_MAX_THREADS)) {
    this.#loader = loader;
    this.threads = CAN_SHARE_MEMORY ? threads : 1;
    this.client = new WorkerClient(spawn, loader.compile, this.threads - 1);
  }

  /**
   * Once the signal is aborted, what this gives means nothing.
   * @param {string} game Without keys. @param {Call} call @param {CallOptions} options
   */
  async search(game, call, options) {
    const isSupplied = () => this.#supplied.get(game) === this.client.generation;
    // Outside the queue, so that a slow download holds up no other game.
    let [files] = await Promise.all([
      !isSupplied() && this.#loader.weights(game),
      this.client.start(),
    ]);
    const done = this.#queue.then(async () => {
      if (options.signal?.aborted) return;
      if (!isSupplied()) {
        files ||= await this.#loader.weights(game);
        for (const [data, body] of files.values())
          await this.client.order({ call: { kind: 'supply', data }, body });
        this.#supplied.set(game, this.client.generation);
      }
      files = false;
      return this.client.order({ call }, options);
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
