// The way from a review to the puzzles.

/** @import { Study } from '../study.js' */
import { link } from '../address.js';
import { fill, html } from '../dom.js';
import { announce } from '../notices.js';
import { askPuzzles } from './due.js';
import { button, keepingFocus } from './widgets.js';

export class PracticeOffer {
  #element = html('div', { class: 'actions practice' });
  /** What was said on adding mistakes, and whose they were. */
  #added = { note: '', players: /** @type {number[]} */ ([]) };
  #study;
  #sides;
  #scope;

  /** @param {Study} study @param {string[]} sides @param {AbortSignal} scope */
  constructor(study, sides, scope) {
    this.#study = study;
    this.#sides = sides;
    this.#scope = scope;
  }

  /** The players who made a mistake or worse, but for an engine at this board. */
  #erring() {
    const { report, view } = this.#study;
    const marked = report?.moves.filter((it) => it.mark && it.mark !== 'inaccuracy') ?? [];
    return (view.people ?? [0, 1]).filter((player) =>
      marked.some((it) => it.player === player + 1),
    );
  }

  draw() {
    const { note, players } = this.#added;
    const offers = this.#erring()
      .filter((player) => !players.includes(player))
      .map((player) =>
        button(`Practise ${this.#sides[player]}’s mistakes`, () => this.#add([player]), {
          class: 'small quiet',
        }),
      );
    const onward = html('a', { href: link('puzzles') }, 'Solve puzzles');
    keepingFocus(this.#element, () =>
      fill(this.#element, offers, note ? html('small', {}, note, ' ', onward) : null),
    );
    return this.#element;
  }

  /** A person's own mistakes are added as a review ends. Those of another game are added on request. */
  addOwn() {
    this.#added = { note: '', players: [] };
    const own = this.#study.view.people ? this.#erring() : [];
    return own.length > 0 ? this.#add(own) : this.draw();
  }

  /** @param {number[]} players */
  async #add(players) {
    const study = this.#study;
    const review = study.report;
    if (!review) return;
    const [record, { swapped }] = [study.lineRecord(study.plies[review.moves.length]), study.view];
    const { note } = await askPuzzles(
      { kind: 'add', record, swapped, review, players },
      this.#scope,
    );
    this.#added = { note, players: [...this.#added.players, ...players] };
    this.draw();
    announce(note);
  }
}
