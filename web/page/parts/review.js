// The review of the main line: its progress, graph and figures, and the verdict on one move.

/** @import { Judged, Report, View } from '../messages.js' */
/** @import { Study } from '../study.js' */
/** @import { Ply } from '../tree.js' */
import { GLYPHS, markClass } from '../board/notes.js';
import { fill, html } from '../dom.js';
import { announce } from '../notices.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { end } from '../tree.js';
import { capital, count } from '../words.js';
import { graph } from './graph.js';
import { button, chip, keepingFocus } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {() => void} onChange The marks are new, or the review has begun or ended.
 * @property {(ply: Ply) => unknown} onChoose
 * @property {(ply: Ply, judged: Judged) => unknown} onRetry
 * @property {(ply: Ply, judged: Judged) => unknown} onAnswer
 */

/**
 * A player's expected score, as a percentage.
 * @param {number} chances Player 1's. @param {number} player
 */
export function percent(chances, player) {
  return `${Math.round(100 * (player === 0 ? chances : 1 - chances))}%`;
}

export class ReviewPanel {
  element = html('section', { class: 'review', 'aria-label': 'Review' });
  #stop = button('Stop', () => this.discard(), { class: 'small' });
  #progress = html('progress', { 'aria-label': 'Moves reviewed' });
  #status = html('span');
  #running = html('div', { class: 'running' }, this.#status, this.#progress, this.#stop);
  #body = html('div');
  /** The plies that are reviewed, from the start. @type {Ply[]} */
  #line;
  /** What is done of a review that is under way. @type {Report | null} */
  #partial = null;
  #current;
  #study;
  #sides;
  #colours;
  #listener;
  #next;

  /**
   * @param {Study} study @param {View} view @param {Listener} listener
   * @param {AbortSignal} scope
   */
  constructor(study, { sides, colours }, listener, scope) {
    this.#study = study;
    this.#sides = sides;
    this.#colours = colours;
    this.#listener = listener;
    this.#current = study.root;
    this.#next = succession(scope);
    this.#line = [study.root, ...study.mainLine().slice(0, study.report?.moves.length ?? 0)];
    fill(this.element, this.#running, this.#body);
  }

  get isRunning() {
    return this.#partial !== null;
  }

  marks() {
    const moves = this.#study.report?.moves ?? [];
    return new Map(moves.flatMap(({ number, mark }) => (mark ? [[this.#line[number], mark]] : [])));
  }

  async start() {
    const study = this.#study;
    this.#line = [study.root, ...study.mainLine()];
    study.report = null;
    this.#partial = { moves: [], accuracy: [null, null], deciding: null };
    this.#listener.onChange();
    fill(this.#status, 'Waiting for the engine');
    this.#progress.removeAttribute('value');
    try {
      study.report = await ask(
        'review',
        study.lineRecord(end(study.root)),
        this.#next(),
        (partial) => {
          const [done, all] = [partial.moves.length, this.#line.length - 1];
          this.#partial = { ...partial, moves: partial.moves.toReversed() };
          this.#progress.value = done / all;
          fill(this.#status, `Reviewing ${done} of ${all}`);
          this.show(this.#current);
        },
      );
      announce('The review is done.');
    } finally {
      this.#partial = null;
      this.#listener.onChange();
    }
  }

  discard() {
    this.#next();
    this.#study.report = null;
    this.#partial = null;
    this.#listener.onChange();
  }

  /** Whether the moves that were reviewed are still the main line. */
  isValid() {
    const isSame = this.#line.slice(1).every((ply, index) => this.#line[index].children[0] === ply);
    return isSame || !(this.#partial ?? this.#study.report);
  }

  /**
   * @param {Ply} current @param {HTMLElement} [card] Takes the place of the verdict on the move.
   */
  show(current, card) {
    this.#current = current;
    this.#running.hidden = !this.isRunning;
    const report = this.#partial ?? this.#study.report;
    const length = this.#study.mainLine().length;
    this.element.hidden = length === 0;
    const start = (/** @type {string} */ label) =>
      button(label, () => this.start(), { icon: 'graph', class: 'wide' });
    if (!report) return fill(this.#body, start('Review the game'));
    const number = this.#line[current.ply] === current ? current.ply : null;
    const game = {
      length: this.#line.length - 1,
      current: number,
      sides: this.#sides,
      colours: this.#colours,
    };
    const chart = graph(report.moves, game, (chosen) =>
      this.#listener.onChoose(this.#line[chosen]),
    );
    if (this.isRunning) return fill(this.#body, chart);
    const figures = html(
      'div',
      { class: 'figures' },
      [0, 1].map((player) => this.#figures(report, player)),
    );
    const verdict = card ?? this.#verdict(report, report.moves[(number ?? 0) - 1]);
    keepingFocus(this.#body, () =>
      fill(this.#body, chart, figures, verdict, length > game.length && start('Review again')),
    );
  }

  /** Goes to the next of these moves, or round to the first. @param {Judged[]} moves */
  #cycle(moves) {
    const next = moves.find(({ number }) => number > this.#current.ply) ?? moves[0];
    this.#listener.onChoose(this.#line[next.number]);
  }

  /** @param {Report} report @param {number} player */
  #figures({ moves, accuracy }, player) {
    const side = this.#sides[player];
    const counts = Object.keys(GLYPHS).flatMap((mark) => {
      const marked = moves.filter((it) => it.player === player && it.mark === mark);
      const label = `${side}: ${count(marked.length, mark)}`;
      const attributes = {
        type: 'button',
        class: markClass(mark),
        title: label,
        'aria-label': label,
      };
      const onclick = () => this.#cycle(marked);
      return marked.length > 0
        ? [html('button', { ...attributes, onclick }, html('b', {}, GLYPHS[mark]), marked.length)]
        : [];
    });
    const figure = accuracy[player] === null ? '–' : `${Math.round(accuracy[player])}%`;
    const name = html('span', { class: 'unseen' }, side);
    return html(
      'div',
      {},
      html(
        'p',
        { class: 'accuracy' },
        chip(this.#colours[player]),
        name,
        html('b', {}, figure),
        html('small', {}, 'accuracy'),
      ),
      html('p', { class: 'counts' }, counts.length > 0 ? counts : html('small', {}, 'No mistakes')),
    );
  }

  /** @param {Report} report @param {Judged | undefined} judged */
  #verdict({ moves, deciding }, judged) {
    const marked = moves.filter((it) => it.mark);
    const onward =
      marked.length > 0 && button('Next mistake', () => this.#cycle(marked), { class: 'small' });
    if (!judged?.mark) {
      const decider =
        deciding &&
        button('Deciding move', () => this.#listener.onChoose(this.#line[deciding]), {
          class: 'small',
        });
      return onward && html('div', { class: 'actions' }, onward, decider || null);
    }
    const { number, player, mark, before, after } = judged;
    const ply = this.#line[number];
    const [from, to] = [before, after].map((it) => percent(it.chances, player));
    const basis = before.proven && after.proven ? 'proven' : 'estimated';
    return html(
      'div',
      { class: `card ${markClass(mark)}`, role: 'status' },
      html('strong', {}, `${capital(mark)}: ${ply.move}`),
      html(
        'p',
        {},
        `${this.#sides[player]}’s chances fall from ${from} to ${to} (${basis}).`,
        number === deciding && ' It decided the game.',
      ),
      html(
        'div',
        { class: 'actions' },
        button('Try this move again', () => this.#listener.onRetry(ply, judged), {
          class: 'small primary',
        }),
        button('Better line', () => this.#listener.onAnswer(ply, judged), { class: 'small' }),
        onward && button('Next', () => this.#cycle(marked), { class: 'small' }),
      ),
    );
  }
}
