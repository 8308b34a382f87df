// A variant's rules in words and diagrams, and the form for its keys. The game supplies both.

/** @import { KeyField, VariantForm, View } from '../messages.js' */
import { diagram } from '../board/figure.js';
import { fill, html } from '../dom.js';
import { reasonOf } from '../notices.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { capital, family, variant } from '../words.js';
import { button, dialog, input, keepingFocus, select } from './widgets.js';

/** Opens the rules of the game on the board. @param {View} view */
export function rulesButton({ game, title, near, swapped }) {
  const next = succession(new AbortController().signal);
  const open = async () => {
    // The first side is player 2's either since a swap move, or because the colours are swapped.
    const sections = await ask('rulespage', [game, (near === 1) !== swapped], next());
    const paragraphs = sections.flatMap(({ text, figures }) => [
      html('p', {}, text),
      html('div', { class: 'figures' }, figures.map(diagram)),
    ]);
    dialog(
      `Rules of ${title}`,
      variant(game) && html('p', { class: 'muted' }, variant(game)),
      html('div', { class: 'prose', tabindex: 0 }, paragraphs),
    );
  };
  return button('Rules', open, { class: 'small' });
}

export class RulesForm {
  #presets = html('div', { class: 'presets', role: 'group', 'aria-label': 'Variants' });
  #fields = html('div', { class: 'keys' });
  #fault = html('p', { class: 'fault', role: 'alert' });
  element = html('div', {}, this.#presets, this.#fields, this.#fault);
  /** Whether the keys make a game, once the last change has been checked and reported. */
  settled = Promise.resolve(true);
  #rules;
  #next;
  #onChange;

  /** @param {VariantForm} rules @param {(game: string) => unknown} onChange @param {AbortSignal} scope */
  constructor(rules, onChange, scope) {
    this.#rules = rules;
    this.#onChange = onChange;
    this.#next = succession(scope);
    this.settled = Promise.resolve(!rules.fault);
    this.#draw();
  }

  /** @param {string} game */
  choose(game) {
    this.settled = this.#check(game);
  }

  /** @param {string} game */
  async #check(game) {
    const signal = this.#next();
    try {
      this.#rules = await ask('rules', game, signal);
      await this.#onChange(this.#rules.game);
    } catch (error) {
      // What was typed stays, to be corrected.
      fill(this.#fault, reasonOf(error));
      return false;
    }
    keepingFocus(this.element, () => this.#draw());
    return !this.#rules.fault;
  }

  /** @param {KeyField} changed @param {string} value */
  #change(changed, value) {
    const kept = this.#rules.keys.filter((key) => key !== changed && key.value !== key.default);
    const pairs = [...kept, { ...changed, value }].map((key) => `${key.name}=${key.value}`);
    this.choose(`${family(this.#rules.game)}:${pairs.join(',')}`);
  }

  #draw() {
    const field = (/** @type {KeyField} */ key) =>
      html(
        'div',
        { class: 'key' },
        html('span', { 'aria-hidden': 'true' }, capital(key.name)),
        this.#control(key),
      );
    const presets = this.#rules.presets.map(([label, game]) =>
      button(label, () => this.choose(game), {
        class: game === this.#rules.game ? 'small chosen' : 'small',
      }),
    );
    fill(this.#fault, this.#rules.fault && reasonOf(this.#rules.fault));
    fill(this.#presets, presets);
    fill(this.#fields, this.#rules.keys.map(field));
  }

  /** @param {KeyField} key */
  #control(key) {
    const label = capital(key.name);
    const change = (/** @type {string} */ value) => this.#change(key, value);
    const [least, most] = key.range ?? [0, -1];
    const numbers = Array.from({ length: most - least + 1 }, (_, index) => `${least + index}`);
    const values = [...numbers, ...key.choices];
    if (values.length > 0)
      return select(
        label,
        values.map((it) => [it, capital(it)]),
        key.value,
        change,
      );
    const suggestions = key.suggestions.map((it) =>
      button(capital(it), () => change(it), { class: it === key.value ? 'small chosen' : 'small' }),
    );
    const field = input(label, { value: key.value, title: key.accepts, size: 6 }, change);
    return html('div', { class: 'suggested' }, field, suggestions);
  }
}
