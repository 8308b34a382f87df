// What a person writes into a study: its name and its comments. Each key is saved as it is typed.

/** @import { Study } from '../study.js' */
/** @import { Ply } from '../tree.js' */
import { fill, html, set } from '../dom.js';
import { lineTo } from '../tree.js';
import { button, iconButton } from './widgets.js';

/** The session's limit. */
const MAX_NAME = 120;

/** The name, and whether the study is saved. */
export class StudyName {
  /** @type {HTMLInputElement} */
  #field = html('input', {
    'aria-label': 'Name of the study',
    placeholder: 'Name this study',
    autocomplete: 'off',
    maxlength: MAX_NAME,
    oninput: () => this.#study.rename(this.#field.value),
    onkeydown: (event) => isLeaving(event, 'Enter') && this.#field.blur(),
  });
  #state = html('small');
  #reason = html('span');
  #warning = html(
    'p',
    { class: 'fault', role: 'alert' },
    this.#reason,
    button('Save again', () => this.#study.look(), { class: 'small' }),
  );
  element = html('div', { class: 'study-name' }, this.#field, this.#state, this.#warning);
  #study;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    this.#field.value = study.view.name;
  }

  show() {
    const { name, held } = this.#study.view;
    if (!this.#study.isBusy && this.#field.value.trim() !== name) this.#field.value = name;
    fill(this.#state, held.warning ? '' : held.version ? 'Saved' : 'Saved once changed');
    fill(this.#reason, held.warning && `This study is not saved: ${held.warning}. `);
    this.#warning.hidden = !held.warning;
  }
}

/** The comment on the move that is on the board. Once open, it stays so from move to move. */
export class CommentBox {
  #field = html('textarea', {
    rows: 2,
    'aria-label': 'Comment',
    oninput: () => this.#write(),
    // The arrow keys step through the moves again.
    onkeydown: (event) => isLeaving(event) && this.toggle.focus(),
  });
  element = html('div', { class: 'comment-box', hidden: true }, this.#field);
  toggle = iconButton('Comment on this move', 'comment', () => this.#flip());
  /** The field's text before the last key. */
  #was = '';
  #study;
  /** @type {Ply | null} */
  #ply = null;

  /** @param {Study} study */
  constructor(study) {
    this.#study = study;
    set(this.toggle, { 'aria-pressed': 'false' });
  }

  #flip() {
    this.element.hidden = !this.element.hidden;
    set(this.toggle, { 'aria-pressed': `${!this.element.hidden}` });
    if (!this.element.hidden) this.#field.focus();
  }

  #write() {
    if (this.#ply) this.#study.comment(this.#ply, this.#was, this.#field.value);
    this.#was = this.#field.value;
  }

  /** @param {Ply} ply */
  show(ply) {
    const isSameMove = this.#ply && `${lineTo(this.#ply)}` === `${lineTo(ply)}`;
    this.#ply = ply;
    this.#field.placeholder = `Comment on ${ply.parent ? `move ${ply.ply}, ${ply.move}` : 'the start'}`;
    // While keys are on their way, the study lags behind the field.
    if (isSameMove && (this.#study.isBusy || this.#field.value.trim() === ply.comment)) return;
    this.#field.value = ply.comment;
    this.#was = ply.comment;
  }
}

/** @param {Event} event @param {string[]} others Keys that leave a field, besides Escape. */
function isLeaving(event, ...others) {
  return event instanceof KeyboardEvent && ['Escape', ...others].includes(event.key);
}
