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
  #bounds;

  /** @param {Box | null} bounds @param {number} ratio The view's width over its height. */
  constructor(bounds, ratio) {
    const rim = CELL * 0.6;
    // The rulers cover a strip at the left and at the bottom.
    this.#bounds = bounds && {
      ...bounds,
      x: bounds.x - rim,
      width: bounds.width + rim,
      height: bounds.height + rim,
    };
    this.ratio = ratio;
  }

  /** @returns {Box} */
  get box() {
    const [width, height] = [this.#span, this.#span / this.ratio];
    return { x: this.#centre.x - width / 2, y: this.#centre.y - height / 2, width, height };
  }

  /** @param {Point} centre @param {number} span */
  look(centre, span = this.#span) {
    const bounds = this.#bounds;
    const most = bounds ? Math.max(bounds.width, bounds.height * this.ratio) : MAX_SPAN;
    this.#span = clamp(span, LEAST_SPAN, most);
    const [wide, high] = [this.#span / 2, this.#span / this.ratio / 2];
    this.#centre = bounds
      ? {
          x: clamp(centre.x, bounds.x + wide, bounds.x + bounds.width - wide),
          y: clamp(centre.y, bounds.y + high, bounds.y + bounds.height - high),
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
      x: clamp(x, point.x - wide, point.x + wide),
      y: clamp(y, point.y - high, point.y + high),
    };
    this.look(Math.hypot(near.x - x, near.y - y) > 4 * CELL ? point : near);
  }
}

/** @param {Box} box @param {Point} fractions Of its width and height. */
export function pointIn(box, fractions) {
  return { x: box.x + fractions.x * box.width, y: box.y + fractions.y * box.height };
}
