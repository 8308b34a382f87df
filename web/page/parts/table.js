// The layout that the screens with a board share.

/** @import { Child } from '../dom.js' */
/** @import { View } from '../messages.js' */
import { html } from '../dom.js';
import { variant } from '../words.js';

/**
 * @param {{top: Child[], stage: Child[], panel: Child[]}} parts On a phone `top` is above the board.
 */
export function layout({ top, stage, panel }) {
  return html(
    'div',
    { class: 'table' },
    html('div', { class: 'top' }, top),
    html('div', { class: 'stage' }, stage),
    html('div', { class: 'panel' }, panel),
  );
}

/** The game's name, with its keys. @param {View} view */
export function heading({ title, game }) {
  return html('h1', {}, title, ' ', html('small', {}, variant(game)));
}

/** The player whose row is at the bottom if nobody has a seat there. @param {View} view */
export function south({ sides }) {
  return sides[0] === 'North' ? 1 : 0;
}
