// A reason for a move, with its line played out on the board.

/** @import { Board } from '../board/board.js' */
/** @import { Place } from '../messages.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';
import { pause } from '../tasks.js';
import { button } from './widgets.js';

/** The wait before each move of a line, and the most that all its waits take. */
const [STEP_MS, LINE_MS] = [600, 6000];
/** How much of a line is shown where no reason says how much matters. */
export const USUAL_PLIES = 6;

/**
 * Plays a line move by move, and leaves its end on the board. The caller draws the position again.
 * @param {Board} board @param {Place} place @param {string[]} line
 * @param {number | undefined} near @param {AbortSignal} signal
 */
export async function playLine(board, place, line, near, signal) {
  const after = (/** @type {number} */ plies) =>
    ask('view', { ...place, moves: [...place.moves, ...line.slice(0, plies)] }, signal);
  board.lock();
  const start = await after(0);
  const options = { numbersAfter: start.ply, firstNumber: start.ply, near };
  board.element.classList.add('previewing');
  signal.addEventListener('abort', () => board.element.classList.remove('previewing'));
  board.element.scrollIntoView({ block: 'nearest' });
  board.show(start, options);
  for (let plies = 1; plies <= line.length; plies++) {
    const wait = pause(Math.min(STEP_MS, LINE_MS / line.length), signal);
    const [view] = await Promise.all([after(plies), wait]);
    await board.show(view, options, true);
  }
}

/**
 * A button that shows a line, and then the position again.
 * @param {string[]} line @param {(line: string[] | null) => unknown} onLine
 * @param {string} [label]
 */
export function lineButton(line, onLine, label = 'Show why') {
  if (line.length === 0) return null;
  let isShown = false;
  const toggle = () => {
    isShown = !isShown;
    fill(element, html('span', {}, isShown ? 'Hide the line' : label));
    return onLine(isShown ? line : null);
  };
  const element = button(label, toggle, { class: 'small shows-line' });
  element.name = 'line';
  return element;
}
