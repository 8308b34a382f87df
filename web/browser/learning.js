// What the tests of reviews and puzzles share.

import assert from 'node:assert/strict';
import { press } from './rig.js';

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

/** Reaches a control with Tab alone, and presses Enter. */
async function pressByKeys(page, name) {
  const options = { name, exact: true };
  const control = page.getByRole('button', options).or(page.getByRole('link', options)).last();
  // Firefox does not come round to the top of the page again.
  const isBefore = (it) =>
    it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING;
  for (let tabs = 0; !(await control.evaluate((it) => it === document.activeElement)); tabs++) {
    assert(tabs < 80, `Tab does not reach ${name}`);
    await page.keyboard.press((await control.evaluate(isBefore)) ? 'Shift+Tab' : 'Tab');
  }
  await page.keyboard.press('Enter');
}

/** A flow is run by keyboard at a desk, and by pointer on a phone: the name, the device, `press`. */
export const WAYS = [
  ['by keyboard', {}, pressByKeys],
  ['on a phone', PHONE, press],
];

/** Waits until all of the board and of the card beside it are in the window, with no help. */
export function inSight(page) {
  return page.waitForFunction(() =>
    ['.board', '.card'].every((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && box.top >= -1 && box.bottom <= innerHeight + 1;
    }),
  );
}

/** Waits until a line has been played out to this move. */
export function previewed(page, ply) {
  return page.locator(`.board.previewing[data-ply="${ply}"]`).waitFor();
}
