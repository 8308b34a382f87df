// "Try this move again": the player looks for the better move, with the engine's values hidden.

/** @import { Child } from '../dom.js' */
/** @import { RetryAttempt, View } from '../messages.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { showWithBoard } from './layout.js';
import { lineButton } from './reason.js';
import { button, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(view: View, isTried: boolean) => unknown} onView
 * @property {(line: string[], signal: AbortSignal) => unknown} onLine Plays it from the position.
 * @property {(move: string) => unknown} onFound The player goes on from a good move.
 * @property {() => unknown} onAnswer
 * @property {() => unknown} onLeave
 * @property {(isAccepted: boolean, verdict: string[]) => unknown} [onJudged]
 */

export class Retry {
  element = html('div', { class: 'card retry', role: 'status' });
  #task;
  #view;
  #listener;
  #leave;
  #next;

  /**
   * @param {Omit<RetryAttempt, 'tried'>} task @param {View} view The position before the move.
   * @param {Listener} listener @param {AbortSignal} signal @param {string} [leave] Names `onLeave`.
   */
  constructor(task, view, listener, signal, leave = 'Leave') {
    this.#task = task;
    this.#view = view;
    this.#listener = listener;
    this.#leave = leave;
    this.#next = succession(signal);
    this.#pose();
  }

  #pose() {
    this.#next();
    const view = this.#view;
    this.#listener.onView(view, false);
    this.#say(
      `Find a better move for ${view.sides[view.mover ?? 0]}`,
      `${this.#task.played} was played. Make another on the board.`,
    );
  }

  /** @param {string} title @param {string} text @param {Child} [first] @param {Child} [why] */
  #say(title, text, first, why) {
    const answer = button('Show the answer', this.#listener.onAnswer, { class: 'small' });
    const leave = button(this.#leave, this.#listener.onLeave, { class: 'small' });
    const actions = html('div', { class: 'actions' }, first, answer, leave);
    keepingFocus(this.element, () =>
      fill(
        this.element,
        html('div', { class: 'head' }, html('strong', {}, title), why),
        html('p', {}, text),
        actions,
      ),
    );
    // The card may not be in the page yet.
    requestAnimationFrame(() => showWithBoard(this.element));
  }

  /** @param {string} typed */
  async attempt(typed) {
    const signal = this.#next();
    const { place } = this.#task;
    const view = await ask('view', { ...place, moves: [...place.moves, typed] }, signal);
    const tried = view.last?.move ?? typed;
    this.#listener.onView(view, true);
    this.#say(`Checking ${tried}…`, '');
    const { accepted, title, text, reason } = await ask('retry', { ...this.#task, tried }, signal);
    const next = accepted
      ? button('Go on', () => this.#listener.onFound(tried), { class: 'small primary' })
      : button('Try again', () => this.#pose(), { class: 'small primary' });
    /** @param {string[] | null} line */
    const onLine = (line) => {
      const shown = this.#next();
      return line ? this.#listener.onLine(line, shown) : this.#listener.onView(view, true);
    };
    const verdict = [
      `${accepted ? '✓' : '✗'} ${title}`,
      reason ? `It ${reason.text}. ${text}` : text,
    ];
    this.#say(verdict[0], verdict[1], next, reason && lineButton(reason.line, onLine));
    this.#listener.onJudged?.(accepted, verdict);
  }
}
