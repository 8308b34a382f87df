// The player's rating in a variant, and the level that suits it.

import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { button } from './widgets.js';

/**
 * A line that fills itself in. Without the saved games there is no rating, and it stays empty.
 * @param {string} game @param {AbortSignal} signal
 * @param {(level: number) => unknown} onChoose
 */
export function ratingNote(game, signal, onChoose) {
  const element = html('p', { class: 'rating' });
  ask('rating', game, signal).then(
    ({ text, level }) => {
      const offer = button(`Play level ${level}`, () => onChoose(level), { class: 'small' });
      fill(element, html('span', {}, text), offer);
    },
    () => {},
  );
  return element;
}
