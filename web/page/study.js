// A record under analysis. The address holds one line of it, and the tab remembers the rest.
// The session edits it; here it is only kept.

/** @import { Place, ReviewReport, StudyAction, StudyView } from './messages.js' */
/** @import { Ply } from './tree.js' */
import { go, link } from './address.js';
import { recall, remember } from './memory.js';
import { editStudy } from './records.js';
import { end, linked, movesTo, path } from './tree.js';

/** @typedef {{view: StudyView, report: ReviewReport | null}} StoredStudy */

const MOST_STORED = 12;

/** A study may be too large to be stored, and must open all the same. @type {Study | null} */
let latest = null;

export class Study {
  /** @param {StudyView} view @param {string} [id] */
  constructor(view, id = Math.random().toString(36).slice(2)) {
    this.id = id;
    this.view = view;
    /** The start and the moves, by number. */
    this.plies = linked(view.moves, view.comment);
    /** The review of the main line, or of its first part. @type {ReviewReport | null} */
    this.report = null;
  }

  /** The study that this entry of the history belongs to. */
  static current() {
    const id = history.state?.study;
    if (latest?.id === id) return latest;
    const stored = recall(
      `study.${id}`,
      /** @type {StoredStudy | null} */ (null),
      'sessionStorage',
    );
    return stored?.view && Object.assign(new Study(stored.view, id), { report: stored.report });
  }

  get root() {
    return this.plies[0];
  }

  store() {
    latest = this;
    const others = recall('studies', [''], 'sessionStorage').filter((id) => id !== this.id);
    for (const id of others.splice(MOST_STORED)) remember(`study.${id}`, null, 'sessionStorage');
    remember('studies', [this.id, ...others], 'sessionStorage');
    remember(`study.${this.id}`, { view: this.view, report: this.report }, 'sessionStorage');
  }

  /** Shows it on the analysis board. */
  open() {
    this.store();
    go(this.link(end(this.root)), { study: this.id });
  }

  /**
   * Gives the ply to show, and how many moves of the main line are as before. All plies are new.
   * @param {Ply} ply @param {StudyAction} action @param {AbortSignal} signal
   */
  async edit(ply, action, signal) {
    const { record, stated } = this.view;
    const { view, at, unchanged } = await editStudy(
      { record, stated, at: ply.number, action },
      signal,
    );
    this.view = view;
    this.plies = linked(view.moves, view.comment);
    return { ply: this.plies[at], unchanged };
  }

  /** The plies of the main line, from the start. */
  mainLine() {
    return this.plies.filter((ply) => ply.main);
  }

  /** @param {Ply} ply @param {string[]} [more] @returns {Place} */
  place(ply, more = []) {
    const { game, position, swapped } = this.view;
    return { game, position, swapped, moves: [...movesTo(ply), ...more] };
  }

  /** The address of a ply, with the rest of its line. @param {Ply} ply */
  link(ply) {
    const { game, position, swapped, moves } = this.place(end(ply));
    const at = ply.ply === moves.length ? null : ply.ply;
    return link('analyse', { game, position, moves: moves.join(' '), at, swapped });
  }

  /** The moves to a ply alone, in JSON Lines. @param {Ply} ply */
  lineRecord(ply) {
    const { game, position, players } = this.view;
    const setup = position === 'start' ? null : position;
    const moves = path(ply).map((it) => it.move);
    return JSON.stringify({ format: 1, game, setup, players, moves });
  }

  /** The whole record, in JSON Lines. */
  record() {
    return this.view.record;
  }
}
