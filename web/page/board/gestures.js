// Tells taps from drags and pinches. Points are fractions of the element's width and height.

/** @import { Point } from './pieces.js' */

/**
 * @typedef {object} Listener
 * @property {() => boolean} pans Whether drags, pinches and the wheel are wanted.
 * @property {(point: Point | null) => void} hover
 * @property {(point: Point, isTouch: boolean) => void} tap
 * @property {(by: Point) => void} pan
 * @property {(factor: number, about: Point) => void} zoom
 */

/** A press that strays further, in pixels, is a drag. */
const SLOP = 8;

/** @param {SVGSVGElement} element @param {Listener} listener */
export function watchGestures(element, listener) {
  /** Where each pointer that is down was last seen. @type {Map<number, Point>} */
  const down = new Map();
  let isDrag = false;
  /** @param {Point} client */
  const within = ({ x, y }) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: (x - left) / width, y: (y - top) / height };
  };

  // A click leaves the focus off the board, so that the arrow keys still step through the moves.
  element.addEventListener('mousedown', (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, { x: event.x, y: event.y });
    isDrag = down.size > 1;
  });
  element.addEventListener('pointermove', (event) => {
    const [from, to] = [down.get(event.pointerId), { x: event.x, y: event.y }];
    if (!from || !listener.pans()) {
      if (event.pointerType !== 'touch') listener.hover(within(to));
      return;
    }
    isDrag ||= Math.hypot(to.x - from.x, to.y - from.y) > SLOP;
    if (!isDrag) return;
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, to);
    const [was, now] = [within(from), within(to)];
    listener.pan({ x: (now.x - was.x) / down.size, y: (now.y - was.y) / down.size });
    if (!other) return;
    const [before, after] = [from, to].map((it) =>
      Math.max(1, Math.hypot(it.x - other.x, it.y - other.y)),
    );
    listener.zoom(after / before, within({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 }));
  });
  element.addEventListener('pointerup', (event) => {
    if (down.delete(event.pointerId) && !isDrag)
      listener.tap(within(event), event.pointerType === 'touch');
  });
  element.addEventListener('pointercancel', (event) => down.delete(event.pointerId));
  element.addEventListener(
    'pointerleave',
    (event) => event.pointerType === 'touch' || listener.hover(null),
  );
  element.addEventListener(
    'wheel',
    (event) => {
      if (!listener.pans()) return;
      event.preventDefault();
      const pixels =
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
      listener.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), within(event));
    },
    { passive: false },
  );
}
