// The saved games.

/** @import { Screen } from '../main.js' */
/** @import { GameListItem, GameSummary } from '../messages.js' */
import { link } from '../address.js';
import { picture } from '../board/painter.js';
import { html } from '../dom.js';
import { announce } from '../notices.js';
import { button, dialog, iconButton, linkButton } from '../parts/widgets.js';
import { ask } from '../socket.js';
import { count, result, sentence, state, variant } from '../words.js';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @param {URLSearchParams} _ @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function games(_, scope) {
  const list = html('ul', { class: 'saved' });
  const empty = html(
    'div',
    { class: 'empty' },
    html('p', {}, 'No games yet. Each one that you play is saved here, move by move.'),
    linkButton('New game', link(''), 'play'),
  );
  const more = button('More games', () => load(), { class: 'wide' });
  const load = async () => {
    more.disabled = true;
    const page = await ask('games', list.childElementCount, scope).finally(() => {
      more.disabled = false;
    });
    list.append(...page.games.map((saved) => listItem(saved, scope)));
    more.hidden = !page.more;
  };
  await load();
  const title = 'My games';
  return {
    title,
    element: html('div', { class: 'game-list' }, html('h1', {}, title), list, empty, more),
  };
}

/** @param {GameListItem} saved @param {AbortSignal} scope */
function listItem({ id, modified, summary, damage }, scope) {
  const date = DATE.format(modified * 1000);
  const name = `${summary?.view.title ?? 'Damaged game'} of ${date}`;
  const erase = iconButton(`Delete the ${name}`, 'trash', () => {
    const confirm = async () => {
      question.close();
      await ask('delete', id, scope);
      element.remove();
      announce('Deleted.');
    };
    const answers = [
      button('Keep it', () => question.close()),
      button('Delete', confirm, { class: 'danger' }),
    ];
    const question = dialog(
      'Delete this game?',
      html('p', {}, `${name}. This cannot be undone.`),
      html('div', { class: 'actions' }, answers),
    );
  });
  const parts = summary
    ? describe(id, summary, date, erase)
    : [
        html(
          'div',
          { class: 'about' },
          html('h2', {}, name),
          html('p', { class: 'fault' }, sentence(damage ?? '')),
          erase,
        ),
      ];
  const element = html('li', {}, parts);
  return element;
}

/** @param {string} id @param {GameSummary} summary @param {string} date @param {HTMLElement} erase */
function describe(id, { names, view, ending }, date, erase) {
  const resume = link('play', { id });
  const standing = ending ? result(ending, view.sides) : state(view);
  const actions = html(
    'div',
    { class: 'actions' },
    !ending && linkButton('Resume', resume, 'play'),
    linkButton('Review', link('analyse', { saved: id, review: true }), 'graph'),
    erase,
  );
  return [
    html('a', { href: resume, 'aria-label': `Open the ${view.title} of ${date}` }, picture(view)),
    html(
      'div',
      { class: 'about' },
      html('h2', {}, view.title, ' ', html('small', {}, variant(view.game))),
      html('p', {}, html('bdi', {}, names[0]), ' – ', html('bdi', {}, names[1])),
      html('p', { class: 'muted' }, html('b', {}, standing), ` · ${count(view.ply, 'move')}`),
      html('p', { class: 'muted' }, date),
      actions,
    ),
  ];
}
