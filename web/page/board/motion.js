// Animation, unless the player has asked for less of it.

const reduced = matchMedia('(prefers-reduced-motion: reduce)');

export function mayMove() {
  return !reduced.matches && !document.hidden;
}

/**
 * Holds the first frame through any delay, and settles even if the element is taken away.
 * @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing
 * @returns {Promise<unknown>}
 */
export function animate(element, frames, timing) {
  const { finished } = element.animate(frames, {
    fill: 'backwards',
    easing: 'ease-out',
    ...timing,
  });
  return finished.catch(() => {});
}

/**
 * Calls `draw` with a fraction that rises to 1, for as long as it returns true.
 * @param {number} milliseconds @param {(fraction: number) => boolean} draw @returns {Promise<void>}
 */
export function tween(milliseconds, draw) {
  const started = performance.now();
  return new Promise((resolve) => {
    const frame = () => {
      const fraction = Math.min(1, (performance.now() - started) / milliseconds);
      if (draw(fraction) && fraction < 1) requestAnimationFrame(frame);
      else resolve();
    };
    // A hidden tab gets no frames, and its game must go on.
    setTimeout(resolve, milliseconds + 100);
    frame();
  });
}
