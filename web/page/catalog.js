// The games on offer, and the variant of each that was chosen last.

/** @import { CatalogCard } from './messages.js' */
import { recall, remember } from './memory.js';
import { ask } from './socket.js';
import { family } from './words.js';

/** Empty until `loadCatalog` has settled, which is before any screen opens. @type {CatalogCard[]} */
export const GAMES = [];

/** @param {AbortSignal} signal */
export async function loadCatalog(signal) {
  if (GAMES.length === 0) GAMES.push(...(await ask('catalog', null, signal)));
}

/** The game of an address that names none. */
export function defaultGame() {
  return GAMES[0].name;
}

/** A game with the keys that it was last given. @param {string} name */
export function lastVariant(name) {
  return recall(`rules.${name}`, name);
}

/** @param {string} game With any keys. */
export function rememberVariant(game) {
  remember(`rules.${family(game)}`, game);
}

/** @param {string} game With any keys. */
export function taglineOf(game) {
  return GAMES.find(({ name }) => name === family(game))?.tagline ?? '';
}
