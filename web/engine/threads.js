// WASI's threads, on workers that were started beforehand: a busy worker cannot start another.
//
// Each helper has a mailbox: its state, and the number and the argument of the thread to run.

/** @import { Shared } from './calls.js' */

const CELLS = 3;
const [IDLE, BUSY] = [0, 1];
/** A thread that was just joined may not have reached its mailbox again. */
const RETURN_MS = 50;

let lastThread = 0;

/** @param {number} helpers */
export function newMailboxes(helpers) {
  return new Int32Array(new SharedArrayBuffer(helpers * CELLS * Int32Array.BYTES_PER_ELEMENT));
}

/**
 * For the search's own thread. Gives the new thread's number, or -1 if no helper is free.
 * @param {Int32Array} mailboxes @param {number} argument
 */
export function spawnThread(mailboxes, argument) {
  const deadline = performance.now() + RETURN_MS;
  do {
    for (let at = 0; at < mailboxes.length; at += CELLS) {
      if (Atomics.load(mailboxes, at) !== IDLE) continue;
      // WASI allows 29 bits.
      lastThread = (lastThread % 2 ** 28) + 1;
      mailboxes.set([lastThread, argument], at + 1);
      Atomics.store(mailboxes, at, BUSY);
      Atomics.notify(mailboxes, at);
      return lastThread;
    }
    Atomics.wait(mailboxes, 0, BUSY, 0.1);
  } while (performance.now() < deadline);
  return -1;
}

/**
 * For a helper, which does nothing else from then on.
 * @param {Shared} shared @param {number} slot
 * @param {(thread: number, argument: number) => void} run
 */
export function runThreads({ mailboxes }, slot, run) {
  const at = slot * CELLS;
  for (;;) {
    while (Atomics.load(mailboxes, at) === IDLE) Atomics.wait(mailboxes, at, IDLE);
    run(mailboxes[at + 1], mailboxes[at + 2]);
    Atomics.store(mailboxes, at, IDLE);
  }
}
