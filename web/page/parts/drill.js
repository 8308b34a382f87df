// A drill: the player plays the study's moves from memory, and the explorer's games reply.

/** @import { DrillStep, Filter, GameScope, View } from '../messages.js' */
/** @import { Study } from '../study.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { pause, succession } from '../tasks.js';
import { count } from '../words.js';
import { showWithBoard } from './layout.js';
import { button, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(view: View, isPlayable: boolean, isNew: boolean) => unknown} onView
 * @property {(moves: string[]) => unknown} onAdd The player adds the line to the study.
 * @property {() => unknown} onLeave
 */

/** Between one move and the next, so that each is seen. */
const MOVE_MS = 400;

export class Drill {
  element = html('div', { class: 'card retry drill', role: 'status' });
  /** @type {string[]} */
  #moves = [];
  #isAsking = false;
  #study;
  #side;
  #opponent;
  #listener;
  #next;

  /**
   * @param {Study} study @param {number} side The player's.
   * @param {{scope: GameScope, filter: Filter}} opponent
   * @param {Listener} listener @param {AbortSignal} signal
   */
  constructor(study, side, opponent, listener, signal) {
    this.#study = study;
    this.#side = side;
    this.#opponent = opponent;
    this.#listener = listener;
    this.#next = succession(signal);
    this.#restart();
  }

  /** @param {string} move */
  attempt(move) {
    return this.#isAsking && this.#step(move);
  }

  #restart() {
    this.#moves = [];
    return this.#step(null);
  }

  get #place() {
    return this.#study.place(this.#study.root, this.#moves);
  }

  /** @param {string | null} tried */
  async #step(tried) {
    const signal = this.#next();
    const opponent = { place: this.#place, ...this.#opponent };
    const request = { opponent, study: this.#study.view.held.text, side: this.#side, tried };
    if (tried === null) this.#say('Drill', '');
    const step = await ask('drill', request, signal);
    this.#isAsking = false;
    let view = await ask('view', this.#place, signal);
    for (const [index, move] of step.moves.entries()) {
      this.#listener.onView(view, false, index > 0);
      if (index > 0 || tried === null) await pause(MOVE_MS, signal);
      this.#moves.push(move);
      view = await ask('view', this.#place, signal);
    }
    this.#isAsking = step.state === 'asking' || step.state === 'wrong';
    this.#listener.onView(view, this.#isAsking, step.moves.length > 0);
    this.#tell(step, tried, view);
  }

  /** @param {DrillStep} step @param {string | null} tried @param {View} view */
  #tell({ state, reply, expected }, tried, { sides }) {
    const [own, other] = [sides[this.#side], sides[1 - this.#side]];
    const replied = reply
      ? `${other} plays ${reply.move}, as in ${reply.games} of ${count(reply.total, 'game')}.`
      : '';
    const small = { class: 'small' };
    const show = button(
      'Show the answer',
      () => this.#say(`Your move as ${own}`, `You prepared ${expected.join(' or ')}.`),
      small,
    );
    const add = button('Add it', () => this.#listener.onAdd(this.#moves), {
      class: 'small primary',
    });
    if (state === 'asking') this.#say(`Your move as ${own}`, replied, show);
    else if (state === 'wrong')
      this.#say(`✗ ${tried} is not in your repertoire`, 'Try another move.', show);
    else if (state === 'unprepared') this.#say('You have not prepared this', replied, add);
    else if (state === 'complete') this.#say('✓ The end of your line', replied);
    else this.#say('The games end here', `None of them has a move of ${other} in this position.`);
  }

  /** @param {string} title @param {string} text @param {HTMLElement} [first] */
  #say(title, text, first) {
    const again = button('Start again', () => this.#restart(), { class: 'small' });
    const leave = button('Leave', this.#listener.onLeave, { class: 'small' });
    const actions = html('div', { class: 'actions' }, first, again, leave);
    keepingFocus(this.element, () =>
      fill(this.element, html('strong', {}, title), html('p', {}, text), actions),
    );
    // The card may not be in the page yet.
    requestAnimationFrame(() => showWithBoard(this.element));
  }
}
