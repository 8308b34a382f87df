// The games on offer: how each is presented, and the variant of it that was chosen last.

import { recall, remember } from './memory.js';
import { family } from './words.js';

/** `sample` is a game and a position for the picture. */
export const GAMES = [
  {
    name: 'connect4',
    title: 'Connect Four',
    aim: 'Drop discs into the columns. The first to make a line, in any direction, wins.',
    sample: ['connect4', '44453355326'],
  },
  {
    name: 'kalah',
    title: 'Kalah',
    aim: 'Sow the stones of one of your pits anticlockwise, and move again if the last falls in your store. The fuller store wins.',
    sample: ['kalah:pits=3,stones=4', '1 2'],
  },
  {
    name: 'reversi',
    title: 'Reversi',
    aim: 'Enclose a line of the other colour to flip it. Whoever has more discs at the end wins.',
    sample: ['reversi', 'f5d6c3d3c4f4f6f3e6e7'],
  },
  {
    name: 'gomoku',
    title: 'Gomoku',
    aim: 'Place a stone on any point. The first to line up five wins.',
    sample: ['gomoku:size=7', 'd4 e5 e3 c5 d5 d3 c4 e4 e6'],
  },
  {
    name: 'pente',
    title: 'Pente',
    aim: 'Line up five, or win on captures: enclose a pair between two of your stones to take it.',
    sample: ['pente:opening=free', 'K10 L10 J11 M10 L12 J9 H8 K12 L8'],
  },
];

/** A game with the keys that it was last given. @param {string} name */
export function lastVariant(name) {
  return recall(`rules.${name}`, name);
}

/** @param {string} game With any keys. */
export function rememberVariant(game) {
  remember(`rules.${family(game)}`, game);
}

/** @param {string} game With any keys. */
export function aimOf(game) {
  return GAMES.find(({ name }) => name === family(game))?.aim ?? '';
}
