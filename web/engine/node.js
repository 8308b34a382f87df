// The npm package in Node.

/** @import { Platform } from './calls.js' */
/** @import { EngineOptions } from './index.js' */
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { PlatformEngine } from './api.js';

export { games } from './api.js';
export { PlyforgeError } from './client.js';

/** @type {Platform} */
const NODE = {
  spawn(hear) {
    // The program's own flags, such as `--input-type`, may not suit a worker.
    const worker = new Worker(new URL('./node-worker.js', import.meta.url), { execArgv: [] });
    worker.on('message', hear).on('error', (error) => hear({ kind: 'crash', text: `${error}` }));
    return {
      send: (message) => worker.postMessage(message),
      terminate: () => worker.terminate(),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  },
  async read({ url, size }, onBytes) {
    const bytes = await readFile(url);
    onBytes(size);
    return bytes;
  },
  cores: availableParallelism(),
};

export class Engine extends PlatformEngine {
  /** @param {EngineOptions} [options] */
  constructor(options) {
    super(NODE, options);
  }
}
