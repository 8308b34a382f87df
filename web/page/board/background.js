// The empty grids, and their coordinates. Cell (x, y) is drawn at (100 x, −100 y).

/** @import { GridData } from '../messages.js' */
/** @import { Box } from './camera.js' */
import { svg } from '../dom.js';
import { CELL } from './pieces.js';

/** The room around the outer cells' centres: left, top, right and bottom. */
const MARGINS = {
  columns: [68, 68, 68, 100],
  squares: [92, 92, 92, 92],
  points: [100, 100, 100, 100],
};
const RULER_PIXELS = 20;
const DIGIT_PIXELS = 7;

/** @param {number} from @param {number} to Included. */
function range(from, to) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
}

/** @param {GridData} grid @returns {Box | null} */
export function boundsOf({ axes, look }) {
  if (!axes) return null;
  const [left, top, right, bottom] = MARGINS[look];
  const [width, height] = axes.map((names) => (names.length - 1) * CELL);
  return { x: -left, y: -height - top, width: left + width + right, height: top + height + bottom };
}

/**
 * Lines through these x and y, each from the first to the last of the others.
 * @param {number[]} xs @param {number[]} ys
 */
function lines(xs, ys) {
  const upright = xs.map((x) => `M${x * CELL} ${-ys[0] * CELL}V${-ys[ys.length - 1] * CELL}`);
  const level = ys.map((y) => `M${xs[0] * CELL} ${-y * CELL}H${xs[xs.length - 1] * CELL}`);
  return svg('path', { class: 'lines', d: [...upright, ...level].join('') });
}

/** @param {number[]} xs @param {number[]} ys @param {number} r */
function dots(xs, ys, r) {
  return xs.flatMap((x) =>
    ys.map((y) => svg('circle', { class: 'star', cx: x * CELL, cy: -y * CELL, r })),
  );
}

/** @param {number} size */
function starLines(size) {
  const middle = size % 2 === 1 ? [(size - 1) / 2] : [];
  return size < 11 ? middle : [3, ...middle, size - 4];
}

/**
 * What lies under the pieces, and what covers them.
 * @param {GridData} grid @param {Box} bounds @returns {[SVGElement[], SVGElement[]]}
 */
export function emptyBoard({ axes, look }, bounds) {
  const [width, height] = axes?.map((names) => names.length) ?? [0, 0];
  const [xs, ys] = [range(0, width - 1), range(0, height - 1)];
  const slab = { ...bounds, rx: 22 };
  if (look === 'points') {
    const edge = {
      x: 0,
      y: (1 - height) * CELL,
      width: (width - 1) * CELL,
      height: (height - 1) * CELL,
    };
    const wood = svg('rect', { ...slab, fill: 'url(#maple)', class: 'slab' });
    const stars = dots(starLines(width), starLines(height), 10);
    return [[wood, lines(xs, ys), svg('rect', { ...edge, class: 'lines edge' }), ...stars], []];
  }
  if (look === 'squares') {
    const cloth = {
      x: -CELL / 2,
      y: (0.5 - height) * CELL,
      width: width * CELL,
      height: height * CELL,
    };
    const [across, up] = [width, height].map((size) => range(0, size).map((it) => it - 0.5));
    const under = [
      svg('rect', { ...slab, class: 'rim' }),
      svg('rect', { ...cloth, fill: 'url(#felt)' }),
    ];
    const stars =
      Math.min(width, height) < 6 ? [] : dots([1.5, width - 2.5], [1.5, height - 2.5], 6);
    return [[...under, lines(across, up), ...stars], []];
  }
  const holes = xs
    .flatMap((x) =>
      ys.map((y) => `M${x * CELL - 40} ${-y * CELL}a40 40 0 1 0 80 0a40 40 0 1 0-80 0`),
    )
    .join('');
  const [wide, high] = [bounds.width - 44, bounds.height - 44];
  const outline = `M${bounds.x + 22} ${bounds.y}h${wide}q22 0 22 22v${high}q0 22-22 22h${-wide}q-22 0-22-22v${-high}q0-22 22-22z`;
  const back = {
    x: bounds.x + 12,
    y: bounds.y + 12,
    width: bounds.width - 24,
    height: bounds.height - 24,
  };
  const front = svg('path', { d: outline + holes, fill: 'url(#plastic)', 'fill-rule': 'evenodd' });
  return [
    [svg('rect', { ...back, class: 'backing' })],
    [front, svg('path', { d: holes, class: 'lips' })],
  ];
}

/**
 * As much of a board with no edge as is in view.
 * @param {Box} box @param {{x: number, y: number}} anchor The cell at the drawing's origin.
 */
export function infiniteGrid(box, anchor) {
  const [xs, ys] = cellsIn(box);
  const origin =
    xs.includes(-anchor.x) && ys.includes(-anchor.y) ? dots([-anchor.x], [-anchor.y], 10) : [];
  return [svg('rect', { ...box, fill: 'url(#maple)', class: 'slab' }), lines(xs, ys), ...origin];
}

/** @param {Box} box */
function cellsIn({ x, y, width, height }) {
  const span = (/** @type {number} */ from, /** @type {number} */ size) =>
    range(Math.floor(from / CELL), Math.ceil((from + size) / CELL));
  return [span(x, width), span(-y - height, height)];
}

/** The coordinates of a board that is seen whole. @param {GridData} grid */
export function coordinates({ axes, look }) {
  const [columns, rows] = axes ?? [[], []];
  const gap = look === 'columns' ? 72 : 71;
  const isAbove = look === 'squares';
  const y = isAbove ? (1 - rows.length) * CELL - gap : gap;
  const size =
    look === 'points' ? Math.min(38, 14 + 1.4 * Math.max(columns.length, rows.length)) : 23;
  return svg(
    'g',
    { class: 'coordinates', 'font-size': size },
    columns.map((name, x) => svg('text', { x: x * CELL, y }, name)),
    rows.map((name, row) => name !== '' && svg('text', { x: -gap, y: -row * CELL }, name)),
  );
}

/** @param {string[]} names */
function labelPixels(names) {
  return Math.max(...names.map((it) => it.length), 1) * DIGIT_PIXELS + 8;
}

/** The most that the rulers of a board with edges cover. @param {GridData} grid */
export function rulerPixels({ axes, look }) {
  return { x: look === 'columns' ? 0 : labelPixels(axes?.[1] ?? []) + 2, y: RULER_PIXELS };
}

/**
 * Coordinates that stay at the edge of the view, at one size, however the board is moved.
 * @param {GridData} grid @param {Box} box @param {{x: number, y: number}} anchor
 * @param {number} pixel In the drawing's units.
 */
export function rulers({ axes, look }, box, anchor, pixel) {
  const origin = [anchor.x, anchor.y];
  const [columns, rows] = cellsIn(box).map((cells, axis) =>
    cells.flatMap((cell) => {
      const name = axes ? axes[axis][cell] : `${cell + origin[axis]}`;
      return name ? [{ cell, name, index: cell + origin[axis] + (axes ? 1 : 0) }] : [];
    }),
  );
  /** @param {{name: string}[]} names */
  const widest = (names) => labelPixels(names.map((it) => it.name)) * pixel;
  /** @param {number} room */
  const stride = (room) => [1, 2, 5, 10].find((it) => it * CELL >= room) ?? 20;
  const [high, wide] = [RULER_PIXELS * pixel, look === 'columns' ? 0 : widest(rows) + 2 * pixel];
  const floor = box.y + box.height - high;
  const [across, up] = [stride(widest(columns)), stride(14 * pixel)];
  return svg(
    'g',
    { class: 'rulers', 'font-size': 11.5 * pixel },
    svg('path', {
      d: `M${box.x} ${box.y}h${wide}V${floor}H${box.x + box.width}v${high}H${box.x}z`,
    }),
    columns
      .filter(({ cell, index }) => index % across === 0 && cell * CELL > box.x + wide + 6 * pixel)
      .map(({ cell, name }) => svg('text', { x: cell * CELL, y: floor + high / 2 }, name)),
    rows
      .filter(({ cell, index }) => index % up === 0 && -cell * CELL < floor - 6 * pixel)
      .map(({ cell, name }) => svg('text', { x: box.x + wide / 2, y: -cell * CELL }, name)),
  );
}
