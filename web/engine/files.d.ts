// `web/build` writes `files.js`.

import type { BuiltFile } from './calls.js';

export const MODULE: BuiltFile;
/** By game, and then by the name that the module knows each as. */
export const WEIGHTS: Record<string, Record<string, BuiltFile>>;
