// Taking a record or a diagram away.

/** @import { Exported } from '../messages.js' */
/** @import { Study } from '../study.js' */
/** @import { Ply } from '../tree.js' */
import { fill, html } from '../dom.js';
import { exportRecord } from '../records.js';
import { family } from '../words.js';
import { button, choice, dialog, linkButton } from './widgets.js';

/** These hold one position, which is the one on the board. */
const OF_POSITION = ['obf', 'svg'];
/** @type {Record<string, string>} */
const NAMES = { moves: 'Moves', lib: 'RenLib', svg: 'Diagram', link: 'Link' };
/** @type {Record<string, string>} */
const TYPES = { svg: 'image/svg+xml', lib: 'application/octet-stream' };

/** @param {Study} study @param {Ply} ply */
export async function openExport(study, ply) {
  const [whole, line] = await Promise.all(
    [study.record(), study.lineRecord(ply)].map(exportRecord),
  );
  const formats = [
    ...whole.filter((it) => !OF_POSITION.includes(it.format)),
    ...line.filter((it) => OF_POSITION.includes(it.format)).map((it) => ({ ...it, lacks: [] })),
    { format: 'link', text: new URL(study.link(ply), location.href).href, lacks: [] },
  ];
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
    download.download = `${family(study.view.game)}.${format === 'moves' ? 'txt' : format}`;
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
      lacks.length > 0 &&
        html('p', { class: 'muted' }, `This format leaves out: ${lacks.join(', ')}.`),
      html('div', { class: 'actions' }, !isBinary && copy, format !== 'link' && download),
    );
  };
  const tabs = choice(
    'Format',
    formats.map(({ format }, index) => [`${index}`, NAMES[format] ?? format.toUpperCase()]),
    '0',
    (index) => show(formats[Number(index)]),
  );
  show(formats[0]);
  dialog('Export', tabs, body).addEventListener('close', () => URL.revokeObjectURL(url));
}
