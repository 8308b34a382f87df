// The editor's board, which need not be a position. It is plain data, so that a reload keeps it.

/** @import { EditorDraft, Spot, Stone, View } from './messages.js' */

/**
 * It may hold more than the board has room for, so that a smaller size loses nothing.
 * @typedef {object} Draft
 * @property {Stone[]} stones
 * @property {number[][]} pits Each player's, from the first.
 * @property {number[]} stores
 * @property {[number, number]} score
 * @property {number} mover
 */

/** @param {View} view @param {View} start Of the same game. @returns {Draft} */
export function draftOf({ board, tally, mover, near }, start) {
  // In a draft each player has the side that they start with, even after a swap.
  const flip = near ^ start.near;
  const stones = board.kind === 'grid' ? board.stones : [];
  const holes = board.kind === 'pits' ? board.holes : [];
  const rows = [holes.slice(0, holes.length / 2), holes.slice(holes.length / 2)];
  return {
    stones: stones.map((it) => ({ ...it, player: it.player ^ flip })),
    pits: rows.map((row) => row.slice(0, -1)),
    stores: rows.map((row) => row.at(-1) ?? 0),
    score: [tally?.counts[flip] ?? 0, tally?.counts[1 - flip] ?? 0],
    mover: (mover ?? 0) ^ flip,
  };
}

/** The pits in each row; none on a grid. @param {View} view */
export function pitCount({ board }) {
  return board.kind === 'pits' ? board.holes.length / 2 - 1 : 0;
}

/** @param {View} view @returns {Spot} */
function centre({ board }) {
  const [x, y] = (board.kind === 'grid' && board.axes?.map((it) => it.length >> 1)) || [0, 0];
  return { x, y };
}

/** @param {View} view */
function hasEdge({ board }) {
  return board.kind !== 'grid' || board.axes !== null;
}

/**
 * Takes a draft to a board of another size. Points keep their names; to or from the infinite board,
 * where the names differ, the centre stays the centre.
 * @param {Draft} draft @param {View} from @param {View} to @returns {Draft}
 */
export function resized(draft, from, to) {
  if (hasEdge(from) === hasEdge(to)) return draft;
  const [was, now] = [centre(from), centre(to)];
  const stones = draft.stones.map((it) => ({
    ...it,
    x: it.x - was.x + now.x,
    y: it.y - was.y + now.y,
  }));
  return { ...draft, stones };
}

/**
 * As much of a draft as the board has room for, and the number of pieces left over.
 * @param {Draft} draft @param {View} start
 * @returns {Omit<EditorDraft, 'game' | 'swapped'> & {outside: number}}
 */
export function fitted({ stones, pits, stores, score, mover }, start) {
  const axes = start.board.kind === 'grid' ? start.board.axes : null;
  const inside = stones.filter(
    ({ x, y }) => !axes || (x >= 0 && y >= 0 && x < axes[0].length && y < axes[1].length),
  );
  const length = pitCount(start);
  const row = (/** @type {number} */ player) => [
    ...Array.from({ length }, (_, pit) => pits[player][pit] ?? 0),
    stores[player],
  ];
  const spare = pits.flatMap((it) => it.slice(length)).reduce((sum, it) => sum + it, 0);
  return {
    stones: inside,
    holes: length > 0 ? [...row(0), ...row(1)] : [],
    score,
    mover,
    outside: stones.length - inside.length + spare,
  };
}

/** A draft to draw. @param {Draft} draft @param {View} start @returns {View} */
export function viewOfDraft(draft, start) {
  const { stones, holes, mover } = fitted(draft, start);
  const board =
    start.board.kind === 'grid'
      ? { ...start.board, stones, winning: [], fouls: [], barred: [] }
      : { ...start.board, holes };
  return { ...start, board, mover, targets: [] };
}
