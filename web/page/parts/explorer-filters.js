// Which games the explorer counts.

/** @import { Explored, ExploredFile, Filter, GameScope, View } from '../messages.js' */
import { fill, html } from '../dom.js';
import { recall, remember } from '../memory.js';
import { toast } from '../notices.js';
import { post } from '../records.js';
import { count } from '../words.js';
import { pack } from './import.js';
import { button, input, select } from './widgets.js';

/** The pause in typing after which the games are counted again. */
const TYPING_MS = 300;
const KEY = 'explorer.filter';
/** @type {Filter & {scope: GameScope}} */
const NO_FILTER = { scope: 'all', player: '', colour: '', event: '', years: '', result: '' };

export class ExplorerFilters {
  #chosen = { ...NO_FILTER, ...recall(KEY, {}, 'sessionStorage') };
  #picker = html('input', { type: 'file', multiple: true, hidden: true });
  #summary = html('summary');
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  #scopes = '';
  #scope;
  #colour;
  #result;
  #onChange;
  #signal;

  /** @param {View} view @param {() => unknown} onChange @param {AbortSignal} signal */
  constructor({ sides }, onChange, signal) {
    this.#onChange = onChange;
    this.#signal = signal;
    /** @param {keyof typeof NO_FILTER} name @param {string} label @param {string[][]} options */
    const menu = (name, label, options) =>
      select(label, options, this.#chosen[name], (value) => this.#set({ [name]: value }));
    this.#scope = menu('scope', 'Games to count', []);
    this.#colour = menu('colour', 'The player’s colour', [
      ['', 'As either'],
      ...sides.map((side, player) => [`${player + 1}`, `As ${side}`]),
    ]);
    this.#result = menu('result', 'Result', [
      ['', 'Any result'],
      ...sides.map((side, player) => [`p${player + 1}`, `${side} won`]),
      ['draw', 'Drawn'],
    ]);
    this.#picker.addEventListener('change', () => this.#open([...(this.#picker.files ?? [])]));
    const fields = [
      this.#field('player', 'Player'),
      this.#colour,
      this.#field('event', 'Event'),
      this.#field('years', 'Years', '2010-2020'),
      this.#result,
      button('Open a file', () => this.#picker.click(), { class: 'small' }),
    ];
    this.menu = this.#scope;
    this.element = html('details', {}, this.#summary, html('div', {}, fields, this.#picker));
    this.#describe();
  }

  /** @returns {{scope: GameScope, filter: Filter}} */
  get wanted() {
    const { scope, ...filter } = this.#chosen;
    return { scope, filter: { ...filter, colour: filter.player.trim() && filter.colour } };
  }

  /** Offers the games that there are. Says whether the chosen ones are among them. @param {Explored} explored */
  offer({ database, file }) {
    const options = [
      ['all', database ? 'All games' : 'Your games'],
      ...(database ? [['saved', 'Your games']] : []),
      ...(file === null ? [] : [['file', file]]),
    ];
    const isOffered = options.some(([value]) => value === this.#chosen.scope);
    if (this.#scopes !== `${options}`)
      fill(
        this.#scope,
        options.map(([value, name]) => html('option', { value }, name)),
      );
    this.#scopes = `${options}`;
    if (!isOffered) this.#set({ scope: 'all' });
    this.#scope.value = this.#chosen.scope;
    return isOffered;
  }

  /** @param {keyof Filter} name @param {string} label @param {string} [example] */
  #field(name, label, example) {
    const oninput = () => {
      clearTimeout(this.#typing);
      Object.assign(this.#chosen, { [name]: element.value });
      this.#typing = setTimeout(() => this.#set({}), TYPING_MS);
    };
    const placeholder = example ?? label;
    const attributes = { type: 'search', placeholder, value: this.#chosen[name], oninput };
    // Not on a change, which comes with the click on a move and would replace it.
    const element = input(label, attributes, () => {});
    return element;
  }

  /** @param {Partial<typeof NO_FILTER>} changes */
  #set(changes) {
    remember(KEY, Object.assign(this.#chosen, changes), 'sessionStorage');
    this.#describe();
    this.#onChange();
  }

  /** A closed filter must still show that games are left out. */
  #describe() {
    const { player, colour, event, years, result } = this.wanted.filter;
    this.#colour.disabled = !player.trim();
    const label = (/** @type {HTMLSelectElement} */ menu) => menu.selectedOptions[0]?.text;
    const parts = [
      player,
      colour && label(this.#colour),
      event,
      years,
      result && label(this.#result),
    ];
    const text = parts.filter((part) => part?.trim()).join(' · ');
    fill(this.#summary, 'Filters', text && html('b', {}, ` ${text}`));
  }

  /** @param {File[]} files */
  async #open(files) {
    this.#picker.value = '';
    if (files.length === 0) return;
    const packed = pack(files);
    if (!packed)
      return toast('choose one file of games, with its .JOU and .TRN files if it has any');
    const path = `/explore-file?${new URLSearchParams(packed.fields)}`;
    const { games, refused, fault } = /** @type {ExploredFile} */ (
      await post(path, packed.body, this.#signal)
    );
    const lost = refused > 0 ? `, and ${count(refused, 'game')} not` : '';
    if (fault) toast(`${count(games, 'game')} read${lost}: ${fault}`);
    this.#set({ scope: 'file' });
  }
}
