// Moves, results and values in words.

/** @import { Ending, View } from './messages.js' */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  // The quotes that suit a terminal are put in a reader's form.
  const quoted = text.trim().replace(/`([^`]*)`/g, '“$1”');
  return capital(quoted) + (/[.…!?]\s*$/.test(text) ? '' : '.');
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  const plural = noun.endsWith('cy') ? `${noun.slice(0, -1)}ies` : `${noun}s`;
  return `${number} ${number === 1 ? noun : plural}`;
}

/** `Red wins by resignation`. @param {Ending} ending @param {string[]} sides */
export function result({ winner, by }, sides) {
  if (winner === null) return 'Draw';
  return `${sides[winner]} wins${by ? { resignation: ' by resignation', time: ' on time' }[by] : ''}`;
}

/** Who is to move, or the board's result. @param {View} view */
export function state({ mover, winner, sides }) {
  return mover === null ? result({ winner, by: null }, sides) : `${sides[mover]} to move`;
}

/** `Red wins in 7 plies`. @param {string} phrase @param {string} side The side to move. */
export function assessment(phrase, side) {
  return `${side} ${phrase}`;
}

/**
 * A player's expected score.
 * @param {{win_chance: number}} verdict @param {number} own Whose verdict it is: 1 or 2.
 * @param {number} player 1 or 2.
 */
export function chancesOf({ win_chance }, own, player) {
  return own === player ? win_chance : 1 - win_chance;
}

/** @param {string | null} mark As `--json` has it. */
export function markName(mark) {
  return mark === 'missed_win' ? 'missed forced win' : mark;
}

/** The keys that differ from the usual: `width 9 · height 7`. @param {string} game */
export function variant(game) {
  return (game.split(':')[1] ?? '').replaceAll('=', ' ').replaceAll(',', ' · ');
}

/** The game without its keys. @param {string} game */
export function family(game) {
  return game.split(':')[0];
}
