// Choosing a board's painter, and small pictures of a board.

/** @import { Spot, View } from '../messages.js' */
/** @import { Box } from './camera.js' */
/** @import { Point } from './pieces.js' */
/** @import { Painter } from './types.js' */
import { fill, svg } from '../dom.js';
import { GridPainter } from './grid.js';
import { CELL } from './pieces.js';
import { PitsPainter } from './pits.js';

/** The fewest and the most cells across a picture of a large board. */
const CROP = { least: 7.4, most: 21 };

/** @param {View} view @returns {Painter} */
export function painterOf(view) {
  const { board } = view;
  return board.kind === 'pits' ? new PitsPainter(view, board.holes) : new GridPainter(view, board);
}

/**
 * The smallest square with all the stones, or null if there are none.
 * @param {View} view @returns {Box | null}
 */
export function stonesBox({ board }) {
  return board.kind === 'grid' ? boxAround(board.stones) : null;
}

/** @param {Spot[]} spots @returns {Box | null} */
function boxAround(spots) {
  if (spots.length === 0) return null;
  const [[left, right], [low, high]] = [spots.map((it) => it.x), spots.map((it) => it.y)].map(
    (all) => [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))],
  );
  return square(
    { x: ((left + right) / 2) * CELL, y: (-(low + high) / 2) * CELL },
    Math.max(right - left, high - low) + 1,
  );
}

/** @param {Point} centre @param {number} cells @returns {Box} */
function square({ x, y }, cells) {
  const side = cells * CELL;
  return { x: x - side / 2, y: y - side / 2, width: side, height: side };
}

/**
 * A picture with no controls.
 * @param {View} view @param {boolean} [isCropped] To the stones, or else to `frame`.
 * @param {{frame?: Spot[], over?: (painter: Painter) => SVGElement | null}} [options]
 */
export function picture(view, isCropped = true, { frame, over } = {}) {
  const painter = painterOf(view);
  const { bounds } = painter;
  const stones =
    (frame ? boxAround(frame) : stonesBox(view)) ?? square(painter.locate(painter.home()), 13);
  const cells = Math.min(CROP.most, Math.max(CROP.least, stones.width / CELL + 1.4));
  let box = square({ x: stones.x + stones.width / 2, y: stones.y + stones.height / 2 }, cells);
  const isPoints = view.board.kind === 'grid' && view.board.look === 'points';
  if (bounds && (!isCropped || !isPoints || Math.min(bounds.width, bounds.height) < box.width))
    box = bounds;
  else if (bounds) {
    box.x = Math.max(bounds.x, Math.min(box.x, bounds.x + bounds.width - box.width));
    box.y = Math.max(bounds.y, Math.min(box.y, bounds.y + bounds.height - box.height));
  }
  const { x, y, width, height } = painter.frame(box, 1);
  painter.draw({ ...view, last: null }, { near: view.near });
  fill(painter.overlay, over?.(painter));
  const viewBox = `${x} ${y} ${width} ${height}`;
  // The inner drawing clips what lies beyond the box.
  const inner = svg('svg', { viewBox, width, height }, painter.element);
  return svg(
    'svg',
    { class: 'picture', viewBox: `0 0 ${width} ${height}`, 'aria-hidden': 'true' },
    inner,
  );
}
