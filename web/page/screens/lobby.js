// The first screen: the choice of a game and of who plays it.

/** @import { Screen } from '../main.js' */
/** @import { VariantForm, View } from '../messages.js' */
import { go, link } from '../address.js';
import { picture } from '../board/painter.js';
import { defaultGame, GAMES, lastVariant, rememberVariant, taglineOf } from '../catalog.js';
import { fill, html } from '../dom.js';
import { recall, remember } from '../memory.js';
import { ratingNote } from '../parts/rating.js';
import { RulesForm, rulesButton } from '../parts/rules.js';
import { button, choice, keepingFocus, row, select, sideOptions } from '../parts/widgets.js';
import { ask, viewOf } from '../socket.js';
import { succession } from '../tasks.js';
import { family, state } from '../words.js';

const DEFAULTS = {
  game: '',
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
  const settings = { ...DEFAULTS, ...recall('wish', DEFAULTS) };
  const named = query.get('game');
  const position = query.get('position') ?? 'start';
  const rules = await (named
    ? ask('rules', named, scope)
    : ask('rules', settings.game || defaultGame(), scope).catch(() =>
        ask('rules', defaultGame(), scope),
      ));
  // A position that is handed over keeps its colours.
  if (named) settings.starts = query.has('swapped') ? '1' : '0';
  const view = await viewOf(
    rules.game,
    position,
    scope,
    position !== 'start' && query.has('swapped'),
  );
  const screen = new Lobby({ rules, view, position, settings }, scope);
  return { title: 'New game', element: screen.build() };
}

class Lobby {
  #preview = html('div', { class: 'preview' });
  #players = html('div', { class: 'rows' });
  #view;
  #position;
  #settings;
  #form;
  #next;
  #nextRating;

  /**
   * @param {{rules: VariantForm, view: View, position: string, settings: typeof DEFAULTS}} start
   * @param {AbortSignal} scope
   */
  constructor({ rules, view, position, settings }, scope) {
    this.#view = view;
    this.#position = position;
    this.#settings = settings;
    this.#next = succession(scope);
    this.#nextRating = succession(scope);
    this.#form = new RulesForm(rules, (game) => this.#selectVariant(game), scope);
    this.#draw();
  }

  build() {
    const cards = choice(
      'Game',
      GAMES.map(({ name, title, sample }) => [name, picture(sample), html('span', {}, title)]),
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
    const form = html('div', { class: 'form' }, this.#form.element, this.#players, actions);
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
  async #selectVariant(game) {
    if (game === this.#view.game) return;
    this.#view = await viewOf(game, 'start', this.#next());
    this.#position = 'start';
    rememberVariant(game);
    this.#change({});
    this.#draw();
  }

  /** @param {Partial<typeof DEFAULTS>} settings */
  #change(settings) {
    this.#settings = { ...this.#settings, ...settings, game: this.#view.game };
    remember('wish', this.#settings);
  }

  #draw() {
    const view = this.#view;
    const text =
      this.#position === 'start' ? taglineOf(view.game) : `From this position: ${state(view)}.`;
    fill(
      this.#preview,
      html('div', { class: 'title' }, html('h2', {}, view.title), rulesButton(view)),
      html('p', { class: 'muted' }, text),
      html('div', { class: 'frame' }, picture(view, false)),
    );
    keepingFocus(this.#players, () => fill(this.#players, this.#rows()));
  }

  #rows() {
    const { mode, levels, side, starts, clock } = this.#settings;
    const { sides } = this.#view;
    /** @param {string} label @param {number} index */
    const level = (label, index) =>
      row(
        label,
        choice(
          label,
          LEVELS.map((it) => [it, it === 'classic' ? 'Classic' : it]),
          levels[index],
          (chosen) => this.#change({ levels: this.#settings.levels.with(index, chosen) }),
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
      mode === 'engine' && this.#position === 'start' && row('Rating', this.#rating()),
      mode === 'engine' &&
        row(
          'You play',
          choice('You play', [...sideOptions(this.#view), ['random', 'Random']], side, (it) =>
            this.#change({ side: it }),
          ),
        ),
      ...(mode === 'watch' ? sides.map((name, index) => level(`${name}’s level`, index)) : []),
      this.#position === 'start' &&
        row(
          'First move',
          choice('First move', sideOptions(this.#view), starts, (it) =>
            this.#change({ starts: it }),
          ),
        ),
      row(
        'Clock',
        select('Clock', [['', 'None'], ...clocks], clock, (it) => this.#change({ clock: it })),
      ),
    ];
  }

  #rating() {
    const playAt = (/** @type {number} */ level) => {
      this.#change({ levels: this.#settings.levels.with(0, `${level}`) });
      return this.#leave('play');
    };
    return ratingNote(this.#view.game, this.#nextRating(), playAt);
  }

  /** @param {string} screen */
  async #leave(screen) {
    if (!(await this.#form.settled)) return this.#form.element.scrollIntoView({ block: 'nearest' });
    this.#change({});
    const { mode, levels, side, starts, clock } = this.#settings;
    const subject = { game: this.#view.game, position: this.#position, swapped: starts === '1' };
    if (screen !== 'play') return go(link(screen, subject));
    const human = side === 'random' ? Math.round(Math.random()) : Number(side);
    const byColour = [0, 1].map((colour) => {
      if (mode === 'watch') return levels[colour];
      return mode === 'humans' || colour === human ? 'human' : levels[0];
    });
    // Player 1 is whoever moves first, so the other colour starts by being player 1's.
    const isReversed = subject.swapped && this.#position === 'start';
    go(
      link('play', {
        ...subject,
        seats: (isReversed ? byColour.reverse() : byColour).join(),
        clock,
      }),
    );
  }
}
