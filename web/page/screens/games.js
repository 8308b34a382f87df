// The saved games and studies, and those that were deleted lately.

/** @import { Screen } from '../main.js' */
/** @import { SavedItem, SavedKind, SavedSummary } from '../messages.js' */
import { link } from '../address.js';
import { picture } from '../board/painter.js';
import { fill, html } from '../dom.js';
import { backupSection } from '../parts/backup.js';
import { button, chip, iconButton, linkButton } from '../parts/widgets.js';
import { ask } from '../socket.js';
import { count, sentence, variant } from '../words.js';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @type {{show: string, label: string, kind: SavedKind | null, none: string}[]} */
const LISTS = [
  {
    show: '',
    label: 'Games',
    kind: 'game',
    none: 'No games yet. Each one that you play is saved here, move by move.',
  },
  {
    show: 'studies',
    label: 'Studies',
    kind: 'study',
    none: 'No studies yet. Each move, comment and review on the analysis board is saved here.',
  },
  {
    show: 'deleted',
    label: 'Deleted',
    kind: null,
    none: 'Nothing is here. What you delete can be restored for 30 days.',
  },
];

/** @param {URLSearchParams} query @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function games(query, scope) {
  const chosen = LISTS.find(({ show }) => show === query.get('show')) ?? LISTS[0];
  const { kind } = chosen;
  const list = html('ul', { class: 'saved' });
  const empty = html(
    'div',
    { class: 'empty' },
    html('p', {}, chosen.none),
    kind === 'game' && linkButton('New game', link(''), 'play'),
    kind === 'study' && linkButton('New study', link('analyse'), 'search'),
  );
  const more = button('Show more', () => load(), { class: 'wide' });
  const load = async () => {
    more.disabled = true;
    const skip = list.querySelectorAll(':scope > :not(.gone)').length;
    const page = await ask('list', { kind, skip }, scope).finally(() => {
      more.disabled = false;
    });
    list.append(...page.items.map((saved) => new Entry(saved, kind === null, scope).element));
    more.hidden = !page.more;
  };
  await load();
  const tabs = LISTS.map((it) =>
    html(
      'a',
      { href: link('games', { show: it.show }), 'aria-current': it === chosen && 'page' },
      it.label,
    ),
  );
  const title = 'My games';
  const head = html(
    'div',
    { class: 'head' },
    html('h1', {}, title),
    html('nav', { class: 'lists', 'aria-label': 'Lists' }, tabs),
  );
  return {
    title,
    element: html('div', { class: 'game-list' }, head, list, empty, more, backupSection()),
  };
}

class Entry {
  element = html('li');
  #saved;
  #scope;
  #date;
  #name;

  /** @param {SavedItem} saved @param {boolean} isDeleted @param {AbortSignal} scope */
  constructor(saved, isDeleted, scope) {
    this.#saved = saved;
    this.#scope = scope;
    this.#date = DATE.format(saved.modified * 1000);
    this.#name = `${saved.summary?.title ?? `Damaged ${saved.kind}`} of ${this.#date}`;
    this.#draw(isDeleted);
  }

  /** @param {boolean} isDeleted */
  #draw(isDeleted) {
    const { kind, id, summary, damage } = this.#saved;
    const href = kind === 'game' ? link('play', { id }) : link('analyse', { study: id });
    const restore = async () => {
      await this.#restore(id);
      this.element.classList.add('gone');
    };
    const actions = isDeleted
      ? [button('Restore', restore, { icon: 'undo' })]
      : [
          summary?.open && linkButton('Resume', href, 'play'),
          summary && kind === 'study' && linkButton('Open', href, 'search'),
          summary &&
            kind === 'game' &&
            linkButton('Review', link('analyse', { saved: id, review: true }), 'graph'),
          iconButton(`Delete the ${this.#name}`, 'trash', () => this.#delete()),
        ];
    const about = summary
      ? describe(summary, isDeleted ? `Deleted ${kind} · ${this.#date}` : this.#date)
      : [html('h2', {}, this.#name), html('p', { class: 'fault' }, sentence(damage ?? ''))];
    const opens = isDeleted ? {} : { href, 'aria-label': `Open the ${this.#name}` };
    fill(
      this.element,
      summary && html('a', opens, picture(summary.view)),
      html('div', { class: 'about' }, about, html('div', { class: 'actions' }, actions)),
    );
  }

  /** The entry keeps its room, so that no other comes under the pointer. */
  async #delete() {
    const { kind, id } = this.#saved;
    const deleted = await this.#busy(ask('delete', { kind, id }, this.#scope));
    const undo = async () => {
      await this.#restore(deleted ?? '');
      this.element.classList.remove('gone');
    };
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    this.element.classList.add('gone');
    fill(
      this.element,
      html('p', { class: 'muted', role: 'status' }, `The ${this.#name} is deleted.`),
      deleted && button('Undo', undo, { icon: 'undo' }),
    );
    this.#focus();
  }

  /** @param {string} id */
  async #restore(id) {
    const { kind } = this.#saved;
    this.#saved = {
      ...this.#saved,
      id: await this.#busy(ask('restore', { kind, id }, this.#scope)),
    };
    this.#draw(false);
    this.#focus();
  }

  /** @template T @param {Promise<T>} work */
  #busy(work) {
    this.element.inert = true;
    return work.finally(() => {
      this.element.inert = false;
    });
  }

  #focus() {
    const first = this.element.querySelector('a, button');
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}

/** @param {SavedSummary} summary @param {string} date */
function describe({ title, names, standing, view }, date) {
  const rules = [title.startsWith(view.title) ? '' : view.title, variant(view.game)];
  const players = names?.map((name, player) =>
    html('span', {}, chip(view.colours[player]), html('bdi', {}, name)),
  );
  return [
    html(
      'h2',
      {},
      html('bdi', {}, title),
      ' ',
      html('small', {}, rules.filter(Boolean).join(' · ')),
    ),
    players && html('p', { class: 'names' }, players),
    standing && html('p', { class: 'standing' }, html('b', {}, standing)),
    html('p', { class: 'muted' }, `${count(view.ply, 'move')} · ${date}`),
  ];
}
