// The clocks' faces. The game keeps the time; between its answers they only count down.

/** @import { GameState } from '../messages.js' */
import { fill, html } from '../dom.js';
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
  #ticked = performance.now();

  /** @param {AbortSignal} scope */
  constructor(scope) {
    const timer = setInterval(() => this.#tick(), TICK_MS);
    scope.addEventListener('abort', () => clearInterval(timer));
  }

  /** @param {GameState} state */
  set({ left, running }) {
    this.#left = [...(left ?? [0, 0])];
    this.run(running);
  }

  /** @param {number | null} player */
  run(player) {
    this.#running = player;
    this.#ticked = performance.now();
    this.#draw();
  }

  #tick() {
    const [player, now] = [this.#running, performance.now()];
    if (player === null) return;
    if (!connection.isLost) this.#left[player] -= (now - this.#ticked) / 1000;
    this.#ticked = now;
    this.#draw();
  }

  #draw() {
    for (const [player, element] of this.elements.entries()) {
      const seconds = Math.max(0, this.#left[player]);
      if (element.textContent !== write(seconds)) fill(element, write(seconds));
      element.classList.toggle('low', seconds < LOW_SECONDS);
    }
  }
}
