// Taking a record or a diagram away.

/** @import { Exported } from '../messages.js' */
/** @import { Study } from '../study.js' */
/** @import { Ply } from '../tree.js' */
import { fill, html } from '../dom.js';
import { exportRecord, exportStudy } from '../records.js';
import { end } from '../tree.js';
import { family } from '../words.js';
import { button, choice, dialog, linkButton } from './widgets.js';

/** These hold one position, which is the one on the board. */
const OF_POSITION = ['obf', 'svg'];
/** @type {Record<string, string>} */
const NAMES = { moves: 'Moves', lib: 'RenLib', svg: 'Diagram', link: 'Link' };
/** @type {Record<string, string>} */
const TYPES = { svg: 'image/svg+xml', lib: 'application/octet-stream' };

/** What a link to a ply cannot hold of its study. @param {Study} study @param {Ply} ply */
function linkLacks({ view, plies, report }, ply) {
  const last = end(ply);
  const parts = {
    'the other variations': plies.length > last.ply + 1,
    'the comments': plies.some((it) => it.comment),
    'the review': report,
    'the name': view.name,
    'the players': view.players.some(Boolean),
    'the result': view.ending && (view.closed || !last.main),
    'the date and tags': view.facts.length > 0,
    'the foul': last.foul,
  };
  return Object.entries(parts).flatMap(([part, isThere]) => (isThere ? [part] : []));
}

/** @param {Exported} exported */
function caveat({ format, lacks }) {
  const list = lacks.join(', ');
  if (format !== 'link') return list && `This format leaves out: ${list}.`;
  const rest = list && ` It leaves out ${list}; to share those, send the JSONL file.`;
  return `A link holds the rules and this line, and opens where Plyforge runs at this address.${rest}`;
}

/** @param {Study} study @param {Ply} ply */
export async function openExport(study, ply) {
  await study.settled;
  const [{ held, name, review }, address] = [study.view, study.link(ply, true)];
  const [plain, reviewed, line] = await Promise.all([
    exportStudy(held.text, false),
    review && exportStudy(held.text, true),
    exportRecord(study.lineRecord(ply)),
  ]);
  const formats = [
    ...plain.filter((it) => !OF_POSITION.includes(it.format)),
    ...line.filter((it) => OF_POSITION.includes(it.format)).map((it) => ({ ...it, lacks: [] })),
    { format: 'link', text: new URL(address, location.href).href, lacks: linkLacks(study, ply) },
  ];
  const withReview = html('input', {
    type: 'checkbox',
    checked: true,
    onchange: () => choose(chosen),
  });
  const reviewRow = html(
    'label',
    { class: 'check' },
    withReview,
    'Include the review, as comments and better lines',
  );
  let chosen = formats[0];
  const body = html('div', { class: 'export' });
  let url = '';
  /** @param {Exported} exported */
  const show = ({ format, text, lacks }) => {
    URL.revokeObjectURL(url);
    const isBinary = format === 'lib';
    const content = isBinary ? Uint8Array.from(text, (it) => it.charCodeAt(0)) : text;
    url = URL.createObjectURL(new Blob([content], { type: TYPES[format] ?? 'text/plain' }));
    const field = html(
      'textarea',
      { rows: 9, readonly: true, 'aria-label': 'The exported text' },
      text,
    );
    const download = linkButton('Download', url, 'import');
    download.download = `${name || family(study.view.game)}.${format === 'moves' ? 'txt' : format}`;
    const copy = button('Copy', async () => {
      // There is no clipboard at an address other than this machine's.
      if (!navigator.clipboard) return field.select();
      await navigator.clipboard.writeText(text);
      fill(copy, 'Copied');
    });
    fill(
      body,
      format === 'svg' && html('img', { src: url, alt: 'A diagram of the position' }),
      format !== 'svg' && !isBinary && field,
      html('p', { class: 'muted' }, caveat({ format, text, lacks })),
      html('div', { class: 'actions' }, !isBinary && copy, format !== 'link' && download),
    );
  };
  /** @param {Exported} exported */
  const choose = (exported) => {
    const annotated = reviewed?.find((it) => it.format === exported.format);
    reviewRow.hidden = !annotated || OF_POSITION.includes(exported.format);
    chosen = exported;
    show(annotated && !reviewRow.hidden && withReview.checked ? annotated : exported);
  };
  const tabs = choice(
    'Format',
    formats.map(({ format }, index) => [`${index}`, NAMES[format] ?? format.toUpperCase()]),
    '0',
    (index) => choose(formats[Number(index)]),
  );
  choose(chosen);
  dialog('Export', tabs, reviewRow, body).addEventListener('close', () => URL.revokeObjectURL(url));
}
