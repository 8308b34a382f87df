// The first screen: the choice of a game and of who plays it.

/** @import { Screen } from '../main.js' */
/** @import { Rules, View } from '../messages.js' */
import { go, link } from '../address.js';
import { picture } from '../board/painter.js';
import { aimOf, GAMES, lastVariant, rememberVariant } from '../catalog.js';
import { fill, html } from '../dom.js';
import { recall, remember } from '../memory.js';
import { RulesForm } from '../parts/rules.js';
import { button, choice, colours, keepingFocus, row, select } from '../parts/widgets.js';
import { ask, viewOf } from '../socket.js';
import { succession } from '../tasks.js';
import { family, state } from '../words.js';

const USUAL = {
  game: 'connect4',
  mode: 'engine',
  levels: ['3', '5'],
  side: '0',
  starts: '0',
  clock: '',
};
const LEVELS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'classic'];
/** In seconds. */
const CLOCKS = [
  [60, 0],
  [120, 1],
  [180, 2],
  [300, 3],
  [600, 5],
  [900, 10],
  [1800, 20],
];

/** @param {URLSearchParams} query @param {AbortSignal} scope @returns {Promise<Screen>} */
export async function lobby(query, scope) {
  const wish = { ...USUAL, ...recall('wish', USUAL) };
  const named = query.get('game');
  const position = query.get('position') ?? 'start';
  const samples = Promise.all(GAMES.map(({ sample }) => viewOf(sample[0], sample[1], scope)));
  const rules = await (named
    ? ask('rules', named, scope)
    : ask('rules', wish.game, scope).catch(() => ask('rules', USUAL.game, scope)));
  const view = await viewOf(rules.game, position, scope);
  const screen = new Lobby({ rules, view, position, wish }, scope);
  return { title: 'New game', element: screen.build(await samples) };
}

class Lobby {
  #preview = html('div', { class: 'preview' });
  #seats = html('div', { class: 'rows' });
  #view;
  #position;
  #wish;
  #form;
  #next;

  /**
   * @param {{rules: Rules, view: View, position: string, wish: typeof USUAL}} start
   * @param {AbortSignal} scope
   */
  constructor({ rules, view, position, wish }, scope) {
    this.#view = view;
    this.#position = position;
    this.#wish = wish;
    this.#next = succession(scope);
    this.#form = new RulesForm(rules, (game) => this.#turnTo(game), scope);
    this.#draw();
  }

  /** @param {View[]} samples */
  build(samples) {
    const cards = choice(
      'Game',
      GAMES.map(({ name, title }, index) => [
        name,
        picture(samples[index]),
        html('span', {}, title),
      ]),
      family(this.#view.game),
      (name) => this.#form.choose(lastVariant(name)),
      'cards',
    );
    const actions = html(
      'div',
      { class: 'actions' },
      button('Play', () => this.#leave('play'), { icon: 'play', class: 'primary large' }),
      button('Analyse', () => this.#leave('analyse'), { icon: 'search' }),
      button('Set up', () => this.#leave('edit'), { icon: 'edit' }),
    );
    const form = html('div', { class: 'form' }, this.#form.element, this.#seats, actions);
    const title = html('h1', { class: 'unseen' }, 'New game');
    return html(
      'div',
      { class: 'lobby' },
      title,
      cards,
      html('div', { class: 'sheet' }, this.#preview, form),
    );
  }

  /** @param {string} game */
  async #turnTo(game) {
    if (game === this.#view.game) return;
    this.#view = await viewOf(game, 'start', this.#next());
    this.#position = 'start';
    rememberVariant(game);
    this.#change({});
    this.#draw();
  }

  /** @param {Partial<typeof USUAL>} wish */
  #change(wish) {
    this.#wish = { ...this.#wish, ...wish, game: this.#view.game };
    remember('wish', this.#wish);
  }

  #draw() {
    const view = this.#view;
    const text =
      this.#position === 'start' ? aimOf(view.game) : `From this position: ${state(view)}.`;
    fill(
      this.#preview,
      html('h2', {}, view.title),
      html('p', { class: 'muted' }, text),
      html('div', {}, picture(view, false)),
    );
    keepingFocus(this.#seats, () => fill(this.#seats, this.#rows()));
  }

  #rows() {
    const { mode, levels, side, starts, clock } = this.#wish;
    const { sides } = this.#view;
    /** @param {string} label @param {number} index */
    const level = (label, index) =>
      row(
        label,
        choice(
          label,
          LEVELS.map((it) => [it, it === 'classic' ? 'Classic' : it]),
          levels[index],
          (chosen) => this.#change({ levels: this.#wish.levels.with(index, chosen) }),
          'segments levels',
        ),
      );
    const players = choice(
      'Players',
      [
        ['engine', 'Vs engine'],
        ['humans', 'Two people'],
        ['watch', 'Two engines'],
      ],
      mode,
      (chosen) => {
        this.#change({ mode: chosen });
        this.#draw();
      },
    );
    const clocks = CLOCKS.map(([initial, increment]) => [
      `${initial}_${increment}`,
      `${initial / 60} min${increment ? ` + ${increment} s a move` : ''}`,
    ]);
    return [
      row('Players', players),
      mode === 'engine' && level('Level', 0),
      mode === 'engine' &&
        row(
          'You play',
          choice('You play', [...colours(sides), ['random', 'Random']], side, (it) =>
            this.#change({ side: it }),
          ),
        ),
      ...(mode === 'watch' ? sides.map((name, index) => level(`${name}’s level`, index)) : []),
      this.#position === 'start' &&
        row(
          'First move',
          choice('First move', colours(sides), starts, (it) => this.#change({ starts: it })),
        ),
      row(
        'Clock',
        select('Clock', [['', 'None'], ...clocks], clock, (it) => this.#change({ clock: it })),
      ),
    ];
  }

  /** @param {string} screen */
  async #leave(screen) {
    await this.#form.settled;
    this.#change({});
    const { mode, levels, side, starts, clock } = this.#wish;
    const subject = { game: this.#view.game, position: this.#position };
    if (screen !== 'play') return go(link(screen, subject));
    const human = side === 'random' ? Math.round(Math.random()) : Number(side);
    const byColour = [0, 1].map((colour) => {
      if (mode === 'watch') return levels[colour];
      return mode === 'humans' || colour === human ? 'human' : levels[0];
    });
    // Player 1 is whoever moves first, so the other colour starts by being player 1's.
    const swapped = starts === '1' && this.#position === 'start';
    go(
      link('play', {
        ...subject,
        seats: (swapped ? byColour.reverse() : byColour).join(),
        clock,
        swapped,
      }),
    );
  }
}
