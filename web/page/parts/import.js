// Opening a record: pasted, dropped or chosen, and picked from a file of many.

/** @import { Contents, ListedRecord } from '../messages.js' */
import { here } from '../address.js';
import { GAMES } from '../catalog.js';
import { fill, html, isTyping } from '../dom.js';
import { reasonOf, toast } from '../notices.js';
import { importFile } from '../records.js';
import { Study } from '../study.js';
import { succession } from '../tasks.js';
import { sentence, variant } from '../words.js';
import { button, dialog, input, select } from './widgets.js';

const INVITATION =
  'Paste a record, a list of moves or a position, or drop a file anywhere on the page. ' +
  'Plyforge reads its own JSON Lines, SGF, PGN, GGF, OBF, PSQ, RenLib, RenjuNet XML and more. ' +
  'Choose a WTHOR file together with its .JOU and .TRN files to see the names.';
const ENCODINGS = [
  ['', 'Unicode, or as declared'],
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['windows-1252', 'Western (Latin-1)'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['gbk', 'Chinese (GBK)'],
  ['big5', 'Chinese (Big5)'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
];
const LINES = [
  ['false', 'A game a line'],
  ['true', 'Join lines up to a blank one'],
];

/**
 * One body for a file of games and WTHOR's name files, with the fields that tell them apart.
 * @param {File[] | string} source
 * @returns {{body: Blob, fields: Record<string, string>} | null} Null for several files of games.
 */
export function pack(source) {
  if (typeof source === 'string') return { body: new Blob([source]), fields: {} };
  const [players, tournaments] = [/\.jou$/i, /\.trn$/i].map(
    (ending) => (source.length > 1 && source.find(({ name }) => ending.test(name))) || new Blob(),
  );
  const [games, ...others] = source.filter((file) => file !== players && file !== tournaments);
  if (!games || others.length > 0) return null;
  return {
    body: new Blob([players, tournaments, games]),
    fields: { name: games.name, players: `${players.size}`, tournaments: `${tournaments.size}` },
  };
}

/** For records that name no game. The rules on the screen are among them. */
function gameOptions() {
  const shown = here().query.get('game') ?? '';
  const options = GAMES.flatMap(({ name, title }) => [
    [name, title],
    ...(shown.startsWith(`${name}:`) ? [[shown, `${title}, ${variant(shown)}`]] : []),
  ]);
  return [['', 'Any game'], ...options];
}

/** The pause in typing after which a list is searched. */
const TYPING_MS = 300;

/** The last file of many games, as its list was left. @type {Importer | null} */
let browsing = null;

class Importer {
  #text = html('textarea', {
    rows: 6,
    'aria-label': 'Record',
    placeholder: 'f5 d6 c3 d3 c4',
    spellcheck: 'false',
    autofocus: true,
  });
  #picker = html('input', { type: 'file', multiple: true, hidden: true });
  #message = html('p', { class: 'fault', role: 'alert' });
  #list = html('ol', { class: 'picks' });
  #more = button('More games', () => this.#read({ after: `${this.#last}` }), { class: 'wide' });
  #search = input(
    'Find a game',
    {
      type: 'search',
      placeholder: 'Find by player, event, date or number',
      // Not on a change, which comes with the click on a game and would replace it.
      oninput: () => {
        clearTimeout(this.#typing);
        this.#typing = setTimeout(() => this.#read(), TYPING_MS);
      },
    },
    () => {},
  );
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #typing;
  #many = html('div', { class: 'many', hidden: true }, this.#search, this.#list, this.#more);
  #another = button('Paste another', () => this.#forget());
  /** The entry that was opened last. @type {HTMLElement | null} */
  #picked = null;
  #game = select('Game', gameOptions(), '', () => this.#read());
  #encoding = select('Encoding', ENCODINGS, '', () => this.#read());
  #lines = select('Lists of moves', LINES, 'false', () => this.#read());
  #next = succession(new AbortController().signal);
  /** @type {File[] | string} */
  #source = '';
  /** The number of the last game listed. */
  #last = 0;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #content;

  constructor() {
    const actions = html(
      'div',
      { class: 'actions' },
      button('Choose a file', () => this.#picker.click()),
      this.#another,
      this.#game,
      button('Open', () => this.open(this.#text.value || this.#source), { class: 'primary' }),
    );
    const invitation = html('p', { class: 'muted' }, INVITATION);
    this.#another.hidden = true;
    this.#content = [
      invitation,
      this.#text,
      html('div', { class: 'actions' }, this.#encoding, this.#lines),
      actions,
      this.#picker,
      this.#message,
      this.#many,
    ];
    this.#picker.addEventListener(
      'change',
      () => this.#picker.files?.length && this.open([...this.#picker.files]),
    );
  }

  show() {
    fill(this.#message);
    this.#dialog = dialog('Import', ...this.#content);
    this.#dialog.addEventListener('close', () => {
      if (this.#dialog?.open) return;
      clearTimeout(this.#typing);
      this.#next();
    });
    if (this.#picked?.isConnected) this.#picked.focus();
  }

  #forget() {
    this.open('');
    this.#text.focus();
  }

  /** @param {boolean} isListed */
  #setListed(isListed) {
    this.#many.hidden = !isListed;
    this.#another.hidden = !isListed;
    browsing = isListed ? this : null;
  }

  /** @param {File[] | string} source */
  open(source) {
    this.#text.value = typeof source === 'string' ? source : '';
    if (typeof source !== 'string') this.#text.placeholder = source.map((it) => it.name).join(', ');
    this.#source = source;
    this.#search.value = '';
    this.#setListed(false);
    return this.#read();
  }

  /** @param {Record<string, string>} [wanted] */
  async #read(wanted = {}) {
    if (!this.#source) return;
    const signal = this.#next();
    const upload = pack(this.#source);
    if (!upload) return fill(this.#message, 'Choose one file of games at a time.');
    // Pasted text is Unicode already.
    const encoding = typeof this.#source === 'string' ? 'utf-8' : this.#encoding.value;
    const query = {
      ...wanted,
      ...upload.fields,
      ...(encoding && { encoding }),
      join: this.#lines.value,
      find: this.#search.value,
      ...(this.#game.value && { game: this.#game.value }),
    };
    fill(this.#message, html('span', { class: 'muted' }, 'Reading…'));
    try {
      this.#show(await importFile(upload.body, query, signal), 'after' in wanted);
    } catch (error) {
      if (!signal.aborted) fill(this.#message, reasonOf(error));
    }
  }

  /** @param {Contents} contents @param {boolean} isMore */
  #show(contents, isMore) {
    if (contents.kind === 'one') {
      this.#dialog?.close();
      new Study(contents.study).open();
      if (contents.study.warnings.length > 0)
        toast(contents.study.warnings.slice(0, 3).map(sentence).join(' '));
    } else if (contents.kind === 'ambiguous') {
      const choices = GAMES.filter(({ name }) => contents.games.includes(name)).map(
        ({ name, title }) =>
          button(title, () => {
            this.#game.value = name;
            return this.#read();
          }),
      );
      const question = 'These moves are legal in several games. Which is it?';
      fill(
        this.#message,
        html('span', { class: 'muted' }, question),
        html('span', { class: 'actions' }, choices),
      );
    } else {
      if (!isMore) fill(this.#list);
      this.#list.append(...contents.games.map((game) => this.#entry(game)));
      this.#setListed(true);
      this.#more.hidden = !contents.more;
      this.#last = contents.games.at(-1)?.number ?? this.#last;
      const fault = contents.fault ?? (this.#list.hasChildNodes() ? null : 'no game matches');
      fill(this.#message, fault && sentence(fault));
    }
  }

  /** @param {ListedRecord} game */
  #entry({ number, title, detail, readable }) {
    const attributes = {
      type: 'button',
      disabled: !readable,
      onclick: () => {
        this.#picked = entry;
        return this.#read({ number: `${number}` });
      },
    };
    const words = html('span', {}, html('bdi', {}, title), html('small', {}, detail));
    const entry = html('button', attributes, html('small', {}, number), words);
    return html('li', {}, entry);
  }
}

/** @param {File[] | string} [source] */
export function openImport(source) {
  document.querySelector('dialog')?.close();
  const importer = (!source && browsing) || new Importer();
  importer.show();
  if (source) importer.open(source);
}

/** Opens whatever is dropped or pasted on the page. */
export function acceptRecords() {
  /** @param {Event} event @param {DataTransfer | null} data */
  const take = (event, data) => {
    const files = [...(data?.files ?? [])];
    const source = files.length > 0 ? files : !isTyping(event) && data?.getData('text').trim();
    if (!source) return;
    event.preventDefault();
    openImport(source);
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => take(event, event.dataTransfer));
  document.addEventListener('paste', (event) => take(event, event.clipboardData));
}
