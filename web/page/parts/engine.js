// The engine beside the analysis board: its verdict, its lines and the evaluation bar.

/** @import { Line } from '../board/notes.js' */
/** @import { AnalysisReport, Place, View, WordedVerdict } from '../messages.js' */
import { tone } from '../board/notes.js';
import { fill, html, set } from '../dom.js';
import { recall, remember } from '../memory.js';
import { reasonOf } from '../notices.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { assessment, chancesOf, state } from '../words.js';
import { button, chip } from './widgets.js';

/** @typedef {AnalysisReport<WordedVerdict>} Report */

/**
 * @typedef {object} Listener
 * @property {(lines: Line[]) => void} onLines
 * @property {(moves: string[] | null) => unknown} onPreview
 * @property {(moves: string[]) => unknown} onPlay
 */

const LINES_LISTED = 3;
/** Lets a held arrow key pass over positions without starting a search in each. */
const SETTLE_MS = 60;

/** @param {number} speed */
function writeSpeed(speed) {
  return speed >= 1e6
    ? `${(speed / 1e6).toFixed(1)}M nodes/s`
    : `${Math.round(speed / 1e3)}k nodes/s`;
}

export class EnginePanel {
  #switch = html('input', {
    type: 'checkbox',
    role: 'switch',
    'aria-label': 'Engine',
    checked: recall('engine', true),
  });
  #verdict = html('strong');
  #detail = html('small');
  #deeper = button('Deeper', () => this.#search(true), { class: 'small' });
  #lines = html('div', { class: 'lines-list' });
  #share = html('div');
  bar = html(
    'div',
    { class: 'bar', role: 'meter', 'aria-valuemin': 0, 'aria-valuemax': 100 },
    this.#share,
  );
  element = html(
    'section',
    { class: 'engine', 'aria-label': 'Engine' },
    html(
      'div',
      { class: 'head' },
      this.#switch,
      html('div', {}, this.#verdict, this.#detail),
      this.#deeper,
    ),
    this.#lines,
  );
  /** @type {{place: Place, view: View} | null} */
  #subject = null;
  /** @type {Report | null} */
  #report = null;
  /** The moves that are shown on the board, if any. */
  #previewed = '';
  #next;
  #listener;

  /** @param {View} view @param {Listener} listener @param {AbortSignal} scope */
  constructor({ sides, colours }, listener, scope) {
    this.#listener = listener;
    this.#next = succession(scope);
    const [first, second] = colours;
    this.#share.className = first;
    this.bar.classList.add(second);
    set(this.bar, { 'aria-label': `${sides[0]}’s chances`, 'aria-valuenow': 50 });
    this.#switch.addEventListener('change', () => {
      remember('engine', this.#switch.checked);
      this.#clear();
      this.#search(false);
    });
    this.#lines.addEventListener('pointerleave', () => this.#preview(null));
    this.#lines.addEventListener('focusout', () => this.#preview(null));
  }

  get lines() {
    return this.#report?.lines ?? [];
  }

  /** Stops, and forgets all that was found. @param {string} [why] */
  stop(why = '') {
    this.#subject = null;
    this.#clear();
    fill(this.#verdict, why);
    if (!why) return;
    this.bar.classList.add('idle');
    set(this.element, { 'data-state': 'idle' });
  }

  /** @param {Place} place @param {View} view */
  start(place, view) {
    this.#subject = { place, view };
    const signal = this.#next();
    fill(this.#verdict, state(view));
    setTimeout(() => signal.aborted || this.#search(false), SETTLE_MS);
  }

  #clear() {
    this.#next();
    this.#report = null;
    this.#previewed = '';
    this.#deeper.hidden = true;
    fill(this.#lines);
    fill(this.#detail);
    set(this.element, { 'data-state': this.#switch.checked ? 'waiting' : 'off' });
    this.#listener.onLines([]);
  }

  /** @param {boolean} deep */
  async #search(deep) {
    if (!this.#subject) return;
    const { place, view } = this.#subject;
    if (!this.#switch.checked) {
      this.bar.classList.add('idle');
      fill(this.#verdict, state(view));
      return fill(this.#detail, 'The engine is off');
    }
    this.#deeper.hidden = true;
    // A deeper search starts shallow again, and must not replace what is known until it is past it.
    const known = deep ? (this.#report?.depth ?? 0) : 0;
    const show = (/** @type {Report} */ it) => it.depth >= known && this.#show(it, view, false);
    if (this.#report) this.#show(this.#report, view, false);
    try {
      const found = await ask('analyse', { place, deep }, this.#next(), show);
      this.#show(
        found.depth >= known || found.outcome ? found : (this.#report ?? found),
        view,
        true,
      );
      this.#deeper.hidden = deep || found.lines.every((line) => line.outcome);
    } catch (error) {
      fill(this.#detail, reasonOf(error));
    }
  }

  /** @param {Report} report @param {View} view @param {boolean} isDone */
  #show(report, view, isDone) {
    const { outcome, phrase, player, depth, nodes, seconds } = report;
    const [speed, chances] = [nodes / Math.max(seconds, 1e-3), chancesOf(report, player, 1)];
    const words = view.mover === null ? state(view) : assessment(phrase, view.sides[player - 1]);
    this.#report = report;
    set(this.element, { 'data-state': isDone ? 'done' : 'searching' });
    fill(this.#verdict, words);
    const basis = html(
      'span',
      { class: outcome ? 'basis proven' : 'basis' },
      outcome ? 'Proven' : 'Estimate',
    );
    const effort = [!outcome && `depth ${depth}`, !isDone && writeSpeed(speed)].filter(Boolean);
    fill(this.#detail, view.mover === null ? 'The game is over' : [basis, effort.join(' · ')]);
    this.bar.classList.remove('idle');
    this.bar.style.setProperty('--share', `${chances * 100}%`);
    set(this.bar, {
      'aria-valuenow': Math.round(chances * 100),
      'aria-valuetext': words,
      title: words,
    });
    // The lines hold still under the pointer.
    if (this.#previewed) return;
    fill(
      this.#lines,
      report.lines.slice(0, LINES_LISTED).map((line) => this.#line(line, view)),
    );
    this.#listener.onLines(report.lines);
  }

  /** @param {Line} line @param {View} view */
  #line(line, view) {
    const { pv: names, movers } = line;
    /** @param {number} shown @param {number} played */
    const handlers = (shown, played) => ({
      type: 'button',
      // Not on entering: a line that appears under a resting pointer must not hide the position.
      onpointermove: (/** @type {Event} */ event) =>
        event instanceof PointerEvent &&
        event.pointerType !== 'touch' &&
        this.#preview(names.slice(0, shown)),
      onfocus: () => this.#preview(names.slice(0, shown)),
      onclick: () => this.#listener.onPlay(names.slice(0, played)),
    });
    const words = assessment(line.phrase, view.sides[movers[0] - 1]);
    const label = {
      class: `score-label ${tone(line)}`,
      title: words,
      'aria-label': `Play ${names[0]}: ${words}`,
    };
    const tokens = names.map((move, index) =>
      html(
        'button',
        { ...handlers(index + 1, index + 1), class: 'move', tabindex: -1 },
        chip(view.colours[movers[index] - 1]),
        move,
      ),
    );
    return html(
      'div',
      { class: 'line' },
      html('button', { ...handlers(names.length, 1), ...label }, line.label),
      html('div', {}, tokens),
    );
  }

  /** @param {string[] | null} moves */
  #preview(moves) {
    const previewed = moves?.join(' ') ?? '';
    if (previewed === this.#previewed) return;
    this.#previewed = previewed;
    this.#listener.onPreview(moves);
    const [report, view] = [this.#report, this.#subject?.view];
    // The focus may be on its way to the next line.
    setTimeout(() => {
      const isIdle = !this.#previewed && view && report && report === this.#report;
      if (isIdle) this.#show(report, view, this.element.dataset.state === 'done');
    });
  }
}
