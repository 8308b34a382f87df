// "Try this move again": the player looks for the better move, with the engine's values hidden.

/** @import { Judged, Place, View } from '../messages.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { percent } from './review.js';
import { button, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(view: View, isTried: boolean) => unknown} onView
 * @property {(move: string) => unknown} onFound The player goes on from a good move.
 * @property {() => unknown} onAnswer
 * @property {() => unknown} onLeave
 */

/** A move that gives up less of the expected score earns no mark in the library's review. */
const INACCURACY = 0.07;

export class Retry {
  element = html('div', { class: 'card retry', role: 'status' });
  #task;
  #listener;
  #next;

  /**
   * @param {{place: Place, view: View, judged: Judged, played: string}} task The position before the move.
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
    const { view, judged, played } = this.#task;
    this.#listener.onView(view, false);
    this.#say(
      `Find a better move for ${view.sides[judged.player]}`,
      `${played} was played. Make another on the board.`,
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
    const { place, judged, played } = this.#task;
    const after = { ...place, moves: [...place.moves, typed] };
    const view = await ask('view', after, signal);
    const move = view.last?.move ?? typed;
    this.#listener.onView(view, true);
    const again = button('Try again', () => this.#pose(), { class: 'small primary' });
    const onward = button('Go on', () => this.#listener.onFound(move), { class: 'small primary' });
    if (move === played)
      return this.#say(`${move} is the move that was played`, 'There is a better one.', again);
    if (move === judged.best[0])
      return this.#say(`✓ ${move} is the best move`, 'Well found.', onward);
    this.#say(`Weighing ${move}…`, '');
    const { worth } = await ask('hint', after, signal);
    const lost = (judged.before.chances - worth.chances) * (judged.player === 0 ? 1 : -1);
    const [kept, most] = [worth, judged.before].map((it) => percent(it.chances, judged.player));
    const text = `It leaves ${worth.proven ? '' : 'about '}${kept} chances, and the best move ${most}.`;
    if (lost < INACCURACY) this.#say(`✓ ${move} is good too`, text, onward);
    else this.#say(`✗ ${move} is not good enough`, text, again);
  }
}
