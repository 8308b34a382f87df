// Leaving for another game. It is a dialog, since a select would act on the first arrow key.

import { picture } from '../board/painter.js';
import { GAMES, lastVariant } from '../catalog.js';
import { html } from '../dom.js';
import { button, dialog } from './widgets.js';

/** @param {string} label @param {(game: string) => unknown} onChoose Gets it with its last keys. */
export function gameMenu(label, onChoose) {
  const open = () => {
    const entries = GAMES.map(({ name, title, sample }) => {
      const onclick = () => {
        menu.close();
        onChoose(lastVariant(name));
      };
      return html('button', { type: 'button', onclick }, picture(sample), html('span', {}, title));
    });
    const menu = dialog(label, html('div', { class: 'game-menu' }, entries));
    entries[0].focus();
  };
  return button(label, open, { class: 'small' });
}
