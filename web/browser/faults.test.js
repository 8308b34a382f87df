// Faults that players met in the forms, the editor and the addresses.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { centreOf, doubleClick, retype } from './presses.js';
import {
  BROWSER,
  cell,
  choose,
  clickCell,
  launch,
  moves,
  press,
  reach,
  saved,
  stored,
  type,
  visit,
} from './rig.js';

const browser = await launch();
after(() => browser.close());

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const pieces = (page) => page.locator('.board :not(.ghost) > g > .piece').count();
const setup = (page) => page.getByLabel('Setup').inputValue();
const leave = (page, name) => page.locator('main').getByRole('button', { name }).click();

test('a double click plays one move and does not resign, but takes two steps', async (t) => {
  const { server, open } = await visit(t, browser);
  const page = await open('play?game=connect4&seats=human,human');
  const played = () => page.locator('.board[data-ply="1"][data-playable]').waitFor();
  await doubleClick(page, await cell(page, 3, 3), played);
  await type(page, '1', '2');
  assert.deepEqual((await saved(server, page)).moves, ['4', '1', '2']);

  const button = (name) => centreOf(page.getByRole('button', { name }));
  await doubleClick(page, await button('Previous move'), () => null);
  await reach(page, 1);
  await press(page, 'Last position');

  // The second click is aimed at what would confirm the first, and then at what would undo it.
  await doubleClick(page, await button('Resign'), () => button('Give up'));
  await press(page, 'Play on');
  assert.equal((await saved(server, page)).result, null);
  await press(page, 'Resign');
  await doubleClick(page, await button('Give up'), async () => {
    await page.locator('.status.ended').waitFor();
    return button('Take back');
  });
  await page.locator('.status.ended').waitFor();
  await press(page, 'My games');
  await page.locator('.saved li').waitFor();
  assert.equal((await stored(server, 'games')).length, 1);
});

test('a double tap plays one move', {
  skip: BROWSER !== 'chromium' && 'only Chromium lets a test say when a tap was made',
}, async (t) => {
  const page = await (await visit(t, browser, PHONE)).open('play?game=connect4&seats=human,human');
  const [[x, y], start] = [await cell(page, 3, 3), Date.now() / 1000];
  const screen = await page.context().newCDPSession(page);
  const tap = async (seconds) => {
    const touch = { type: 'touchStart', touchPoints: [{ x, y }], timestamp: start + seconds };
    await screen.send('Input.dispatchTouchEvent', touch);
    await screen.send('Input.dispatchTouchEvent', { ...touch, type: 'touchEnd', touchPoints: [] });
  };
  await tap(0);
  await page.locator('.board[data-ply="1"][data-playable]').waitFor();
  await tap(0.2);
  await type(page, '1');
  await tap(1);
  await reach(page, 3);
  assert.deepEqual(await moves(page), ['4', '1', '4']);
});

test('a held Enter plays one move', async (t) => {
  const page = await (await visit(t, browser)).open('play?game=connect4&seats=human,human');
  await page.locator('.surface').focus();
  await page.keyboard.down('Enter');
  await page.locator('.board[data-ply="1"][data-playable]').waitFor();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await type(page, '1');
  assert.deepEqual(await moves(page), ['4', '1']);
});

test('keys that are refused start no game', async (t) => {
  const page = await (await visit(t, browser)).open('?game=gomoku');
  await retype(page.getByLabel('Size'), '30');
  await press(page, 'Play');
  await page.locator('.fault').getByText('5 to 26').waitFor();
  await press(page, 'Play');
  assert.equal(await page.getByLabel('Size').inputValue(), '30');

  await choose(page, 'Game', 'Connect Four');
  await page.getByLabel('Connect', { exact: true }).selectOption('8');
  await page.getByText('does not fit on a 7×6 board').waitFor();
  await press(page, 'Play');
  await page.getByLabel('Width').selectOption('8');
  await page.getByText('does not fit').waitFor({ state: 'detached' });
  await press(page, 'Play');
  await page.getByRole('heading', { name: 'width 8 · connect 8' }).waitFor();
});

test('the editor keeps its work through a change of size and a reload', async (t) => {
  const page = await (await visit(t, browser)).open('edit?game=connect4');
  await clickCell(page, 0, 0);
  await clickCell(page, 6, 0);
  await page.getByText('Red has 2 and Yellow has 0').waitFor();
  await page.getByLabel('Width').focus();
  await page.keyboard.press('ArrowUp');
  await page.getByText('This size leaves out 1 disc.').waitFor();
  await page.locator('[name=Width]:focus').waitFor();
  await page.reload();
  await page.getByLabel('Width').selectOption('8');
  await page.getByText('Red has 2 and Yellow has 0').waitFor();
  await page.reload();
  await page.getByText('Red has 2 and Yellow has 0').waitFor();
  assert.equal(await pieces(page), 2);

  await press(page, 'Other game');
  await press(page, 'Kalah');
  await retype(page.getByLabel('North’s pit 2'), '9');
  await page.getByLabel('Pits').selectOption('3');
  await page.getByText('leaves out 36 stones').waitFor();
  assert.equal(await setup(page), '6,6,6:0/6,9,6:0 1');
  await page.goBack();
  await page.getByText('Red has 2 and Yellow has 0').waitFor();
});

test('a pasted setup is the one that is analysed, also after a refused one', async (t) => {
  const page = await (await visit(t, browser)).open('edit?game=gomoku&position=a1');
  await page.getByLabel('Setup').fill('p1=z99');
  await page.locator('.exits .fault').waitFor();
  await page.getByLabel('Setup').fill('p1=h8,h9 p2=g7 turn=2');
  await leave(page, 'Analyse');
  await page.locator('.engine').waitFor();
  assert.equal(await pieces(page), 3);
});

test('on a phone the editor says what is wrong without scrolling', async (t) => {
  const page = await (await visit(t, browser, PHONE)).open('edit?game=pente');
  await retype(page.getByLabel('White captured'), '3');
  await page.evaluate(() => scrollTo(0, 0));
  const { y, height } = await page.getByText('in pairs, so White cannot have 3').boundingBox();
  assert(y > 0 && y + height <= PHONE.viewport.height, `${y}`);
});

test('Edit and Play on keep the colours and the opening rule', async (t) => {
  const { open } = await visit(t, browser);
  const page = await open('analyse?game=pente&moves=K10+L11&swapped=1');
  await press(page, 'Edit');
  await page.getByText('Black to move. The third stone goes').waitFor();
  await leave(page, 'Analyse');
  await page.locator('.player.moving .chip.black').waitFor();
  await press(page, 'Play on');
  await page.getByText('From this position: Black to move').waitFor();
  await choose(page, 'You play', 'Black');
  await press(page, 'Play');
  await page.locator('.board[data-playable] .barred').waitFor();
  assert.match(await page.locator('.player.moving').textContent(), /^YouBlack/);
});

test('arrow keys in the menu of games leave the board as it is', async (t) => {
  const page = await (await visit(t, browser)).open('analyse?game=reversi&moves=f5+d6');
  await page.getByRole('button', { name: 'New board' }).focus();
  for (const key of ['Enter', 'ArrowDown', 'ArrowRight', 'Escape']) await page.keyboard.press(key);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await moves(page), ['f5', 'd6']);
});
