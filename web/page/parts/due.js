// Questions about puzzles, and the count of those that are due, which each answer brings up to date.

/** @import { PuzzleRequest } from '../messages.js' */
import { fill, html } from '../dom.js';
import { ask } from '../socket.js';

export const dueCount = html('span', { class: 'due' });

/** @param {PuzzleRequest} request @param {AbortSignal} signal */
export async function askPuzzles(request, signal) {
  const answer = await ask('puzzles', request, signal);
  fill(dueCount, answer.due > 0 && [answer.due, html('span', { class: 'unseen' }, ' due')]);
  return answer;
}

/** The puzzles' own screen says why, if they cannot be read. @param {AbortSignal} signal */
export function countDue(signal) {
  askPuzzles({ kind: 'next', skipped: [] }, signal).catch(() => fill(dueCount));
}
