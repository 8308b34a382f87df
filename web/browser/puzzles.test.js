import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { inSight, previewed, WAYS } from './learning.js';
import { launch, press, stored, type, visit } from './rig.js';

const browser = await launch();
after(() => browser.close());

const GAME = 'connect4:width=4,height=4';

for (const [way, device, use] of WAYS) {
  test(`a mistake in a game comes back as a puzzle, ${way}`, async (t) => {
    const { server, open } = await visit(t, browser, device);
    const page = await open(`play?game=${GAME}&seats=human,human`);
    await type(page, ...'1212131');
    await use(page, 'Review');
    await page.locator('.practice').getByText('Added to the puzzles: 1 mistake.').waitFor();
    await use(page, 'Puzzles 1 due');
    await page.getByText('Find a better move for Yellow').waitFor();
    await inSight(page);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await type(page, '4');
    await page.getByText("It does not block the opponent's threat in column 1.").waitFor();
    await use(page, 'Try again');
    await type(page, '1');
    await page.getByText("1 blocks the opponent's threat in column 1.").waitFor();
    await page.getByText('It comes back in 10 minutes.').waitFor();
    await use(page, 'Why not 3');
    await previewed(page, 3);
    await use(page, 'Next puzzle');
    await page.getByText('The next is due in 10 minutes.').waitFor();
    await page.locator('.due:empty').waitFor({ state: 'attached' });

    const [[name, puzzle]] = Object.entries(await server.stored('puzzles'));
    await server.stored('puzzles', { [name]: { ...puzzle, due: 0 } });
    await page.reload();
    await type(page, '1');
    await page.getByText('It comes back in 1 day.').waitFor();
    assert.equal((await stored(server, 'puzzles'))[0].streak, 1);
  });
}

test("another's game gives puzzles on request, which can be skipped, given up and removed", async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open(`analyse?game=${GAME}&moves=1+2+1+2+1+3+4+4+1&review=1`);
  await press(page, 'Practise Yellow’s mistakes');
  await page.locator('.practice').getByText('Added to the puzzles: 2 mistakes.').waitFor();
  await press(page, 'Solve puzzles');
  const posed = page.getByText(/was played\. Make another/);
  const first = await posed.textContent();
  await press(page, 'Skip');
  await posed.filter({ hasNotText: first }).waitFor();
  await press(page, 'Show the answer');
  await page.getByText('The best move is 1').waitFor();
  await page.getByText('Due: 1 of 2 puzzles').waitFor();
  await press(page, 'Next puzzle');
  await page.getByText(first).waitFor();
  await press(page, 'Remove this puzzle');
  await page.getByRole('heading', { name: 'No puzzle is due' }).waitFor();
  assert.equal((await stored(server, 'puzzles')).length, 1);
});
