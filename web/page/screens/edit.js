// The position editor. Any board may be drawn here; the server says whether it is a position.

/** @import { Draft } from '../draft.js' */
/** @import { Screen } from '../main.js' */
/** @import { Spot, VariantForm, View } from '../messages.js' */
import { go, link, note } from '../address.js';
import { Board } from '../board/board.js';
import { defaultGame } from '../catalog.js';
import { isRepeat } from '../clicks.js';
import { fill, html } from '../dom.js';
import { draftOf, fitted, pitCount, resized, viewOfDraft } from '../draft.js';
import { announce, reasonOf } from '../notices.js';
import { gameMenu } from '../parts/game-menu.js';
import { layout } from '../parts/layout.js';
import { RulesForm, rulesButton } from '../parts/rules.js';
import { button, choice, input, keepingFocus, row, sideOptions } from '../parts/widgets.js';
import { ask, viewOf } from '../socket.js';
import { succession } from '../tasks.js';
import { count, sentence, state } from '../words.js';

/** More than any game allows, so that the server is the one to refuse. */
const MAX_STONES = 999;

/** @param {URLSearchParams} query @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function edit(query, scope) {
  const rules = await ask('rules', query.get('game') ?? defaultGame(), scope);
  const swapped = query.has('swapped');
  const [start, view] = await Promise.all(
    ['start', query.get('position') ?? 'start'].map((it) => viewOf(rules.game, it, scope, swapped)),
  );
  const editor = new Editor({ rules, start, swapped }, scope);
  editor.open(view, history.state?.draft);
  return { title: `${view.title} editor`, element: editor.element };
}

class Editor {
  #title = html('div', { class: 'title' });
  #fields = html('div', { class: 'rows' });
  #verdict = html('p', { role: 'status' });
  #setup = input(
    'Setup',
    {
      class: 'code',
      // Not on `change`, which comes too late for a click on a button that is still disabled.
      oninput: () => {
        this.#position = this.#read();
      },
    },
    () => {},
  );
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
  #isStart = false;
  #options;
  #swapped;
  /** @type {Draft} */
  #draft;
  #start;
  #board;
  #form;
  #next;
  #nextRules;

  /** @param {{rules: VariantForm, start: View, swapped: boolean}} game @param {AbortSignal} scope */
  constructor({ rules, start, swapped }, scope) {
    this.#options = rules.editor;
    this.#swapped = swapped;
    this.#start = start;
    this.#draft = draftOf(start, start);
    this.#next = succession(scope);
    this.#nextRules = succession(scope);
    this.#board = new Board(start, { onSpot: (spot) => this.#touch(spot) });
    this.#form = new RulesForm(rules, (game) => this.#changeRules(game), scope);
    const resets = html(
      'div',
      { class: 'actions even' },
      button('Clear', () => this.#clear()),
      button('Starting position', () => this.#load(this.#start)),
    );
    const form = html(
      'div',
      { class: 'editor' },
      this.#form.element,
      this.#fields,
      resets,
      row('Setup', this.#setup),
    );
    const games = gameMenu('Other game', (game) => go(link('edit', { game })));
    const exits = html('div', { class: 'actions even' }, this.#exits);
    this.element = layout({
      top: [html('div', { class: 'head' }, this.#title, games)],
      stage: [this.#board.element],
      panel: [form, html('div', { class: 'exits' }, this.#verdict, exits)],
    });
    this.element.classList.add('editing');
    this.#drawTitle();
  }

  /** @param {View} view @param {Draft} [draft] What this entry of the history had on the board. */
  open(view, draft) {
    if (!draft) return this.#load(view);
    this.#draft = draft;
    this.#changed();
  }

  #drawTitle() {
    fill(this.#title, html('h1', {}, 'Set up'), rulesButton(this.#start));
  }

  /** The pieces stay, unless they are those of the start. @param {string} game */
  async #changeRules(game) {
    const signal = this.#nextRules();
    const [was, start] = [this.#start, await viewOf(game, 'start', signal, this.#swapped)];
    const isUntouched = this.#isStart && fitted(this.#draft, was).outside === 0;
    const draft = resized(this.#draft, was, start);
    // A board is built for one size.
    const board = new Board(viewOfDraft(draft, start), { onSpot: (spot) => this.#touch(spot) });
    this.#board.element.replaceWith(board.element);
    [this.#board, this.#start, this.#draft] = [board, start, draft];
    this.#drawTitle();
    if (isUntouched) this.#load(start);
    else this.#changed();
  }

  /**
   * The position stands as it is, with any state that is not on the board, until it is edited.
   * @param {View} view @param {boolean} [isTyped] Whether the field has it already.
   */
  #load(view, isTyped = false) {
    this.#draft = draftOf(view, this.#start);
    this.#next();
    this.#draw(true);
    if (!isTyped) this.#setup.value = view.setup;
    const position = this.#accept(view, null);
    this.#position = Promise.resolve(position);
    return position;
  }

  async #read() {
    const [{ game }, text] = [this.#start, this.#setup.value];
    for (const exit of this.#exits) exit.disabled = false;
    try {
      return this.#load(await viewOf(game, text, this.#next(), this.#swapped), true);
    } catch (error) {
      return this.#refuse(error);
    }
  }

  #clear() {
    const { mover } = this.#draft;
    this.#draft = { stones: [], pits: [[], []], stores: [0, 0], score: [0, 0], mover };
    this.#changed();
  }

  /** @param {Spot} spot */
  #touch({ x, y }) {
    const [draft, length] = [this.#draft, pitCount(this.#start)];
    if (length > 0) {
      const [counts, index] = x < length ? [draft.pits[y], x] : [draft.stores, y];
      counts[index] = Math.max(0, (counts[index] ?? 0) + (this.#tool < 0 ? -1 : 1));
      announce(`${counts[index]}`);
    } else {
      if (isRepeat()) return;
      const old = draft.stones.find((it) => it.x === x && it.y === y);
      const adds = this.#tool >= 0 && old?.player !== this.#tool;
      draft.stones = draft.stones.filter((it) => it !== old);
      if (adds) draft.stones.push({ x, y, player: this.#tool, number: null });
      announce(adds ? this.#start.sides[this.#tool] : 'Empty');
    }
    this.#changed();
  }

  /** @param {boolean} hasFields Not while a field is being left, which would lose the focus. */
  #draw(hasFields) {
    this.#board.show(viewOfDraft(this.#draft, this.#start), { near: this.#start.near });
    if (hasFields) keepingFocus(this.#fields, () => fill(this.#fields, this.#rows()));
  }

  #changed(hasFields = true) {
    this.#draw(hasFields);
    this.#note(null, this.#draft);
    this.#position = this.#compose();
  }

  /** @param {string | null} position @param {Draft | null} draft Needed where the text does not say all. */
  #note(position, draft) {
    this.#isStart = position === 'start';
    note(link('edit', { game: this.#start.game, position, swapped: this.#swapped }), { draft });
  }

  async #compose() {
    const { outside: _, ...board } = fitted(this.#draft, this.#start);
    try {
      const draft = { ...board, game: this.#start.game, swapped: this.#swapped };
      const view = await ask('compose', draft, this.#next());
      this.#setup.value = view.setup;
      return this.#accept(view, this.#draft);
    } catch (error) {
      return this.#refuse(error);
    }
  }

  /** @param {View} view @param {Draft | null} draft @returns {string} The position as text. */
  #accept(view, draft) {
    const position = view.setup === this.#start.setup ? 'start' : view.setup;
    this.#say([sentence(state(view)), view.prompt].join(' ').trim(), true);
    this.#note(position, draft);
    return position;
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#say(reasonOf(error), false);
    return null;
  }

  /** @param {string} text @param {boolean} isSound */
  #say(text, isSound) {
    const { outside } = fitted(this.#draft, this.#start);
    const spare = outside > 0 && ` This size leaves out ${count(outside, this.#options.piece)}.`;
    this.#verdict.className = isSound ? 'muted' : 'fault';
    fill(this.#verdict, text, spare);
    for (const exit of this.#exits) exit.disabled = !isSound;
  }

  /** @param {string} screen */
  async #leave(screen) {
    if (!(await this.#form.settled)) return this.#form.element.scrollIntoView({ block: 'center' });
    const position = await this.#position;
    if (position) go(link(screen, { game: this.#start.game, position, swapped: this.#swapped }));
  }

  /** @param {string} label @param {number[]} counts @param {number} index */
  #counter(label, counts, index) {
    const attributes = {
      type: 'number',
      min: 0,
      max: MAX_STONES,
      value: counts[index] ?? 0,
      title: label,
      oninput: () => {
        counts[index] = Math.max(0, Math.min(MAX_STONES, Math.floor(Number(field.value)) || 0));
        this.#changed(false);
      },
    };
    const field = input(label, attributes, () => {});
    return field;
  }

  #rows() {
    const { sides, tally } = this.#start;
    const { piece, mover: hasMover, score: hasScore } = this.#options;
    const hasPits = pitCount(this.#start) > 0;
    const tools = choice(
      'Place',
      hasPits
        ? [
            ['0', `Adds a ${piece}`],
            ['-1', 'Takes one'],
          ]
        : [...sideOptions(this.#start), ['-1', 'Erase']],
      `${this.#tool}`,
      (tool) => {
        this.#tool = Number(tool);
      },
    );
    const movers = choice('To move', sideOptions(this.#start), `${this.#draft.mover}`, (chosen) => {
      this.#draft.mover = Number(chosen);
      this.#changed();
    });
    const scores = tally && hasScore ? sides.map((side) => `${side} ${tally.caption}`) : [];
    return [
      row(hasPits ? 'Place' : 'Place', tools),
      row(
        'To move',
        hasMover
          ? movers
          : html('span', { class: 'muted' }, `Follows from the number of ${piece}s`),
      ),
      ...(hasPits ? sides.map((side, player) => this.#pitsRow(side, player)) : []),
      ...scores.map((name, player) => row(name, this.#counter(name, this.#draft.score, player))),
    ];
  }

  /** @param {string} side @param {number} player */
  #pitsRow(side, player) {
    const { pits, stores } = this.#draft;
    const counters = Array.from({ length: pitCount(this.#start) }, (_, pit) =>
      this.#counter(`${side}’s pit ${pit + 1}`, pits[player], pit),
    );
    const store = this.#counter(`${side}’s store`, stores, player);
    return row(side, html('div', { class: 'counters' }, counters, store));
  }
}
