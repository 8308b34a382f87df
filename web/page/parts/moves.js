// The list of moves with its variations, and the buttons and keys that walk it.

/** @import { View } from '../messages.js' */
/** @import { Ply } from '../tree.js' */
import { GLYPHS, markClass } from '../board/notes.js';
import { fill, html, isTyping, set } from '../dom.js';
import { end, next } from '../tree.js';
import { chip, iconButton } from './widgets.js';

const MOST_INDENT = 4;
/** A move with more characters needs a wider column. */
const LONG_MOVE = 4;

/** @type {Record<string, (ply: Ply, root: Ply) => Ply>} */
const KEYS = {
  Home: (_, root) => root,
  ArrowLeft: (ply) => ply.parent ?? ply,
  ArrowRight: (ply) => ply.children[0] ?? ply,
  End: (ply) => end(ply),
  ArrowUp: (ply) => ply.above ?? ply,
  ArrowDown: (ply) => ply.below ?? ply,
};

export class MoveList {
  element = html('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  buttons = [
    iconButton('First position', 'first', () => this.#step('Home')),
    iconButton('Previous move', 'back', () => this.#step('ArrowLeft')),
    iconButton('Next move', 'forward', () => this.#step('ArrowRight')),
    iconButton('Last position', 'last', () => this.#step('End')),
  ];
  /** @type {Map<Ply, HTMLElement>} */
  #tokens = new Map();
  /** @type {Ply | null} */
  #root = null;
  /** @type {Ply | null} */
  #current = null;
  /** Whether the move that had the focus was drawn anew. */
  #owesFocus = false;
  #view;
  #onChoose;

  /** @param {View} view @param {(ply: Ply) => unknown} onChoose @param {AbortSignal} scope */
  constructor(view, onChoose, scope) {
    this.#view = view;
    this.#onChoose = onChoose;
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const isTaken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      if (isTaken || isTyping(event) || !(event.key in KEYS)) return;
      event.preventDefault();
      this.#step(event.key);
    };
    addEventListener('keydown', press, { signal: scope });
  }

  /** @param {string} key */
  #step(key) {
    const target = this.#current && this.#root && KEYS[key](this.#current, this.#root);
    if (target && target !== this.#current) this.#onChoose(target);
  }

  /** @param {Ply} root @param {Map<Ply, string>} [marks] */
  draw(root, marks = new Map()) {
    this.#root = root;
    const hadFocus = this.element.contains(document.activeElement);
    this.#tokens.clear();
    const blocks = root.comment ? [html('p', { class: 'comment' }, root.comment)] : [];
    /** The lines still to draw, the next one last. @type {{first: Ply, depth: number, opens: boolean}[]} */
    const waiting = [];
    /** Puts off a ply's line until after these variations. @param {Ply} ply @param {Ply[]} others @param {number} depth */
    const defer = (ply, others, depth) => {
      const first = next(ply);
      if (first) waiting.push({ first, depth, opens: false });
      const all = first ? others : [...others, ...ply.children];
      for (const it of all.toReversed()) waiting.push({ first: it, depth: depth + 1, opens: true });
    };
    defer(root, [], 0);
    for (let line = waiting.pop(); line; line = waiting.pop()) {
      const { first, depth, opens } = line;
      const block = html('div', {
        class: depth === 0 ? 'main' : `variation${opens ? ' opens' : ''}`,
      });
      block.style.setProperty('--depth', `${Math.min(depth, MOST_INDENT)}`);
      blocks.push(block);
      for (let ply = first; ; ply = ply.children[0]) {
        block.append(this.#token(ply, ply.foul ? 'foul' : marks.get(ply)));
        if (ply.comment) block.append(html('p', { class: 'comment' }, ply.comment));
        const others = ply.parent && next(ply.parent) === ply ? ply.parent.children.slice(1) : [];
        if (others.length === 0 && next(ply)) continue;
        defer(ply, others, depth);
        break;
      }
    }
    fill(this.element, blocks);
    this.#owesFocus = hadFocus;
    if (this.#current) this.select(this.#current);
  }

  /** @param {Ply} ply @param {string | undefined} mark */
  #token(ply, mark) {
    // The mover's side at the time, which a swap may have changed since.
    const index = ply.player ^ Number(ply.parent?.swapped !== this.#view.swapped);
    const side = this.#view.sides[index];
    const token = html(
      'button',
      {
        type: 'button',
        class: `move ${mark ? markClass(mark) : ''} ${ply.move.length > LONG_MOVE ? 'long' : ''}`,
        tabindex: -1,
        'aria-label': `Move ${ply.ply}, ${side} ${ply.move}${mark ? `, ${mark}` : ''}`,
        onclick: () => this.#onChoose(ply),
      },
      html('small', {}, ply.ply),
      chip(this.#view.colours[index]),
      html('span', {}, ply.move),
      mark && html('b', { title: mark }, GLYPHS[mark]),
    );
    this.#tokens.set(ply, token);
    return token;
  }

  /** @param {Ply} ply */
  select(ply) {
    const [was, now] = [this.#current && this.#tokens.get(this.#current), this.#tokens.get(ply)];
    this.#current = ply;
    if (was) set(was, { 'aria-current': false, tabindex: -1 });
    const [first, back, forward, last] = this.buttons;
    for (const it of [first, back]) set(it, { 'aria-disabled': `${!ply.parent}` });
    set(forward, { 'aria-disabled': `${ply.children.length === 0}` });
    set(last, { 'aria-disabled': `${!next(ply)}` });
    if (!now) return this.element.scrollTo(0, 0);
    set(now, { 'aria-current': 'step', tabindex: 0 });
    if (was === document.activeElement || this.#owesFocus) now.focus({ preventScroll: true });
    this.#owesFocus = false;
    // Only the list scrolls; on a phone the page must stay on the board.
    requestAnimationFrame(() =>
      this.element.scrollTo(0, now.offsetTop - this.element.clientHeight / 2),
    );
  }
}

/** A field for moves in the game's notation. @param {(move: string) => unknown} onMove */
export function moveField(onMove) {
  const field = html('input', {
    'aria-label': 'Type a move',
    placeholder: 'Type a move',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: 'false',
    maxlength: 30,
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) onMove(field.value.trim());
    field.value = '';
  };
  return html('form', { class: 'typed', onsubmit }, field);
}
