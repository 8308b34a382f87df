// The position editor. Any board may be drawn here; the server says whether it is a position.

/** @import { Screen } from '../main.js' */
/** @import { Spot, VariantForm, View } from '../messages.js' */
import { go, link, note } from '../address.js';
import { Board } from '../board/board.js';
import { defaultGame, GAMES, lastVariant } from '../catalog.js';
import { fill, html } from '../dom.js';
import { announce, reasonOf } from '../notices.js';
import { layout } from '../parts/layout.js';
import { RulesForm, rulesButton } from '../parts/rules.js';
import { button, choice, input, keepingFocus, row, select, sideOptions } from '../parts/widgets.js';
import { ask, viewOf } from '../socket.js';
import { succession } from '../tasks.js';
import { family, sentence, state } from '../words.js';

/** More than any game allows, so that the server is the one to refuse. */
const MAX_STONES = 999;

/** @param {URLSearchParams} query @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function edit(query, scope) {
  const rules = await ask('rules', query.get('game') ?? defaultGame(), scope);
  const positions = ['start', query.get('position') ?? 'start'];
  const [start, view] = await Promise.all(positions.map((it) => viewOf(rules.game, it, scope)));
  return { title: `${view.title} editor`, element: new Editor(rules, start, view, scope).element };
}

class Editor {
  #fields = html('div', { class: 'rows' });
  #verdict = html('p', { role: 'status' });
  #setup = input('Setup', { class: 'code' }, (text) => this.#read(text));
  #exits = [
    button('Analyse', () => this.#leave('analyse'), { icon: 'search', class: 'primary' }),
    button('Play from here', () => this.#leave(''), { icon: 'play' }),
  ];
  /** A player, or −1 to take away. */
  #tool = 0;
  /**
   * The position on the board as text, once the server has accepted it.
   * @type {Promise<string | null>}
   */
  #position = Promise.resolve(null);
  #options;
  #draft;
  #start;
  #board;
  #next;

  /** @param {VariantForm} rules @param {View} start @param {View} view @param {AbortSignal} scope */
  constructor(rules, start, view, scope) {
    this.#options = rules.editor;
    this.#start = start;
    this.#draft = view;
    this.#next = succession(scope);
    this.#board = new Board(view, { onSpot: (spot) => this.#touch(spot) });
    const open = (/** @type {string} */ game) => go(link('edit', { game }));
    const games = select(
      'Game',
      GAMES.map((it) => [it.name, it.title]),
      family(view.game),
      (name) => open(lastVariant(name)),
    );
    // Other rules on the same board keep the position.
    const keep = (/** @type {string} */ game) =>
      viewOf(game, this.#setup.value, scope).then(
        ({ setup }) =>
          go(link('edit', { game, position: this.#setup.value === start.setup ? null : setup })),
        () => open(game),
      );
    const resets = html(
      'div',
      { class: 'actions even' },
      button('Clear', () => this.#clear()),
      button('Starting position', () => this.#load(start)),
    );
    const form = html(
      'div',
      { class: 'editor' },
      new RulesForm(rules, keep, scope).element,
      this.#fields,
      resets,
      row('Setup', this.#setup),
      this.#verdict,
    );
    const title = html('div', { class: 'title' }, html('h1', {}, 'Set up'), rulesButton(view));
    this.element = layout({
      top: [html('div', { class: 'head' }, title, games)],
      stage: [this.#board.element],
      panel: [form, html('div', { class: 'actions even' }, this.#exits)],
    });
    this.#load(view);
  }

  /** The position stands as it is, with any state that is not on the board, until it is edited. @param {View} view */
  #load(view) {
    const { board, tally } = structuredClone(view);
    // In a draft each player has their usual side, even if the position comes after a swap.
    const usual = (/** @type {number} */ player) => player ^ view.near;
    if (board.kind === 'grid') {
      Object.assign(board, { winning: [], fouls: [], barred: [] });
      for (const stone of board.stones) stone.player = usual(stone.player);
    }
    if (view.near === 1) tally?.counts.reverse();
    const mover = usual(view.mover ?? 0);
    this.#draft = { ...this.#start, setup: view.setup, board, tally, mover, targets: [] };
    this.#next();
    this.#draw(true);
    this.#position = Promise.resolve(this.#accept(view));
  }

  /** @param {string} text */
  async #read(text) {
    try {
      this.#load(await viewOf(this.#start.game, text, this.#next()));
    } catch (error) {
      this.#refuse(error);
    }
  }

  #clear() {
    const { board, tally } = this.#draft;
    if (board.kind === 'grid') board.stones = [];
    else board.holes.fill(0);
    tally?.counts.fill(0);
    this.#changed();
  }

  /** @param {Spot} spot */
  #touch({ x, y }) {
    const { board, sides } = this.#draft;
    if (board.kind === 'pits') {
      const hole = (y * board.holes.length) / 2 + x;
      board.holes[hole] = Math.max(0, board.holes[hole] + (this.#tool < 0 ? -1 : 1));
      announce(`${board.holes[hole]}`);
    } else {
      const old = board.stones.find((it) => it.x === x && it.y === y);
      const adds = this.#tool >= 0 && old?.player !== this.#tool;
      board.stones = board.stones.filter((it) => it !== old);
      if (adds) board.stones.push({ x, y, player: this.#tool, number: null });
      announce(adds ? sides[this.#tool] : 'Empty');
    }
    this.#changed();
  }

  /** @param {boolean} hasFields Not while a field is being left, which would lose the focus. */
  #draw(hasFields) {
    this.#board.show(this.#draft, {});
    if (hasFields) keepingFocus(this.#fields, () => fill(this.#fields, this.#rows()));
  }

  #changed(hasFields = true) {
    this.#draw(hasFields);
    this.#position = this.#compose();
  }

  async #compose() {
    const { game, board, tally, mover } = this.#draft;
    const [stones, holes] = board.kind === 'grid' ? [board.stones, []] : [[], board.holes];
    /** @type {[number, number]} */
    const score = tally?.counts ?? [0, 0];
    try {
      const draft = { game, stones, holes, score, mover: mover ?? 0 };
      return this.#accept(await ask('compose', draft, this.#next()));
    } catch (error) {
      this.#refuse(error);
      return null;
    }
  }

  /** @param {View} view @returns {string} The position as text. */
  #accept(view) {
    const position = view.setup === this.#start.setup ? 'start' : view.setup;
    this.#setup.value = view.setup;
    this.#verdict.className = 'muted';
    fill(this.#verdict, [sentence(state(view)), view.prompt].join(' ').trim());
    for (const exit of this.#exits) exit.disabled = false;
    note(link('edit', { game: view.game, position }));
    return position;
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#verdict.className = 'fault';
    fill(this.#verdict, reasonOf(error));
    for (const exit of this.#exits) exit.disabled = true;
  }

  /** @param {string} screen */
  async #leave(screen) {
    const position = await this.#position;
    if (position) go(link(screen, { game: this.#draft.game, position }));
  }

  /** @param {string} label @param {number[]} counts @param {number} index */
  #counter(label, counts, index) {
    const attributes = {
      type: 'number',
      min: 0,
      max: MAX_STONES,
      value: counts[index],
      title: label,
    };
    return input(label, attributes, (text) => {
      counts[index] = Math.max(0, Math.min(MAX_STONES, Math.floor(Number(text)) || 0));
      this.#changed(false);
    });
  }

  #rows() {
    const { board, sides, tally, mover } = this.#draft;
    const { piece, mover: hasMover, score: hasScore } = this.#options;
    const tools = choice(
      'A click',
      board.kind === 'pits'
        ? [
            ['0', `Adds a ${piece}`],
            ['-1', 'Takes one'],
          ]
        : [...sideOptions(this.#draft), ['-1', 'Erase']],
      `${this.#tool}`,
      (tool) => {
        this.#tool = Number(tool);
      },
    );
    const movers = choice('To move', sideOptions(this.#draft), `${mover}`, (chosen) => {
      this.#draft.mover = Number(chosen);
      this.#changed();
    });
    return [
      row(board.kind === 'pits' ? 'A click' : 'Place', tools),
      row(
        'To move',
        hasMover
          ? movers
          : html('span', { class: 'muted' }, `Follows from the number of ${piece}s`),
      ),
      ...(board.kind === 'pits'
        ? sides.map((side, player) => this.#pitsRow(side, player, board.holes))
        : []),
      ...(tally && hasScore
        ? sides.map((side, player) =>
            row(
              `${side} ${tally.caption}`,
              this.#counter(`${side} ${tally.caption}`, tally.counts, player),
            ),
          )
        : []),
    ];
  }

  /** @param {string} side @param {number} player @param {number[]} holes */
  #pitsRow(side, player, holes) {
    const length = holes.length / 2;
    const counters = Array.from({ length }, (_, pit) =>
      this.#counter(
        `${side}’s ${pit === length - 1 ? 'store' : `pit ${pit + 1}`}`,
        holes,
        player * length + pit,
      ),
    );
    return row(side, html('div', { class: 'counters' }, counters));
  }
}
