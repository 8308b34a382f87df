// The opening explorer: what was played in the position, by whom, and how it went.

/** @import { Line } from '../board/notes.js' */
/** @import { Exploration, Explored, ExploredMove, GameSummary, Place, View } from '../messages.js' */
import { link } from '../address.js';
import { tone } from '../board/notes.js';
import { fill, html, set } from '../dom.js';
import { recall, remember } from '../memory.js';
import { reasonOf } from '../notices.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { assessment, variant } from '../words.js';
import { ExplorerFilters } from './explorer-filters.js';
import { button, chip, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(move: string) => unknown} onPlay
 * @property {(side: number, opponent: ExplorerFilters['wanted']) => unknown} onDrill
 */

/** From this width on it has a column of its own. */
const WIDE = matchMedia('(width >= 1200px)');
/** A narrower part of a result bar has no room for its figure. */
const LEAST_LABELLED = 0.16;
const RESULTS = { p1: '1–0', p2: '0–1', draw: '½–½' };

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString('en');
}

/**
 * Player 1's wins, the draws and player 2's wins, whoever is to move.
 * @param {{wins: number, draws: number, losses: number}} tally @param {number} mover 1 or 2.
 * @param {View} view
 */
function resultBar({ wins, draws, losses }, mover, { sides, colours }) {
  const counts = mover === 1 ? [wins, draws, losses] : [losses, draws, wins];
  const words = `${sides[0]} won ${counts[0]}, drawn ${counts[1]}, ${sides[1]} won ${counts[2]}`;
  const parts = [colours[0], 'draws', colours[1]].map((colour, index) => {
    const share = counts[index] / (wins + draws + losses);
    const part = html(
      'span',
      { class: colour },
      share >= LEAST_LABELLED && `${Math.round(share * 100)}%`,
    );
    part.style.flexGrow = `${counts[index]}`;
    return share > 0 && part;
  });
  return html('div', { class: 'results', role: 'img', 'aria-label': words, title: words }, parts);
}

/** @param {GameSummary} game @param {View} view */
function sample({ id, ply, players, result, date, event }, { sides, colours }) {
  const names = players.map((name, player) =>
    html('span', {}, chip(colours[player]), html('bdi', {}, name ?? sides[player])),
  );
  const href = link('analyse', { explored: id, at: ply });
  const occasion = html('small', {}, [date, event].filter(Boolean).join(' · '));
  return html(
    'li',
    {},
    html('a', { href }, names, html('b', {}, result && RESULTS[result]), occasion),
  );
}

export class ExplorerPanel {
  #toggle = button('Explorer', () => this.#switch(), { icon: 'book', class: 'small quiet' });
  /** Holds its button in the panel, and itself too where the window is not wide. */
  slot = html('div', { class: 'explorer-slot' }, this.#toggle);
  #element = html('section', { class: 'explorer', 'aria-label': 'Explorer' });
  #found = html('div', { class: 'found' });
  #isOn = recall('explorer', false);
  /** @type {{place: Place, view: View} | null} */
  #subject = null;
  /** The cell for each move's value. @type {Map<ExploredMove, HTMLElement>} */
  #cells = new Map();
  /** @type {Line[]} */
  #lines = [];
  #filters;
  #listener;
  #next;

  /** @param {View} view @param {Listener} listener @param {AbortSignal} scope */
  constructor(view, listener, scope) {
    this.#listener = listener;
    this.#next = succession(scope);
    this.#filters = new ExplorerFilters(view, () => this.#ask(), scope);
    const drills = view.sides.map((name, side) =>
      button(`Drill as ${name}`, () => listener.onDrill(side, this.#filters.wanted), {
        class: 'small',
      }),
    );
    const title = 'Play this board’s moves from memory, against the replies in these games';
    fill(
      this.#element,
      html('div', { class: 'head' }, html('h2', {}, 'Explorer'), this.#filters.menu),
      this.#filters.element,
      this.#found,
      html('div', { class: 'actions even', title }, drills),
    );
    WIDE.addEventListener('change', () => this.place(), { signal: scope });
  }

  /** Puts it where it belongs, once the slot is in the layout. */
  place() {
    set(this.#toggle, { 'aria-pressed': `${this.#isOn}` });
    if (!this.#isOn) this.#element.remove();
    else (WIDE.matches ? this.slot.closest('.layout') : this.slot)?.append(this.#element);
  }

  /** The moves stay on show until the next position's come, but cannot be chosen. @param {string} [why] */
  stop(why = '') {
    this.#next();
    this.#subject = null;
    set(this.#element, { 'aria-busy': `${!why}` });
    if (why) fill(this.#found);
  }

  /** @param {Place} place @param {View} view */
  start(place, view) {
    this.#subject = { place, view };
    this.#ask();
  }

  /** Shows the engine's values beside the moves. @param {Line[]} lines */
  value(lines) {
    this.#lines = lines;
    const { sides = [], mover = null } = this.#subject?.view ?? {};
    for (const [{ move, equivalents }, cell] of this.#cells) {
      const line = lines.find((it) => it.move === move || equivalents.includes(it.move));
      const title = line && assessment(line.phrase, sides[mover ?? 0]);
      fill(cell, line && html('span', { class: `score-label ${tone(line)}`, title }, line.label));
    }
  }

  #switch() {
    this.#isOn = !this.#isOn;
    remember('explorer', this.#isOn);
    this.place();
    this.#ask();
  }

  async #ask() {
    const signal = this.#next();
    if (!this.#subject || !this.#isOn) return;
    const { place, view } = this.#subject;
    set(this.#element, { 'aria-busy': 'true' });
    try {
      const explored = await ask('explore', { place, ...this.#filters.wanted }, signal);
      if (!this.#filters.offer(explored)) return;
      keepingFocus(this.#element, () => this.#show(explored, view));
    } catch (error) {
      fill(this.#found, html('p', { class: 'fault', role: 'alert' }, reasonOf(error)));
    }
    set(this.#element, { 'aria-busy': 'false' });
  }

  /** @param {Explored} explored @param {View} view */
  #show({ exploration, database }, view) {
    const { games, players, samples, other_rules: others, position } = exploration;
    const note = (/** @type {string} */ text) => html('p', { class: 'muted' }, text);
    const source = database ? 'or add some with “plyforge db import”' : 'or play some';
    const advice = position === 'start' ? ` Open a file under Filters, ${source}.` : '';
    const rules = others.map((it) => variant(it) || 'the usual rules').join('; ');
    this.#cells.clear();
    fill(
      this.#found,
      players.length > 1 &&
        note(
          `The name fits ${players.slice(0, 3).join('; ')}${players.length > 3 ? ' and more' : ''}.`,
        ),
      games === 0 ? note(`No game has this position.${advice}`) : this.#table(exploration, view),
      games > 0 &&
        html(
          'ul',
          { 'aria-label': 'Latest games' },
          samples.map((it) => sample(it, view)),
        ),
      games === 0 && rules !== '' && note(`There are games under other rules: ${rules}.`),
    );
    this.value(this.#lines);
  }

  /** @param {Exploration} exploration @param {View} view */
  #table(exploration, view) {
    /** @param {Node | string} name @param {ExploredMove | Exploration} tally @param {HTMLElement} value */
    const cells = (name, tally, value) => [
      html('th', { scope: 'row' }, name),
      html('td', {}, grouped(tally.games)),
      html('td', {}, resultBar(tally, exploration.player, view)),
      value,
    ];
    const rows = exploration.moves.map((it) => {
      const value = html('td');
      const name = html('button', { type: 'button', 'aria-label': `Play ${it.move}` }, it.move);
      const onclick = () => this.#subject?.view === view && this.#listener.onPlay(it.move);
      this.#cells.set(it, value);
      return html('tr', { onclick }, cells(name, it, value));
    });
    const headings = ['Move', 'Games', 'Results', 'Engine'];
    return html(
      'table',
      {},
      html(
        'thead',
        {},
        html(
          'tr',
          {},
          headings.map((it) => html('th', { scope: 'col' }, it)),
        ),
      ),
      html('tbody', {}, rows),
      html('tfoot', {}, html('tr', {}, cells('All', exploration, html('td')))),
    );
  }
}
