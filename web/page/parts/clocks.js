// The clocks. They run only while a page shows the game and has its server.

import { fill, html } from '../dom.js';
import { recall, remember } from '../memory.js';
import { connection } from '../socket.js';

const TICK_MS = 100;
const LOW_SECONDS = 10;

/** @param {number} seconds */
function write(seconds) {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, '0')}`;
}

export class Clocks {
  elements = [0, 1].map(() => html('div', { class: 'clock', role: 'timer' }));
  #left = [0, 0];
  /** @type {number | null} */
  #running = null;
  /** Names the move that is being timed. */
  #turn = '';
  #spent = 0;
  #ticked = performance.now();
  #onFlag;

  /** @param {(player: number) => unknown} onFlag @param {AbortSignal} scope */
  constructor(onFlag, scope) {
    this.#onFlag = onFlag;
    const timer = setInterval(() => this.#tick(), TICK_MS);
    // A reload must not give the time back.
    const keep = () =>
      this.#spent > 0 && remember('spent', [this.#turn, this.#spent], 'sessionStorage');
    addEventListener('pagehide', keep, { signal: scope });
    scope.addEventListener('abort', () => {
      keep();
      clearInterval(timer);
    });
  }

  /** Sets the clocks, and leaves them stopped. @param {number[]} left @param {string} turn */
  set(left, turn) {
    this.#count();
    if (turn !== this.#turn) {
      const [keptTurn, spent] = recall(
        'spent',
        /** @type {[string, number]} */ (['', 0]),
        'sessionStorage',
      );
      this.#spent = keptTurn === turn ? spent : 0;
      remember('spent', null, 'sessionStorage');
    }
    this.#left = left;
    this.#turn = turn;
    this.#running = null;
    this.#draw();
  }

  /** @param {number} player */
  start(player) {
    this.#running = player;
    this.#ticked = performance.now();
    this.#draw();
  }

  /** Stops, and gives the seconds that this move has taken. */
  stop() {
    this.#count();
    this.#running = null;
    return this.#spent;
  }

  #count() {
    const now = performance.now();
    if (this.#running !== null && !connection.isLost) this.#spent += (now - this.#ticked) / 1000;
    this.#ticked = now;
  }

  #tick() {
    const player = this.#running;
    if (player === null) return;
    this.#count();
    this.#draw();
    if (this.#spent >= this.#left[player]) this.#onFlag(player);
  }

  #draw() {
    for (const [player, element] of this.elements.entries()) {
      const seconds = Math.max(
        0,
        this.#left[player] - (player === this.#running ? this.#spent : 0),
      );
      if (element.textContent !== write(seconds)) fill(element, write(seconds));
      element.classList.toggle('low', seconds < LOW_SECONDS);
    }
  }
}
