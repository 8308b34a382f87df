// "Try this move again": the player looks for the better move, with the engine's values hidden.

/** @import { MoveReport, Place, View } from '../messages.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { button, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(view: View, isTried: boolean) => unknown} onView
 * @property {(move: string) => unknown} onFound The player goes on from a good move.
 * @property {() => unknown} onAnswer
 * @property {() => unknown} onLeave
 */

export class Retry {
  element = html('div', { class: 'card retry', role: 'status' });
  #task;
  #listener;
  #next;

  /**
   * @param {{place: Place, view: View, judged: MoveReport}} task The position before the move.
   * @param {Listener} listener @param {AbortSignal} signal
   */
  constructor(task, listener, signal) {
    this.#task = task;
    this.#listener = listener;
    this.#next = succession(signal);
    this.#pose();
  }

  #pose() {
    this.#next();
    const { view, judged } = this.#task;
    this.#listener.onView(view, false);
    this.#say(
      `Find a better move for ${view.sides[judged.player - 1]}`,
      `${judged.move} was played. Make another on the board.`,
    );
  }

  /** @param {string} title @param {string} text @param {HTMLElement} [first] */
  #say(title, text, first) {
    const answer = button('Show the answer', this.#listener.onAnswer, { class: 'small' });
    const leave = button('Leave', this.#listener.onLeave, { class: 'small' });
    const actions = html('div', { class: 'actions' }, first, answer, leave);
    keepingFocus(this.element, () =>
      fill(this.element, html('strong', {}, title), html('p', {}, text), actions),
    );
  }

  /** @param {string} typed */
  async attempt(typed) {
    const signal = this.#next();
    const { place, judged } = this.#task;
    const view = await ask('view', { ...place, moves: [...place.moves, typed] }, signal);
    const tried = view.last?.move ?? typed;
    this.#listener.onView(view, true);
    this.#say(`Checking ${tried}…`, '');
    const { move: played, best, before } = judged;
    const { accepted, title, text } = await ask(
      'retry',
      { place, tried, played, best, chances: before.win_chance, proven: before.outcome !== null },
      signal,
    );
    const next = accepted
      ? button('Go on', () => this.#listener.onFound(tried), { class: 'small primary' })
      : button('Try again', () => this.#pose(), { class: 'small primary' });
    this.#say(`${accepted ? '✓' : '✗'} ${title}`, text, next);
  }
}
