// The part of a large board that is in view.

/** @import { Point } from './pieces.js' */
import { CELL } from './pieces.js';

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const LEAST_SPAN = 6 * CELL;
const MAX_SPAN = 80 * CELL;

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return least > most ? (least + most) / 2 : Math.max(least, Math.min(value, most));
}

export class Camera {
  #centre = { x: 0, y: 0 };
  #span = MAX_SPAN;
  /** The shares of the view's width and height that the rulers cover, at the left and the bottom. */
  #covered = { x: 0, y: 0 };
  #bounds;

  /** @param {Box | null} bounds @param {number} ratio The view's width over its height. */
  constructor(bounds, ratio) {
    this.#bounds = bounds;
    this.ratio = ratio;
  }

  /**
   * Keeps the board's edges clear of the rulers, whose size on the screen does not change with zoom.
   * @param {Point} rulers In pixels. @param {number} width The view's, in pixels.
   */
  leaveRoom(rulers, width) {
    const wasWhole = this.#span >= this.#widest();
    const share = (/** @type {number} */ pixels) => Math.min(0.5, pixels / width);
    this.#covered = { x: share(rulers.x), y: share(rulers.y * this.ratio) };
    this.look(this.#centre, wasWhole ? Infinity : this.#span);
  }

  /** The span that shows the whole board. */
  #widest() {
    const [bounds, { x, y }] = [this.#bounds, this.#covered];
    return bounds
      ? Math.max(bounds.width / (1 - x), (bounds.height * this.ratio) / (1 - y))
      : MAX_SPAN;
  }

  /** @returns {Box} */
  get box() {
    const [width, height] = [this.#span, this.#span / this.ratio];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  /** @param {Point} centre @param {number} span */
  look(centre, span = this.#span) {
    const bounds = this.#bounds;
    this.#span = clamp(span, LEAST_SPAN, this.#widest());
    const [wide, high] = [this.#span / 2, this.#span / this.ratio / 2];
    const [left, below] = [2 * wide * this.#covered.x, 2 * high * this.#covered.y];
    this.#centre = bounds
      ? {
          x: clamp(centre.x, bounds.x - left + wide, bounds.x + bounds.width - wide),
          y: clamp(centre.y, bounds.y + high, bounds.y + bounds.height + below - high),
        }
      : centre;
  }

  /** Shows a box with room around it. @param {Box} box @param {number} leastSpan */
  fit({ x, y, width, height }, leastSpan) {
    const span = Math.max(width, height * this.ratio) + 4 * CELL;
    this.look({ x: x + width / 2, y: y + height / 2 }, Math.max(span, leastSpan));
  }

  /** Drags the board, by fractions of the view. @param {Point} by */
  pan(by) {
    const { width, height } = this.box;
    this.look({ x: this.#centre.x - by.x * width, y: this.#centre.y - by.y * height });
  }

  /** Magnifies, keeping one place of the view still. @param {number} factor @param {Point} about */
  zoom(factor, about = { x: 0.5, y: 0.5 }) {
    const fixed = pointIn(this.box, about);
    this.look(this.#centre, this.#span / factor);
    const moved = pointIn(this.box, about);
    this.look({ x: this.#centre.x + fixed.x - moved.x, y: this.#centre.y + fixed.y - moved.y });
  }

  /** Moves as little as shows a point, or centres one that is far off. @param {Point} point */
  reveal(point) {
    const [wide, high] = [this.box.width / 2 - 1.5 * CELL, this.box.height / 2 - 1.5 * CELL];
    const { x, y } = this.#centre;
    const near = {
      x: clamp(x, point.x - wide, point.x + wide - this.box.width * this.#covered.x),
      y: clamp(y, point.y - high + this.box.height * this.#covered.y, point.y + high),
    };
    this.look(Math.hypot(near.x - x, near.y - y) > 4 * CELL ? point : near);
  }
}

/** @param {Box} box @param {Point} fractions Of its width and height. */
export function pointIn(box, fractions) {
  return { x: box.x + fractions.x * box.width, y: box.y + fractions.y * box.height };
}
