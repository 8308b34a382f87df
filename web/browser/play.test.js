import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  cell,
  choose,
  clickCell,
  launch,
  moves,
  press,
  reach,
  SERVER_ONLY,
  saved,
  stored,
  type,
  visit,
} from './rig.js';

const browser = await launch();
after(() => browser.close());

/** Plays until the game is over, with `move` for each of the human's turns. */
async function playOut(page, move) {
  const over = page.locator('.status.ended');
  for (let turn = 0; ; turn++) {
    await over.or(page.locator('.board[data-playable]')).waitFor();
    if (await over.count()) return over.locator('strong').textContent();
    const ply = await page.locator('.board').getAttribute('data-ply');
    await move(turn);
    await page.locator(`.board:not([data-ply="${ply}"])`).waitFor();
  }
}

async function clickFirst(page, selector) {
  const { x, y, width, height } = await page.locator(`.board ${selector}`).first().boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

/** Scatters stones so that the engine is free to win. */
async function clickAside(page, turn) {
  if (await page.locator('.board .legal').count()) return clickFirst(page, '.legal');
  const stones = await page
    .locator('.board .piece')
    .evaluateAll((all) => all.map((it) => it.parentElement.getAttribute('transform')));
  for (let index = turn * 2; ; index++) {
    const [x, y] = [index % 15, 2 * Math.floor(index / 15)];
    if (!stones.includes(`translate(${x * 100} ${-y * 100})`)) return clickCell(page, x, y);
  }
}

for (const [title, sides, move] of [
  ['Connect Four', ['Red', 'Yellow'], (page) => clickFirst(page, '.legal')],
  ['Kalah', ['South', 'North'], (page) => clickFirst(page, '.open')],
  ['Reversi', ['Black', 'White'], (page) => clickFirst(page, '.legal')],
  ['Gomoku', ['Black', 'White'], clickAside],
  ['Pente', ['White', 'Black'], clickAside],
]) {
  test(`a game of ${title} against the engine is finished and saved`, async (t) => {
    const { server, open } = await visit(t, browser);
    const page = await open();
    await choose(page, 'Game', title);
    await page.getByRole('heading', { name: title }).waitFor();
    await choose(page, 'Level', '4');
    await press(page, 'Play');
    const shown = await playOut(page, (turn) => move(page, turn));
    const record = await saved(server, page);
    assert.equal(
      shown,
      { p1: `${sides[0]} wins`, p2: `${sides[1]} wins`, draw: 'Draw' }[record.result],
    );
    assert.deepEqual(await moves(page), record.moves);
    assert.deepEqual(record.players, ['Human', 'Plyforge level 4']);
  });
}

test('killing the server loses no move, and the page reconnects', SERVER_ONLY, async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=reversi&seats=human,human');
  await type(page, 'f5', 'd6', 'c3');
  await server.kill();
  assert.deepEqual((await saved(server, page)).moves, ['f5', 'd6', 'c3']);
  await page.getByText('Reconnecting').waitFor();
  await clickCell(page, 3, 5);
  assert.deepEqual(await moves(page), ['f5', 'd6', 'c3'], 'a move is shown only once it is saved');
  await server.start();
  await reach(page, 4);
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await type(page, 'c4');
  await page.reload();
  await reach(page, 5);
  assert.deepEqual((await saved(server, page)).moves, ['f5', 'd6', 'c3', 'd3', 'c4']);
});

test('a hint is not played; take back, redo, resign and rematch', async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=connect4&seats=human,classic');
  await type(page, '1');
  await reach(page, 2);
  await press(page, 'Hint');
  await page.locator('.board .hint').waitFor();
  assert.equal((await saved(server, page)).moves.length, 2);
  await press(page, 'Take back');
  await reach(page, 0);
  await press(page, 'Redo');
  await reach(page, 2);
  await press(page, 'Take back');
  await reach(page, 0);
  await type(page, '2');
  await reach(page, 2);
  await press(page, 'Resign');
  await press(page, 'Give up');
  await page.locator('.status').getByText('Yellow wins by resignation').waitFor();
  await press(page, 'Rematch');
  await reach(page, 1);
  assert.deepEqual((await saved(server, page)).players, ['Plyforge classic', 'Human']);
});

test('the colour and who starts are separate choices', async (t) => {
  const page = await (await visit(t, browser)).open();
  await choose(page, 'You play', 'Yellow');
  await choose(page, 'First move', 'Yellow');
  await press(page, 'Play');
  await type(page, '4');
  await page.reload();
  await page.getByRole('button', { name: 'Move 1, Yellow 4' }).waitFor();
  assert.match(await page.locator('.player').first().textContent(), /^YouYellow/);
});

test('a player whose clock runs out loses', async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=gomoku&seats=human,human&clock=1_0');
  await type(page, 'h8');
  await page.locator('.status').getByText('Black wins on time').waitFor();
  assert.equal((await saved(server, page)).tags.termination, 'time');
});

test('a second tab follows the game and shares its clock', async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=connect4&seats=human,human&clock=600_30');
  await type(page, '4');
  const left = async (player) => Number((await saved(server, page)).tags[`time_left${player}`]);
  while ((await left(2)) > 598) await page.waitForTimeout(100);
  const other = await open(page.url().split('#/')[1]);
  assert.match(await other.getByRole('timer').last().textContent(), /^\d:\d\d$/);
  await type(other, '5');
  await reach(page, 2);
  assert((await left(2)) > 500 && (await left(2)) <= 628, `${await left(2)}`);
  await press(page, 'Take back');
  await reach(other, 1);
  assert((await left(2)) <= 600, 'the increment is withdrawn');
  assert.deepEqual(await moves(other), ['4']);
});

test('two engines play on their own, with every animation', async (t) => {
  const { server, open } = await visit(t, browser, { reducedMotion: 'no-preference' });
  const page = await open('play?game=kalah:pits=2,stones=2&seats=2,classic');
  await page.locator('.status.ended').waitFor();
  await page.waitForFunction(
    () =>
      [...document.querySelectorAll('.board .count')].filter((it) => it.textContent === '0')
        .length >= 4,
  );
  assert.equal(await page.locator('.board .pebble').count(), 8);
  assert.deepEqual(await moves(page), (await saved(server, page)).moves);
});

test('an illegal move is refused with the reason', async (t) => {
  const page = await (await visit(t, browser)).open('play?game=pente&seats=human,human');
  await type(page, 'K10', 'L11');
  await page.locator('.board .barred').waitFor();
  await clickCell(page, 8, 9);
  await page.getByRole('alert').getByText('at least three points from the centre').waitFor();
  await type(page, 'N10');
  assert.deepEqual(await moves(page), ['K10', 'L11', 'N10']);
});

test('a forced pass is made for the player, and said', async (t) => {
  const stuck = `XO${'-'.repeat(54)}XO------+X`;
  const page = await (await visit(t, browser)).open(
    `play?game=reversi&position=${stuck}&seats=human,human`,
  );
  await type(page, 'c1');
  await page.locator('.status').getByText('White has no move and passes').waitFor();
  assert.deepEqual(await moves(page), ['c1', 'pass']);
});

test('saved games are listed, resumed and deleted', async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=kalah&seats=human,human');
  await type(page, '1', '2');
  await press(page, 'My games');
  await press(page, 'Resume');
  await reach(page, 2);
  await page.goBack();
  await page.getByRole('button', { name: /^Delete the Kalah/ }).click();
  await page.getByText('is deleted').waitFor();
  await page.reload();
  await page.getByText('No games yet').waitFor();
  assert.deepEqual(await stored(server, 'games'), []);
});

test('a game is played by keyboard alone, and is spoken', async (t) => {
  const page = await (await visit(t, browser)).open('play?game=gomoku&seats=human,human');
  while (!(await page.locator('.surface:focus').count())) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await reach(page, 1);
  for (const key of ['ArrowRight', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await reach(page, 2);
  assert.match(await page.getByRole('log').textContent(), /i9, empty, playable.*White plays i9/);
  for (const key of ['Escape', 'ArrowLeft']) await page.keyboard.press(key);
  await reach(page, 1);
});

test('on a phone nothing is too wide, and a small point takes two taps', async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const { server, open } = await visit(t, browser, phone);
  for (const address of ['', 'edit?game=kalah', 'analyse?game=reversi&moves=f5']) {
    const page = await open(address);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    await page.close();
  }
  const page = await open('play?game=gomoku&seats=human,human');
  for (const x of [2, 3, 3]) await page.touchscreen.tap(...(await cell(page, x, 0)));
  await reach(page, 1);
  assert.deepEqual((await saved(server, page)).moves, ['d1']);
});

test('the infinite board pans and zooms, also far from the origin', async (t) => {
  const far = 'play?game=gomoku:size=infinite&position=900000000:-7&seats=human,human';
  const page = await (await visit(t, browser)).open(far);
  const stone = () => page.locator('.board .piece').first().boundingBox();
  const before = await stone();
  const [x, y] = [before.x + before.width / 2, before.y + before.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 120, y, { steps: 3 });
  await page.mouse.up();
  assert.equal(Math.round(before.x - (await stone()).x), 120);
  await press(page, 'Zoom in');
  const after = await stone();
  assert(after.width > before.width * 1.3);
  await page.mouse.click(after.x + after.width * 1.5, after.y + after.height / 2);
  await reach(page, 2);
  assert.deepEqual(await moves(page), ['900000000:-7', '900000001:-7']);
});
