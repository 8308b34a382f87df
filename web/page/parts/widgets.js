// Buttons, choices and dialogs.

/** @import { Attributes, Child } from '../dom.js' */
/** @import { ColourName, View } from '../messages.js' */
import { html, set, svg } from '../dom.js';
import { recall, remember } from '../memory.js';

/** Strokes in a square of 24. */
const ICONS = {
  first: 'M7 6v12M17 6l-6 6 6 6',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  last: 'M17 6v12M7 6l6 6-6 6',
  plus: 'M12 6v12M6 12h12',
  minus: 'M6 12h12',
  fit: 'M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4',
  close: 'M6 6l12 12M18 6L6 18',
  numbers: 'M10 5L8 19M16 5l-2 14M5.5 9.5H19M5 14.5h13.5',
  turn: 'M8 19V5M4.5 8.5L8 5l3.5 3.5M16 5v14M12.5 15.5L16 19l3.5-3.5',
  hint: 'M10 20h4M9.5 17v-2.5a5.6 5.6 0 1 1 5 0V17z',
  undo: 'M8 5L4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H9',
  flag: 'M6 21V4h12l-2.5 4.5L18 13H6',
  again: 'M19 4v5h-5M19 9a7.5 7.5 0 1 0 .3 5',
  pause: 'M9 6v12M15 6v12',
  play: 'M8 5.5v13l10.5-6.5z',
  graph: 'M4 16l4.5-6 4 4L20 6M4 20h16',
  book: 'M12 7v12M12 7c-2-2-5-2-8-1.5v12c3-.5 6-.5 8 1.5 2-2 5-2 8-1.5v-12c-3-.5-6-.5-8 1.5',
  search: 'M10.5 4.5a6 6 0 1 0 .01 0M15 15l5 5',
  edit: 'M5 19l1-4L16 5l3 3L9 18zM14 7l3 3',
  import: 'M12 4v11M8 11l4 4 4-4M5 16v4h14v-4',
  export: 'M12 15V4M8 8l4-4 4 4M5 16v4h14v-4',
  trash: 'M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13',
  comment: 'M5 5h14v11h-8l-4 4v-4H5z',
  up: 'M12 19V5M6 11l6-6 6 6',
  theme: 'M19.5 14.5A8 8 0 1 1 9.5 4.5a7 7 0 0 0 10 10z',
};

/** @typedef {keyof typeof ICONS} Icon */

/** The buttons with these icons take a step, so each click of a quick run counts. */
const STEPS = ['back', 'forward', 'plus', 'minus'];

/** @param {Icon} name */
function icon(name) {
  const attributes = { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('path', { d: ICONS[name] }));
}

/**
 * @param {string} label @param {() => unknown} onclick
 * @param {{icon?: Icon, class?: string, disabled?: boolean}} [options]
 */
export function button(label, onclick, options = {}) {
  const attributes = {
    type: 'button',
    class: `button ${options.class ?? ''}`,
    disabled: options.disabled,
  };
  return html(
    'button',
    { ...attributes, onclick },
    options.icon && icon(options.icon),
    html('span', {}, label),
  );
}

/** @param {string} label @param {Icon} name @param {() => unknown} onclick */
export function iconButton(label, name, onclick) {
  const attributes = {
    type: 'button',
    class: 'button quiet square',
    title: label,
    'aria-label': label,
    'data-repeats': STEPS.includes(name),
  };
  return html('button', { ...attributes, onclick }, icon(name));
}

/**
 * A link that looks like a button.
 * @param {string} label @param {string} href @param {Icon} [name]
 */
export function linkButton(label, href, name) {
  return html('a', { class: 'button', href }, name && icon(name), html('span', {}, label));
}

/**
 * A switch that the browser remembers.
 * @param {string} label @param {Icon} name @param {() => void} onChange
 */
export function preference(label, name, onChange) {
  const state = {
    isOn: recall(name, false),
    element: iconButton(label, name, () => {
      state.isOn = !state.isOn;
      remember(name, state.isOn);
      set(state.element, { 'aria-pressed': `${state.isOn}` });
      onChange();
    }),
  };
  set(state.element, { 'aria-pressed': `${state.isOn}` });
  return state;
}

/** A small piece in a side's colour. @param {ColourName} colour */
export function chip(colour) {
  return html('span', { class: `chip ${colour}`, 'aria-hidden': 'true' });
}

/**
 * The sides as the options of a choice.
 * @param {View} view @returns {[string, Node, string][]}
 */
export function sideOptions({ sides, colours }) {
  return sides.map((side, player) => [`${player}`, chip(colours[player]), side]);
}

/**
 * One choice among a few, as radio buttons.
 * @param {string} label @param {[value: string, ...Child[]][]} options @param {string} chosen
 * @param {(value: string) => unknown} onChange @param {string} [look]
 */
export function choice(label, options, chosen, onChange, look = 'segments') {
  const radios = options.map(([value, ...content]) => {
    const attributes = { type: 'radio', name: label, value, checked: value === chosen };
    return html(
      'label',
      {},
      html('input', { ...attributes, onchange: () => onChange(value) }),
      content,
    );
  });
  return html('div', { class: look, role: 'radiogroup', 'aria-label': label }, radios);
}

/**
 * @param {string} label @param {string[][]} options Values with their names. @param {string} chosen
 * @param {(value: string) => unknown} onChange
 */
export function select(label, options, chosen, onChange) {
  const element = html(
    'select',
    { name: label, 'aria-label': label },
    options.map(([value, name]) => html('option', { value, selected: value === chosen }, name)),
  );
  element.addEventListener('change', () => onChange(element.value));
  return element;
}

/**
 * @param {string} label @param {Attributes} attributes @param {(value: string) => unknown} onChange
 */
export function input(label, attributes, onChange) {
  const plain = { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' };
  const element = html('input', { name: label, 'aria-label': label, ...plain, ...attributes });
  element.addEventListener('change', () => onChange(element.value));
  return element;
}

/** A control with its name beside it. @param {string} name @param {(Child | Child[])[]} controls */
export function row(name, ...controls) {
  return html(
    'div',
    { class: 'row' },
    html('span', { 'aria-hidden': 'true' }, name),
    html('div', {}, ...controls),
  );
}

/**
 * Rebuilds controls, and gives the focus to the same one again, or else to the first.
 * @param {Element} holder @param {() => void} rebuild
 */
export function keepingFocus(holder, rebuild) {
  const was = document.activeElement;
  const hadFocus = holder.contains(was);
  rebuild();
  if (!hadFocus || !was || was.isConnected) return;
  /** @param {Element} it */
  const identity = (it) =>
    [
      it.getAttribute('name') ?? it.getAttribute('aria-label') ?? it.textContent,
      it.matches('[type=radio]') && it.getAttribute('value'),
    ].join();
  const controls = [...holder.querySelectorAll(':is(input, select, button, a):not(:disabled)')];
  const heir = controls.find((it) => identity(it) === identity(was)) ?? controls[0];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Opens a dialog, which is gone once it is closed.
 * @param {string} title @param {Child[]} content
 */
export function dialog(title, ...content) {
  const head = html('div', { class: 'head' }, html('h2', {}, title));
  const element = html('dialog', { 'aria-label': title }, head, content);
  head.append(iconButton('Close', 'close', () => element.close()));
  element.addEventListener('close', () => element.remove());
  document.body.append(element);
  element.showModal();
  return element;
}
