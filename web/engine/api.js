// The npm package, on any platform. `index.d.ts` describes it.

/** @import { Platform } from './calls.js' */
/** @import { AnalyzeOptions, EngineOptions, SolveOptions } from './index.js' */
import { PlyforgeError, WorkerClient } from './client.js';
import { WEIGHTS } from './files.js';
import { Loader } from './loader.js';
import { Searcher } from './searcher.js';

const DEFAULT_HASH_MB = 64;
/** With half as much again for Kalah's endgames, this fits the module's memory. */
const MAX_HASH_MB = 512;
const MAX_THREADS = 64;
const MAX_COUNT = 2 ** 32 - 1;
const CLOSED = 'the engine is closed';

export const games = Object.freeze(Object.keys(WEIGHTS));

/** @param {string} name @param {unknown} value @param {number} most */
function count(name, value, most = MAX_COUNT) {
  if (value === undefined) return undefined;
  if (typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= most)
    return value;
  throw new RangeError(`${name} is a whole number from 1 to ${most}`);
}

/** A misspelt limit would leave a search without one. @param {object} others */
function refuseOthers(others) {
  for (const name of Object.keys(others)) throw new TypeError(`there is no option ${name}`);
}

export class PlatformEngine {
  #rules;
  #searcher;
  #hashMb;
  #closed = new AbortController();

  /** @param {Platform} platform @param {EngineOptions} [options] */
  constructor(platform, { threads, hashMb, onDownload, ...others } = {}) {
    refuseOthers(others);
    const loader = new Loader(platform.read, onDownload);
    this.#hashMb = count('hashMb', hashMb, MAX_HASH_MB) ?? DEFAULT_HASH_MB;
    this.#searcher = new Searcher(platform, loader, count('threads', threads, MAX_THREADS));
    // A worker of their own, so that the rules never wait for a search.
    this.#rules = new WorkerClient(platform.spawn, loader.compile);
  }

  get threads() {
    return this.#searcher.threads;
  }

  /** @param {string} game @param {string} [position] */
  async show(game, position = 'start') {
    if (typeof game !== 'string' || typeof position !== 'string')
      throw new TypeError('a game and a position are strings');
    this.#closed.signal.throwIfAborted();
    const shown = this.#rules.order({
      call: { kind: 'package', data: { show: [game, position] } },
    });
    return /** @type {Promise<{game: string}>} */ (shown);
  }

  /** @param {string} game @param {string} [position] @param {AnalyzeOptions} [options] */
  async analyze(game, position, { level, ...options } = {}) {
    return this.#search(game, position, 'move', count('level', level, 10), options);
  }

  /** @param {string} game @param {string} [position] @param {SolveOptions} [options] */
  async solve(game, position, { weak, ...options } = {}) {
    return this.#search(game, position, weak ? 'outcome' : 'value', undefined, options);
  }

  /** @param {string} game */
  async bench(game) {
    return this.#run(game, 'start', { bench: game }, {});
  }

  close() {
    this.#closed.abort(new PlyforgeError(CLOSED));
    for (const client of [this.#rules, this.#searcher.client]) client.terminate(CLOSED);
  }

  /**
   * @param {string} game @param {string | undefined} position @param {string} goal
   * @param {number | undefined} level @param {AnalyzeOptions} options
   */
  #search(game, position = 'start', goal, level = 10, options) {
    const { milliseconds, depth, nodes, lines, signal, onProgress, ...others } = options;
    refuseOthers(others);
    const search = {
      ...{ game, position, goal, level, threads: this.threads, hashMb: this.#hashMb },
      lines: lines === 'all' ? MAX_COUNT : (count('lines', lines) ?? 1),
      milliseconds: count('milliseconds', milliseconds),
      depth: count('depth', depth),
      nodes: count('nodes', nodes, Number.MAX_SAFE_INTEGER),
    };
    return this.#run(game, position, { search }, { signal, onProgress });
  }

  /**
   * @param {string} game @param {string} position @param {object} data
   * @param {AnalyzeOptions} options
   */
  #run(game, position, data, { signal: given, onProgress: tell }) {
    const sources = given ? [given, this.#closed.signal] : [this.#closed.signal];
    const controller = new AbortController();
    const { signal } = controller;
    const abort = () => controller.abort(sources.find((it) => it.aborted)?.reason);
    const onProgress = (/** @type {never} */ it) => signal.aborted || tell?.(it);
    const search = async () => {
      // This refuses a bad position before any download, and spells the game's name.
      const [name] = (await this.show(game, position)).game.split(':');
      signal.throwIfAborted();
      return this.#searcher.search(name, { kind: 'package', data }, { signal, onProgress });
    };
    return new Promise((resolve, reject) => {
      for (const source of sources) source.throwIfAborted();
      for (const source of sources) source.addEventListener('abort', abort);
      signal.addEventListener('abort', () => reject(signal.reason));
      search().then(resolve, reject);
    }).finally(() => {
      for (const source of sources) source.removeEventListener('abort', abort);
    });
  }
}
