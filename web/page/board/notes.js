// What is written over a board: the engine's values, a hint, and the mark of a reviewed move.

/** @import { LineReport, Spot, View, WordedVerdict } from '../messages.js' */
/** @import { Painter } from './types.js' */
import { svg } from '../dom.js';
import { at } from './pieces.js';

/** @typedef {LineReport<WordedVerdict>} Line */

/**
 * @typedef {object} Notes
 * @property {Line[]} [lines] Best first.
 * @property {string} [hint] A move.
 * @property {{move: string | null, name: string}} [mark] On a move, or else on the last one.
 */

/** @type {Record<string, string>} */
export const GLYPHS = {
  inaccuracy: '?!',
  mistake: '?',
  blunder: '??',
  'missed forced win': '×',
  foul: '!',
};

/** The width and height of a value. Points are the smallest on the screen, so theirs fill them. */
const BADGES = { columns: [64, 38], squares: [82, 46], points: [98, 72], pits: [100, 46] };

/** No value's text is smaller on the screen, in pixels, so its badge may outgrow its cell. */
const LEAST_TEXT_PIXELS = 11;

/** The class that colours a mark. @param {string} name */
export function markClass(name) {
  return `mark-${name.split(' ')[0]}`;
}

/** The class that tells proofs apart, as the mover sees them. @param {Line} line */
export function tone({ outcome }) {
  return outcome ? `proof ${{ win: 'won', draw: 'drawn', loss: 'lost' }[outcome]}` : 'guess';
}

/** @param {View} view @param {string} move @returns {Spot | undefined} */
export function spotOf({ board, targets }, move) {
  if (board.kind === 'grid' && !board.axes) {
    const [x, y] = move.split(':').map(Number);
    return { x, y };
  }
  return [...targets, ...(board.kind === 'grid' ? board.fouls : [])].find((it) => it.move === move)
    ?.spot;
}

/**
 * A proof is solid and square, and an estimate is round.
 * @param {Line} line @param {View} view @param {boolean} isBest @param {number} pixel
 */
function badge(line, view, isBest, pixel) {
  const { board } = view;
  const [usualWidth, usualHeight] = BADGES[board.kind === 'pits' ? 'pits' : board.look];
  const letters =
    line.label.length + (/[W%]/.test(line.label) ? 0.6 : 0) - (line.label.includes('.') ? 0.5 : 0);
  const fitting = Math.min(usualHeight * 0.56, (usualWidth * 1.28) / letters);
  const size = Math.max(fitting, LEAST_TEXT_PIXELS * pixel);
  const width = Math.max(usualWidth, size * (0.62 * letters + 0.2));
  const height = Math.max(usualHeight, size * 1.25);
  const shape = { x: -width / 2, y: -height / 2, width, height, rx: line.outcome ? 7 : height / 2 };
  const element = svg(
    'g',
    { class: `value ${tone(line)}${isBest ? ' best' : ''}` },
    svg('rect', shape),
    svg('text', { 'font-size': size }, line.label),
  );
  return { element, width, height };
}

/**
 * The values, best first. One that a better one would cover is left as a dot.
 * @param {Painter} painter @param {View} view @param {Line[]} lines @param {number} pixel
 */
function drawValues(painter, view, lines, pixel) {
  /** @type {{x: number, y: number, width: number, height: number}[]} */
  const taken = [];
  return lines.flatMap((line, rank) => {
    const spot = spotOf(view, line.move);
    if (!spot) return [];
    const isBest = rank === 0 || (line.outcome !== null && line.label === lines[0].label);
    const { element, width, height } = badge(line, view, isBest, pixel);
    const { x, y } = painter.labelAt(spot);
    const isCovered = taken.some(
      (it) =>
        2 * Math.abs(it.x - x) < it.width + width && 2 * Math.abs(it.y - y) < it.height + height,
    );
    if (!isCovered) taken.push({ x, y, width, height });
    const dot = svg('circle', { class: `value-dot ${tone(line)}`, r: 20 });
    return [at({ x, y }, isCovered ? dot : element)];
  });
}

/**
 * @param {Painter} painter @param {View} view @param {Notes} notes
 * @param {number} pixel In the drawing's units.
 */
export function drawNotes(painter, view, { lines = [], hint, mark }, pixel) {
  const drawn = drawValues(painter, view, lines, pixel);
  const hinted = hint ? spotOf(view, hint) : null;
  if (hinted) {
    const rings = [
      svg('circle', { r: 40, class: 'halo' }),
      svg('circle', { r: 40 }),
      svg('path', { d: 'M0-19L19 0L0 19L-19 0z' }),
    ];
    drawn.push(at(painter.centre(hinted), svg('g', { class: 'hint' }, rings)));
  }
  const marked = mark?.move ? spotOf(view, mark.move) : view.last?.spot;
  if (mark && marked) {
    const { x, y } = painter.centre(marked);
    const parts = [svg('circle', { r: 25 }), svg('text', {}, GLYPHS[mark.name])];
    drawn.push(
      at({ x: x + 34, y: y - 34 }, svg('g', { class: `glyph ${markClass(mark.name)}` }, parts)),
    );
  }
  return drawn;
}
