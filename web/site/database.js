// The saved files in IndexedDB, and a copy in memory that the module can read without waiting.
//
// Every commit raises a revision number, and fails if another tab has raised it since the copy was
// brought up to date. So tabs act as if they took turns.

/** @import { StoreRequest } from '../engine/calls.js' */

/**
 * `path` and `bytes` are those of the file in the home folder of the command, less `.jsonl`.
 * @typedef {{path: string, bytes: Uint8Array, modified: number, revision: number}} StoredFile
 */
/** `epoch` tells a database from one that was made after it was cleared. */
/** @typedef {{epoch: number, revision: number}} Head */

const [NAME, VERSION] = ['plyforge', 1];
const STORES = ['files', 'meta'];
const EMPTY = { epoch: 0, revision: 0 };

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A failure of the database, in words for the player. @param {unknown} error */
export function explain(error) {
  const { name, message } = /** @type {Error} */ (error);
  if (name === 'QuotaExceededError') return "the browser's storage is full";
  if (name === 'VersionError') return 'a newer version of Plyforge is open; reload this page';
  return `the browser's storage cannot be used: ${message}`;
}

export class Database {
  /** While this is set, every write is refused with it. @type {string | null} */
  failure = null;
  /** Without this a list is refused too, so that no backup is silently short. */
  #isFresh = false;
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;
  /** @type {Head} */
  #head = EMPTY;
  /** @type {Map<string, StoredFile>} */
  #files = new Map();
  /** Not committed yet; null deletes. @type {Map<string, StoredFile | null>} */
  #changes = new Map();

  /** Drops what is not committed, and takes in what other tabs have. */
  async refresh() {
    this.#changes.clear();
    this.#isFresh = false;
    await this.#catchUp();
    this.#isFresh = true;
  }

  async #catchUp() {
    const transaction = (await this.#connect()).transaction(STORES);
    const head = await this.#newerHead(transaction);
    if (!head) return;
    const files = transaction.objectStore('files');
    const since = head.epoch === this.#head.epoch ? this.#head.revision : 0;
    const [paths, changed] = await Promise.all([
      result(files.getAllKeys()),
      result(files.index('revision').getAll(IDBKeyRange.lowerBound(since, true))),
    ]);
    const kept = new Set(paths);
    for (const path of this.#files.keys()) if (!kept.has(path)) this.#files.delete(path);
    for (const file of changed) this.#files.set(file.path, file);
    this.#head = head;
  }

  /** Stores all the changes or none. False if another tab came first. */
  async commit() {
    if (this.#changes.size === 0) return true;
    const connection = await this.#connect();
    const transaction = connection.transaction(STORES, 'readwrite', { durability: 'strict' });
    if (await this.#newerHead(transaction)) return false;
    const head = { epoch: this.#head.epoch || Math.random(), revision: this.#head.revision + 1 };
    const files = transaction.objectStore('files');
    // First, so that it is never left behind the files.
    transaction.objectStore('meta').put(head, 'head');
    for (const [path, file] of this.#changes) {
      if (file) files.put({ ...file, revision: head.revision });
      else files.delete(path);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error('it was interrupted'));
    });
    for (const [path, file] of this.#changes) {
      if (file) this.#files.set(path, file);
      else this.#files.delete(path);
    }
    this.#head = head;
    return true;
  }

  /** Answers the module. @param {StoreRequest} request @param {Uint8Array} bytes */
  serve = (request, bytes) => {
    if (request.kind === 'list' && !this.#isFresh) throw new Error(`${this.failure}`);
    if (request.kind === 'list') return JSON.stringify(this.#list(`${request.store}/`));
    const { path } = request;
    if (request.kind === 'read') {
      const file = this.#changes.has(path) ? this.#changes.get(path) : this.#files.get(path);
      if (!file) throw new Error('there is no such file');
      return file.bytes;
    }
    if (this.failure) throw new Error(this.failure);
    const isWrite = request.kind === 'write';
    this.#changes.set(
      path,
      isWrite ? { path, bytes, modified: request.modified, revision: 0 } : null,
    );
  };

  /** @param {string} prefix */
  #list(prefix) {
    return [...new Map([...this.#files, ...this.#changes])].flatMap(([path, file]) =>
      file && path.startsWith(prefix) ? [[path.slice(prefix.length), file.modified]] : [],
    );
  }

  /** Null if the copy is up to date. @param {IDBTransaction} transaction @returns {Promise<Head | null>} */
  async #newerHead(transaction) {
    const head = (await result(transaction.objectStore('meta').get('head'))) ?? EMPTY;
    return head.epoch === this.#head.epoch && head.revision === this.#head.revision ? null : head;
  }

  #connect() {
    this.#connection ??= this.#open().catch((error) => {
      this.#connection = null;
      throw error;
    });
    return this.#connection;
  }

  async #open() {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      const files = request.result.createObjectStore('files', { keyPath: 'path' });
      files.createIndex('revision', 'revision');
      request.result.createObjectStore('meta');
    };
    const connection = await result(request);
    // The user has cleared the site's data, or a later version wants to upgrade it.
    const forget = () => {
      connection.close();
      this.#connection = null;
    };
    connection.onclose = forget;
    connection.onversionchange = forget;
    return connection;
  }
}
