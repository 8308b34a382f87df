// A double click, a double tap or a held Enter acts once, whatever its later presses land on.

/** A finger's taps are not counted by every browser, so they are told by time and distance. */
const DOUBLE_TAP = { ms: 350, pixels: 24 };

/** Presses are numbered. A run is a press with its repeats. */
let [latest, firstOfRun, acted] = [0, 0, -1];

/** @param {boolean} repeats */
function count(repeats) {
  latest++;
  if (!repeats) firstOfRun = latest;
}

function hasActed() {
  return acted >= firstOfRun && acted < latest;
}

/** For one who is about to act: whether an earlier press of this run already has. */
export function isRepeat() {
  if (hasActed()) return true;
  acted = latest;
  return false;
}

/** Guards all controls but those with `data-repeats`. A board asks `isRepeat` itself. */
export function ignoreRepeats() {
  const capture = true;
  /** @type {PointerEvent | null} */
  let tap = null;
  /** Whether a click will come of a press that was counted. */
  let isPressed = false;
  /** @param {PointerEvent} event */
  const onPointer = (event) => {
    const before = tap;
    tap = event.pointerType === 'mouse' ? null : event;
    isPressed = true;
    if (!tap) return;
    const isSoon = before !== null && tap.timeStamp - before.timeStamp < DOUBLE_TAP.ms;
    count(isSoon && Math.hypot(tap.x - before.x, tap.y - before.y) < DOUBLE_TAP.pixels);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    isPressed = true;
    count(event.repeat);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    // A screen reader clicks without a press.
    if (!isPressed && event.detail === 0) count(false);
    isPressed = false;
    if (!(event.target instanceof Element) || event.target.closest('[data-repeats]')) return;
    if (event.target.closest('button, a') ? !isRepeat() : !hasActed()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('pointerdown', onPointer, capture);
  addEventListener('mousedown', (event) => tap || count(event.detail > 1), capture);
  addEventListener('keydown', onKey, capture);
  addEventListener('click', onClick, capture);
}
