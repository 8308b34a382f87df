// The session's list of moves as linked objects, for drawing. Nothing here recurses, as variations
// may nest thousands deep.

/** @import { StudyMove } from './messages.js' */

/**
 * The start, or the position after a move.
 * @typedef {object} Links
 * @property {number} number Its place in the session's list.
 * @property {number} ply
 * @property {boolean} swapped Whether the moves up to here have swapped the sides.
 * @property {Ply | null} parent
 * @property {Ply[]} children
 * @property {Ply} [above] The first move of the variation before.
 * @property {Ply} [below] The first move of the variation after.
 */
/** @typedef {Omit<StudyMove, 'parent' | 'above' | 'below'> & Links} Ply */

/** @param {StudyMove[]} moves @param {string} [comment] @returns {Ply[]} By number, from the start. */
export function linked(moves, comment = '') {
  const start = { move: '', player: 0, comment, foul: false, main: true };
  /** @type {Ply[]} */
  const plies = [{ ...start, number: 0, ply: 0, swapped: false, parent: null, children: [] }];
  for (const { parent: number, above: _above, below: _below, ...move } of moves) {
    const parent = plies[number];
    const swapped = parent.swapped !== (move.move === 'swap');
    const ply = {
      ...move,
      number: plies.length,
      ply: parent.ply + 1,
      swapped,
      parent,
      children: [],
    };
    parent.children.push(ply);
    plies.push(ply);
  }
  for (const [index, { above, below }] of moves.entries()) {
    Object.assign(plies[index + 1], { above: plies[above ?? -1], below: plies[below ?? -1] });
  }
  return plies;
}

/** The moves that lead to a ply, itself included. @param {Ply} ply */
export function path(ply) {
  const plies = [];
  for (let at = ply; at.parent; at = at.parent) plies.push(at);
  return plies.reverse();
}

/** The moves to a ply as text. @param {Ply} ply */
export function lineTo(ply) {
  return path(ply).map(({ move }) => move);
}

/** The moves to a ply as text, without a final foul, which is no legal move. @param {Ply} ply */
export function movesTo(ply) {
  return path(ply).flatMap(({ move, foul }) => (foul ? [] : [move]));
}

/**
 * What continues a ply's line. The main line may stop although variations follow.
 * @param {Ply} ply @returns {Ply | undefined}
 */
export function next({ main, children }) {
  return children[0]?.main === main ? children[0] : undefined;
}

/** Where a ply's line ends. @param {Ply} ply */
export function end(ply) {
  let at = ply;
  for (let after = next(at); after; after = next(at)) at = after;
  return at;
}

/** Follows moves as far as the tree has them. @param {Ply} root @param {string[]} moves */
export function follow(root, moves) {
  let at = root;
  for (const move of moves) {
    const found = at.children.find((child) => child.move === move);
    if (!found) break;
    at = found;
  }
  return at;
}
