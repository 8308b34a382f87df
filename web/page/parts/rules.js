// The form for a game's keys. The server says which there are, and judges them.

/** @import { Key, Rules } from '../messages.js' */
import { fill, html } from '../dom.js';
import { reasonOf } from '../notices.js';
import { ask } from '../socket.js';
import { succession } from '../tasks.js';
import { capital, family } from '../words.js';
import { button, input, keepingFocus, select } from './widgets.js';

/** Common values of the keys that take free text. @type {Record<string, string[]>} */
const SUGGESTED = { size: ['9', '15', '19', 'infinite'] };

export class RulesForm {
  #fields = html('div', { class: 'keys' });
  #fault = html('p', { class: 'fault', role: 'alert' });
  element = html('div', {}, this.#fields, this.#fault);
  /** Settles once the last change has been judged and reported. @type {Promise<unknown>} */
  settled = Promise.resolve();
  #rules;
  #next;
  #onChange;

  /** @param {Rules} rules @param {(game: string) => unknown} onChange @param {AbortSignal} scope */
  constructor(rules, onChange, scope) {
    this.#rules = rules;
    this.#onChange = onChange;
    this.#next = succession(scope);
    this.#draw();
  }

  /** @param {string} game */
  choose(game) {
    this.settled = this.#judge(game);
  }

  /** @param {string} game */
  async #judge(game) {
    const signal = this.#next();
    try {
      this.#rules = await ask('rules', game, signal);
      fill(this.#fault);
      await this.#onChange(this.#rules.game);
    } catch (error) {
      fill(this.#fault, reasonOf(error));
    }
    keepingFocus(this.#fields, () => this.#draw());
  }

  /** @param {Key} changed @param {string} value */
  #change(changed, value) {
    const kept = this.#rules.keys.filter((key) => key !== changed && key.value !== key.usual);
    const pairs = [...kept, { ...changed, value }].map((key) => `${key.name}=${key.value}`);
    this.choose(`${family(this.#rules.game)}:${pairs.join(',')}`);
  }

  #draw() {
    const field = (/** @type {Key} */ key) =>
      html(
        'div',
        { class: 'key' },
        html('span', { 'aria-hidden': 'true' }, capital(key.name)),
        this.#control(key),
      );
    fill(this.#fields, this.#rules.keys.map(field));
  }

  /** @param {Key} key */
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
    const suggestions = (SUGGESTED[key.name] ?? []).map((it) =>
      button(capital(it), () => change(it), { class: it === key.value ? 'small chosen' : 'small' }),
    );
    const field = input(label, { value: key.value, title: key.accepts, size: 6 }, change);
    return html('div', { class: 'suggested' }, field, suggestions);
  }
}
