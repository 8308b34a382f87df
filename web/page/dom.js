// Building elements. Strings only ever become text, never markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes Those named `on…` are listeners. */

/** @param {Element} element @param {Attributes} attributes */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value);
    else if (value == null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : String(value));
  }
}

/**
 * Replaces an element's children.
 * @param {Element} element @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat()) {
    if (child != null && child !== false)
      fragment.append(child instanceof Node ? child : `${child}`);
  }
  element.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  set(element, attributes);
  fill(element, ...children);
  return element;
}

/** Whether a key or a paste is meant for a field or a dialog. @param {Event} event */
export function isTyping({ target }) {
  return target instanceof Element && target.closest('input, textarea, select, dialog') !== null;
}
