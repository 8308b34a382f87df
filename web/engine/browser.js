// The npm package in a browser.

/** @import { EngineOptions } from './index.js' */
import { PlatformEngine } from './api.js';
import { BROWSER } from './browser-platform.js';

export { games } from './api.js';
export { PlyforgeError } from './client.js';

export class Engine extends PlatformEngine {
  /** @param {EngineOptions} [options] */
  constructor(options) {
    super(BROWSER, options);
  }
}
