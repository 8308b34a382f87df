// One instance of the module, with the little of WASI that it uses.

/** @import { Call, HostRequest, StoreRequest } from './calls.js' */
import { spawnThread } from './threads.js';

const PAGES_PER_MB = 16;
/** `crates/wasm/module/build.rs` has this figure too. */
const INITIAL_MB = 4;
/** A browser reserves addresses for all of it, and a phone has few. */
const MAX_MB = 1024;
const [SUCCESS, REALTIME] = [0, 0];
const NOTHING = new Uint8Array();

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * @typedef {object} CallContext
 * @property {Uint8Array} [body]
 * @property {() => boolean} [isStopped]
 * @property {(text: string) => void} [onProgress]
 * @property {(request: StoreRequest, body: Uint8Array) => Uint8Array | string | void} [store]
 *   It throws to refuse.
 */
/** @typedef {{kind: 'answer' | 'refusal', text: string, wasStopped: boolean}} Outcome */

/** Browsers make a shared memory even where they let no other thread have it. */
export function newMemory() {
  const [initial, maximum] = [INITIAL_MB * PAGES_PER_MB, MAX_MB * PAGES_PER_MB];
  return new WebAssembly.Memory({ initial, maximum, shared: true });
}

export class Instance {
  #memory;
  /** @type {Record<string, (...values: number[]) => void>} */
  #exports;
  /** @type {(request: HostRequest, body: Uint8Array) => Uint8Array | string | void} */
  #serve = () => {};
  #checkStop = () => {};
  /** @type {Uint8Array} */
  #reply = NOTHING;
  /** What the module printed, which it does only before it aborts. */
  #printed = '';

  /**
   * @param {WebAssembly.Module} module @param {WebAssembly.Memory} memory
   * @param {Int32Array} [mailboxes] Those of its helpers.
   */
  constructor(module, memory, mailboxes) {
    this.#memory = memory;
    const spawn = (/** @type {number} */ it) => (mailboxes ? spawnThread(mailboxes, it) : -1);
    const { exports } = new WebAssembly.Instance(module, {
      env: { memory },
      wasi: { 'thread-spawn': spawn },
      wasi_snapshot_preview1: this.#wasi(),
      plyforge: {
        request: this.#request.bind(this),
        receive: (/** @type {number} */ at) => this.#bytes(at, this.#reply.length).set(this.#reply),
      },
    });
    this.#exports = /** @type {never} */ (exports);
  }

  /** The size of its memory. */
  get bytes() {
    return this.#memory.buffer.byteLength;
  }

  /** For the first instance on a memory, before any call. */
  initialize() {
    this.#enter('_initialize');
  }

  /** For the others. @param {number} thread @param {number} argument */
  runThread(thread, argument) {
    this.#enter('wasi_thread_start', thread, argument);
  }

  /** @param {Call} call @param {CallContext} [context] @returns {Outcome} */
  run(call, { body, isStopped, onProgress, store } = {}) {
    /** @type {Outcome} */
    const outcome = { kind: 'refusal', text: '', wasStopped: false };
    this.#serve = (request, sent) => {
      const { kind } = request;
      if (kind === 'call') return JSON.stringify(call);
      if (kind === 'body') return body;
      if (kind === 'progress') return onProgress?.(decoder.decode(sent));
      if (kind !== 'answer' && kind !== 'refusal')
        return store?.(/** @type {StoreRequest} */ (request), sent);
      Object.assign(outcome, { kind, text: decoder.decode(sent) });
    };
    this.#checkStop = () => {
      if (outcome.wasStopped || !isStopped?.()) return;
      outcome.wasStopped = true;
      this.#exports.plyforge_stop();
    };
    this.#enter('plyforge_run');
    this.#serve = () => {};
    return outcome;
  }

  /** @param {string} name @param {number[]} values */
  #enter(name, ...values) {
    try {
      this.#exports[name](...values);
    } catch (error) {
      throw new Error(this.#printed.split('\nnote:')[0].trim() || String(error));
    }
  }

  /** @param {number} at @param {number} length */
  #bytes(at, length) {
    return new Uint8Array(this.#memory.buffer, at, length);
  }

  /** Browsers decode no text in shared memory. @param {number} at @param {number} length */
  #copy(at, length) {
    return this.#bytes(at, length).slice();
  }

  /** @param {number} json @param {number} jsonLength @param {number} body @param {number} length */
  #request(json, jsonLength, body, length) {
    const request = JSON.parse(decoder.decode(this.#copy(json, jsonLength)));
    try {
      const reply = this.#serve(request, this.#copy(body, length)) ?? NOTHING;
      this.#reply = typeof reply === 'string' ? encoder.encode(reply) : reply;
      return this.#reply.length;
    } catch (error) {
      this.#reply = encoder.encode(/** @type {Error} */ (error).message);
      return ~this.#reply.length;
    }
  }

  /** @returns {Record<string, (...values: number[]) => number>} */
  #wasi() {
    const view = () => new DataView(this.#memory.buffer);
    const origin = performance.timeOrigin;
    return {
      clock_time_get: (clock, _precision, at) => {
        // Every search reads the clock thousands of times a second.
        this.#checkStop();
        const milliseconds = clock === REALTIME ? Date.now() : origin + performance.now();
        view().setBigUint64(at, BigInt(milliseconds * 1e6), true);
        return SUCCESS;
      },
      random_get: (at, length) => {
        this.#bytes(at, length).set(crypto.getRandomValues(new Uint8Array(length)));
        return SUCCESS;
      },
      environ_sizes_get: (count, size) => {
        for (const at of [count, size]) view().setUint32(at, 0, true);
        return SUCCESS;
      },
      environ_get: () => SUCCESS,
      sched_yield: () => SUCCESS,
      fd_write: (_file, pieces, count, written) => {
        let total = 0;
        for (let at = pieces; at < pieces + 8 * count; at += 8) {
          const length = view().getUint32(at + 4, true);
          this.#printed += decoder.decode(this.#copy(view().getUint32(at, true), length));
          total += length;
        }
        view().setUint32(written, total, true);
        return SUCCESS;
      },
      proc_exit: (status) => {
        throw new Error(`the module exited with status ${status}`);
      },
    };
  }
}
