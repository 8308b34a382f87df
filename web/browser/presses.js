// Input as a person makes it, where Playwright's shortcuts differ between the browsers.

import { BROWSER } from './rig.js';

/** Replaces a field's text key by key. In Firefox `fill` appends to a number and sends no change. */
export async function retype(field, text) {
  await field.press('ControlOrMeta+a');
  await field.pressSequentially(text);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/**
 * A double click whose second press comes after the page has answered the first. `answered` waits
 * for that, and may give another point for the second press.
 */
export async function doubleClick(page, point, answered) {
  if (BROWSER === 'firefox') {
    // It counts clicks by its own clock, so the second cannot wait.
    await page.mouse.dblclick(...point, { delay: 60 });
    return answered();
  }
  await page.mouse.click(...point);
  await page.mouse.move(...((await answered()) ?? point));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}
