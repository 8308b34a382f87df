// A record under analysis. The address holds one line of it, and the tab remembers the rest.

/** @import { Place, Report, Sheet } from './messages.js' */
/** @import { Ply } from './tree.js' */
import { go, link } from './address.js';
import { recall, remember } from './memory.js';
import { end, flatten, grow, movesTo, path } from './tree.js';

/** @typedef {{sheet: Sheet, report: Report | null, played: string}} Kept */

const MOST_KEPT = 12;

/** A study may be too large to be remembered, and must open all the same. @type {Study | null} */
let latest = null;

export class Study {
  /** @param {Sheet} sheet @param {string} [id] */
  constructor(sheet, id = Math.random().toString(36).slice(2)) {
    this.id = id;
    this.sheet = sheet;
    this.root = grow(sheet.steps, sheet.comment);
    /** The review of the main line, or of its first part. @type {Report | null} */
    this.report = null;
    /** The main line that the record's result belongs to. */
    this.played = this.#mainMoves();
  }

  /** The study that this entry of the history belongs to. */
  static current() {
    const id = history.state?.study;
    if (latest?.id === id) return latest;
    const kept = recall(`study.${id}`, /** @type {Kept | null} */ (null), 'sessionStorage');
    return (
      kept && Object.assign(new Study(kept.sheet, id), { report: kept.report, played: kept.played })
    );
  }

  keep() {
    latest = this;
    const others = recall('studies', [''], 'sessionStorage').filter((id) => id !== this.id);
    for (const id of others.splice(MOST_KEPT)) remember(`study.${id}`, null, 'sessionStorage');
    remember('studies', [this.id, ...others], 'sessionStorage');
    const sheet = { ...this.sheet, steps: flatten(this.root) };
    remember(
      `study.${this.id}`,
      { sheet, report: this.report, played: this.played },
      'sessionStorage',
    );
  }

  /** Shows it on the analysis board. */
  open() {
    this.keep();
    go(this.link(end(this.root)), { study: this.id });
  }

  mainLine() {
    return path(end(this.root));
  }

  #mainMoves() {
    return this.mainLine()
      .map((ply) => ply.move)
      .join(' ');
  }

  /** The record's own result, unless the main line has been changed. */
  ending() {
    return this.played === this.#mainMoves() ? this.sheet.ending : null;
  }

  /** @param {Ply} ply @param {string[]} [more] @returns {Place} */
  place(ply, more = []) {
    const { game, position, swapped } = this.sheet;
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
    const { format, game, setup, players } = JSON.parse(this.sheet.head);
    return JSON.stringify({ format, game, setup, players, moves: path(ply).map((it) => it.move) });
  }

  /** The whole record, in JSON Lines as docs/records.md has them. */
  record() {
    const waiting = [{ line: 0, after: 0, first: this.root }];
    const lines = [];
    for (const { line, after, first } of waiting) {
      const moves = [];
      /** @type {Record<number, string>} */
      const comments = {};
      for (let ply = first; ply; ply = ply.children[0]) {
        if (ply.parent) moves.push(ply.move);
        if (ply.comment) comments[moves.length] = ply.comment;
        for (const other of ply.children.slice(1)) {
          waiting.push({ line: lines.length, after: moves.length, first: other });
        }
      }
      lines.push({ line, after, moves, comments });
    }
    const [{ moves, comments }, ...variations] = lines;
    const head = JSON.parse(this.sheet.head);
    if (!this.ending()) {
      head.result = null;
      delete head.tags?.termination;
    }
    return JSON.stringify({ ...head, moves, comments, variations });
  }
}
