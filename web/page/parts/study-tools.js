// What can be done with the move on the board. The buttons never change places, so the focus never
// lands on another one.

/** @import { StudyAction } from '../messages.js' */
/** @import { Study } from '../study.js' */
/** @import { Ply } from '../tree.js' */
import { go, link } from '../address.js';
import { fill, html, isTyping, set } from '../dom.js';
import { movesTo, next, path } from '../tree.js';
import { openExport } from './export.js';
import { button, iconButton } from './widgets.js';

/**
 * @typedef {object} Listener
 * @property {(ply: Ply, action: StudyAction) => unknown} onEdit
 * @property {() => unknown} onUndo
 */

export class StudyTools {
  #promote = iconButton('Make this the main line', 'up', () => {
    if (this.#canPromote()) this.#listener.onEdit(this.#ply, { kind: 'promote' });
  });
  #delete = iconButton('Delete from this move', 'trash', () => {
    if (this.#ply.parent) this.#listener.onEdit(this.#ply, { kind: 'delete' });
  });
  #deleted = html('span', { role: 'status' });
  /** Offers to undo the latest deletion. */
  undoBar = html(
    'div',
    { class: 'undo-bar', hidden: true },
    this.#deleted,
    button('Undo', () => this.#undo(), { icon: 'undo', class: 'small' }),
    iconButton('Dismiss', 'close', () => this.#dismiss()),
  );
  /** The deletion whose offer was dismissed. @type {unknown} */
  #dismissed = null;
  #study;
  #listener;
  #ply;

  /**
   * @param {Study} study @param {HTMLElement} comment The button that opens the comment.
   * @param {Listener} listener @param {AbortSignal} scope
   */
  constructor(study, comment, listener, scope) {
    this.#study = study;
    this.#listener = listener;
    this.#ply = study.root;
    const quiet = { class: 'quiet' };
    this.element = html(
      'div',
      { class: 'actions tools' },
      button('Play on', () => this.#leave(''), { icon: 'play', ...quiet }),
      button('Edit', () => this.#leave('edit'), { icon: 'edit', ...quiet }),
      button('Export', () => openExport(study, this.#ply), { icon: 'export', ...quiet }),
      comment,
      this.#promote,
      this.#delete,
    );
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key === 'z';
      if (isUndo && !isTyping(event)) this.#undo();
    };
    addEventListener('keydown', press, { signal: scope });
  }

  /** @param {Ply} ply */
  show(ply) {
    this.#ply = ply;
    set(this.#promote, { 'aria-disabled': `${!this.#canPromote()}` });
    set(this.#delete, { 'aria-disabled': `${!ply.parent}` });
    const deletion = this.#study.deletions.at(-1);
    const isOffered = deletion !== undefined && deletion !== this.#dismissed;
    if (!isOffered && this.undoBar.contains(document.activeElement))
      this.element.querySelector('button')?.focus({ preventScroll: true });
    this.undoBar.hidden = !isOffered;
    const text = deletion && `Deleted from move ${deletion.line.length}, ${deletion.line.at(-1)}.`;
    if (text !== this.#deleted.textContent) fill(this.#deleted, text);
  }

  #dismiss() {
    this.#dismissed = this.#study.deletions.at(-1);
    this.show(this.#ply);
  }

  #undo() {
    if (this.#study.deletions.length > 0) this.#listener.onUndo();
  }

  /** Moves tried after the end of a game never become part of it. */
  #canPromote() {
    const fork = path(this.#ply).find((it) => !it.main)?.parent;
    return Boolean(fork && (next(fork) || !this.#study.view.closed));
  }

  /** @param {string} screen */
  #leave(screen) {
    const { game, position: origin, swapped } = this.#study.view;
    const moves = movesTo(this.#ply).join(' ');
    const position = origin === 'start' ? moves : `${origin}${moves && ' moves '}${moves}`;
    go(link(screen, { game, position, swapped }));
  }
}
