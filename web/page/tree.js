// A tree of moves. Nothing here recurses, as variations may nest thousands deep.

/** @import { Step } from './messages.js' */

/**
 * The start, or the position after a move. The first child continues the line.
 * @typedef {Omit<Step, 'parent'> & {ply: number, parent: Ply | null, children: Ply[]}} Ply
 */

/** @param {Step[]} steps @param {string} [comment] @returns {Ply} The start. */
export function grow(steps, comment = '') {
  /** @type {Ply[]} */
  const plies = [{ move: '', player: 0, comment, foul: false, ply: 0, parent: null, children: [] }];
  for (const step of steps) plies.push(add(plies[step.parent], step));
  return plies[0];
}

/** The child that a move leads to, added if it is new. @param {Ply} parent @param {Step} step */
export function add(parent, step) {
  const known = parent.children.find((child) => child.move === step.move);
  if (known) return known;
  /** @type {Ply} */
  const child = { ...step, ply: parent.ply + 1, parent, children: [] };
  parent.children.push(child);
  return child;
}

/** The reverse of `grow`. @param {Ply} root */
export function flatten(root) {
  /** @type {Step[]} */
  const steps = [];
  const plies = [root];
  for (const [parent, { children }] of plies.entries()) {
    for (const child of children) {
      const { move, player, comment, foul } = child;
      steps.push({ parent, move, player, comment, foul });
      plies.push(child);
    }
  }
  return steps;
}

/** The moves that lead to a ply, itself included. @param {Ply} ply */
export function path(ply) {
  const plies = [];
  for (let at = ply; at.parent; at = at.parent) plies.push(at);
  return plies.reverse();
}

/** The moves to a ply as text, without a final foul, which is no legal move. @param {Ply} ply */
export function movesTo(ply) {
  return path(ply).flatMap(({ move, foul }) => (foul ? [] : [move]));
}

/** Where a ply's line ends. @param {Ply} ply */
export function end(ply) {
  let at = ply;
  while (at.children.length > 0) at = at.children[0];
  return at;
}

/** Follows moves as far as the tree has them. @param {Ply} root @param {string[]} moves */
export function follow(root, moves) {
  let at = root;
  for (const move of moves) {
    const next = at.children.find((child) => child.move === move);
    if (!next) break;
    at = next;
  }
  return at;
}

/** @param {Ply} ply */
export function isMain(ply) {
  return path(ply).every((at) => at.parent?.children[0] === at);
}

/** @param {Ply} ply */
export function remove(ply) {
  ply.parent?.children.splice(ply.parent.children.indexOf(ply), 1);
}

/** Makes a ply's line the main one. @param {Ply} ply */
export function promote(ply) {
  for (const at of path(ply)) {
    remove(at);
    at.parent?.children.unshift(at);
  }
}

/**
 * The first move of the variation before or after the one that a ply is in.
 * @param {Ply} ply @param {number} by
 */
export function sibling(ply, by) {
  const fork = path(ply).findLast((at) => (at.parent?.children.length ?? 0) > 1);
  const choices = fork?.parent?.children ?? [];
  return (fork && choices[choices.indexOf(fork) + by]) ?? ply;
}
