// The module and each game's weights, fetched when they are first needed.

/** @import { Platform } from './calls.js' */
import { PlyforgeError } from './client.js';
import { MODULE, WEIGHTS } from './files.js';

/** @typedef {{game: string, loaded: number, total: number}} Download In bytes. */
/** @typedef {[name: string, bytes: Uint8Array][]} GameFiles */

/** A file has not come, so that trying again may help. */
export class DownloadError extends PlyforgeError {}

export class Loader {
  #read;
  #onDownload;
  /** @type {Promise<WebAssembly.Module> | null} */
  #module = null;
  /** Those under way, which engines share. @type {Map<string, Promise<GameFiles>>} */
  #downloads = new Map();

  /** @param {Platform['read']} read @param {(download: Download) => void} [onDownload] */
  constructor(read, onDownload) {
    this.#onDownload = onDownload;
    /** @type {Platform['read']} */
    this.#read = (file, onBytes) =>
      read(file, onBytes).catch((cause) => {
        throw new DownloadError(`the engine cannot be downloaded: ${cause.message}`, { cause });
      });
  }

  /** From bytes, since a host may give the file any media type. */
  compile = () => {
    this.#module ??= this.#read(MODULE, () => {})
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error) => {
        this.#module = null;
        if (error instanceof DownloadError) throw error;
        throw new PlyforgeError(`the engine cannot run here: ${error.message}`);
      });
    return this.#module;
  };

  /** @param {string} game Without keys. */
  weights(game) {
    const download =
      this.#downloads.get(game) ?? this.#download(game).finally(() => this.#downloads.delete(game));
    this.#downloads.set(game, download);
    return download;
  }

  /** @param {string} game @returns {Promise<GameFiles>} */
  async #download(game) {
    const files = Object.entries(WEIGHTS[game] ?? {});
    const total = files.reduce((sum, [, file]) => sum + file.size, 0);
    /** @type {GameFiles} */
    const loaded = [];
    let before = 0;
    for (const [name, file] of files) {
      const tell = (/** @type {number} */ count) =>
        this.#onDownload?.({ game, loaded: before + count, total });
      loaded.push([name, await this.#read(file, tell)]);
      before += file.size;
    }
    return loaded;
  }
}
