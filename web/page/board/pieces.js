// Discs and stones, and the paints that all boards share. A cell is 100 units wide.

/** @import { ColourName, LookName } from '../messages.js' */
import { svg } from '../dom.js';

export const CELL = 100;

/** The highlight, the body and the shade. */
const SHADES = {
  black: ['#6b6d72', '#26272a', '#0c0c0e'],
  white: ['#ffffff', '#f3f1ea', '#c9c5ba'],
  red: ['#f4705c', '#dd3a2b', '#b3241a'],
  yellow: ['#ffe784', '#fbc92d', '#dfa310'],
  green: ['#63c9b8', '#22887a', '#145c52'],
  orange: ['#ffd98c', '#f0b03e', '#b07312'],
  pebble0: ['#bfeee6', '#3fb5a3', '#1d7568'],
  pebble1: ['#ffe6ae', '#f0b03e', '#b07312'],
  pebble2: ['#ffd0c4', '#ea705a', '#a53c2b'],
  pebble3: ['#cfe2ff', '#6b9be8', '#365fa8'],
  pebble4: ['#ffffff', '#ece5d6', '#aca28c'],
};
export const PEBBLE_PAINTS = 5;

/** @param {string[]} colours */
function stops(colours) {
  return colours.map((colour, index) =>
    svg('stop', { offset: index / (colours.length - 1), 'stop-color': colour }),
  );
}

export function paints() {
  const round = Object.entries(SHADES).map(([id, colours]) =>
    svg('radialGradient', { id, cx: 0.36, cy: 0.3, r: 0.8 }, stops(colours)),
  );
  /** @param {string} id @param {string[]} colours */
  const flat = (id, ...colours) => svg('linearGradient', { id, x2: 0.35, y2: 1 }, stops(colours));
  const hatch = svg(
    'pattern',
    { id: 'hatch', width: 25, height: 25, patternUnits: 'userSpaceOnUse' },
    svg('rect', { width: 25, height: 25, fill: '#7a2a12', opacity: 0.25 }),
    svg('path', { d: 'M-5 30L30-5M-5 5L5-5M20 30L30 20', stroke: '#7a2a12', 'stroke-width': 3 }),
  );
  return svg(
    'svg',
    { class: 'unseen', 'aria-hidden': 'true' },
    round,
    flat('maple', '#ecca8b', '#dfb56c', '#d7a95d'),
    flat('walnut', '#a8713f', '#935c30', '#7d4a25'),
    flat('hollow', '#43240f', '#5d3619', '#6f4321'),
    flat('felt', '#2c8c5c', '#1f7549'),
    flat('plastic', '#2f6fdc', '#1d4fb0'),
    hatch,
  );
}

/**
 * A piece at the origin. Red and yellow also differ in their embossing.
 * @param {LookName} look @param {ColourName} colour
 */
export function piece(look, colour) {
  const r = { columns: 43, squares: 41, points: 47 }[look];
  const emboss = colour === 'red' ? { r: 25 } : { r: 9, class: 'emboss solid' };
  return svg(
    'g',
    { class: `piece ${colour}` },
    look !== 'columns' && svg('circle', { class: 'shadow', cx: 2, cy: 4, r }),
    svg('circle', { r, fill: `url(#${colour})` }),
    look === 'columns' && svg('circle', { class: 'emboss', ...emboss }),
  );
}

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} point @param {import('../dom.js').Child[]} children */
export function at({ x, y }, ...children) {
  return svg('g', { transform: `translate(${x} ${y})` }, children);
}
