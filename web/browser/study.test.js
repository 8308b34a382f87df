import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { retype } from './presses.js';
import { choose, clickCell, launch, moves, press, reach, type, visit } from './rig.js';

const browser = await launch();
after(() => browser.close());

const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';

function record(fields) {
  return JSON.stringify({ format: 1, game: 'connect4:width=5,height=4', ...fields });
}

async function paste(page, text) {
  await press(page, 'Import');
  await page.getByLabel('Record').fill(text);
  await press(page, 'Open');
}

async function exported(page) {
  await press(page, 'Export');
  const text = await page.getByLabel('The exported text').inputValue();
  await press(page, 'Close');
  return JSON.parse(text);
}

test('a record is imported and reviewed, and a mistake is tried again', async (t) => {
  const page = await (await visit(t, browser)).open();
  await paste(page, record({ moves: ['3', '3', '2', '3', '4', '1', '5'] }));
  await press(page, 'Review the game');
  await press(page, 'Deciding move');
  await reach(page, 4);
  assert.match(await page.locator('.card').textContent(), /Missed forced win: 3.*\(proven\)/);
  assert.equal(await page.locator('.accuracy b').count(), 2);

  await press(page, 'Try this move again');
  await reach(page, 3);
  assert.equal(await page.locator('.board .value').count(), 0, 'the answer is not given away');
  await type(page, '5');
  await page.getByText('5 is not good enough').waitFor();
  await press(page, 'Try again');
  await type(page, '4');
  await page.getByText('4 is the best move').waitFor();

  await page.reload();
  const { width } = await page.locator('.graph').boundingBox();
  await page.locator('.graph').click({ position: { x: width - 10, y: 40 } });
  await reach(page, 7);
});

test('one click after a game reviews it', async (t) => {
  const page = await (await visit(t, browser)).open(
    'play?game=connect4:width=4,height=4&seats=human,human',
  );
  await type(page, ...'1212121');
  await page.locator('.board .winning').waitFor();
  await press(page, 'Review');
  await page.getByRole('button', { name: /^Move 6, Yellow 2, blunder/ }).waitFor();
});

test('a game is picked from a dropped file of many, and its text stays text', async (t) => {
  const page = await (await visit(t, browser)).open();
  const wanted = {
    players: [MARKUP, 'B'],
    moves: ['2', '4'],
    comments: { 1: MARKUP },
    tags: { event: MARKUP },
    mine: 7,
  };
  const file = [record({ moves: ['1'] }), record(wanted), record({ moves: ['9'] })].join('\n');
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'games.jsonl'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, file);
  assert(await page.getByRole('button', { name: /Unreadable/ }).isDisabled());
  await page.getByRole('button', { name: MARKUP }).click();
  await reach(page, 2);
  assert.equal(await page.locator('.comment').textContent(), MARKUP);
  assert.equal(await page.locator('.who bdi').first().textContent(), MARKUP);
  assert.equal(await page.locator('main img').count(), 0);
  assert.deepEqual(await exported(page), {
    ...JSON.parse(record(wanted)),
    setup: null,
    result: null,
  });
});

test('a list that names no game asks which, and a bad one says why', async (t) => {
  const page = await (await visit(t, browser)).open();
  await paste(page, record({ moves: ['1', '9'] }));
  await page.getByRole('alert').getByText('move 2 (9)').waitFor();
  await page.getByLabel('Record').fill('3 4 5');
  await press(page, 'Open');
  await press(page, 'Kalah');
  await page.getByRole('heading', { name: 'Kalah' }).waitFor();
  await reach(page, 3);
});

test('a Renju record may end on a foul', async (t) => {
  const page = await (await visit(t, browser)).open();
  const foul = { game: 'gomoku:rule=renju', setup: 'p1=f8,g8,h9,h10 p2=a1 turn=1', moves: ['h8'] };
  await paste(page, record(foul));
  await page.getByText('h8 is a foul, and loses').waitFor();
  assert.equal(await page.locator('.board .foul').count(), 1);
  assert.equal((await exported(page)).result, 'p2');
});

test('values are on every move, and a proof is told from an estimate', async (t) => {
  const { open } = await visit(t, browser);
  const page = await open('analyse?game=connect4&position=4455');
  await page.locator('.engine[data-state=done]').waitFor();
  assert.match(await page.locator('.engine .head').textContent(), /Red wins in 3 plies.*Proven/);
  assert.equal(await page.locator('.board .value.proof').count(), 7);
  await page.locator('.line').first().locator('.move').nth(2).hover();
  await page.locator('.board.previewing .winning').waitFor();
  await page.mouse.move(0, 0);
  await reach(page, 4);

  await press(page, 'New board');
  await press(page, 'Reversi');
  await page.getByText('Estimate').waitFor();
  assert.equal(await page.locator('.board .value.guess').count(), 4);
});

test('values of an old position never appear on a new one', async (t) => {
  const page = await (await visit(t, browser)).open(
    'analyse?game=reversi&moves=f5+d6+c3+d3+c4&at=0',
  );
  await page.locator('.board .value').first().waitFor();
  await page.evaluate(() => {
    window.strays = [];
    new MutationObserver(() => {
      const side = Number(document.querySelector('.board').dataset.ply) % 2 ? 'white' : 'black';
      const firsts = [...document.querySelectorAll('.line .move:first-child .chip')];
      window.strays.push(
        ...firsts.filter((it) => !it.classList.contains(side)).map((it) => it.className),
      );
    }).observe(document.body, { subtree: true, childList: true });
  });
  for (let ply = 1; ply <= 5; ply++) {
    await page.keyboard.press('ArrowRight');
    await reach(page, ply);
    await page.locator('.line').first().waitFor();
  }
  assert.deepEqual(await page.evaluate(() => window.strays), []);
});

test('the address holds the position through reload, back and sharing', async (t) => {
  const { open } = await visit(t, browser);
  const page = await open('analyse?game=gomoku');
  await page.getByRole('switch').uncheck();
  await type(page, 'h8', 'i9', 'j10');
  for (const key of ['Home', 'ArrowRight']) await page.keyboard.press(key);
  await reach(page, 1);
  await type(page, 'g7', 'g8');
  await page.reload();
  await reach(page, 3);
  assert.deepEqual(await moves(page), ['h8', 'i9', 'g7', 'g8', 'j10']);
  assert.deepEqual((await exported(page)).variations, [{ line: 0, after: 1, moves: ['g7', 'g8'] }]);
  await page.goBack();
  await page
    .getByRole('button', { name: 'Move 2, White g7' })
    .and(page.locator('[aria-current]'))
    .waitFor();
  await press(page, 'Make this the main line');
  assert.deepEqual((await exported(page)).moves, ['h8', 'g7', 'g8']);

  const shared = await open(
    page
      .url()
      .split('#/')[1]
      .replace(/study=[^&]*&/, ''),
  );
  await reach(shared, 2);
  assert.deepEqual(await moves(shared), ['h8', 'g7', 'g8']);
});

test('a study too large for the socket is edited, and a review outlives a variation', async (t) => {
  const page = await (await visit(t, browser)).open();
  const text = record({ moves: ['3', '3', '2'], mine: 'x'.repeat(1 << 20) });
  await page.evaluate((content) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([content], 'large.jsonl'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, text);
  await press(page, 'Review the game');
  await page.locator('.accuracy').first().waitFor();
  await press(page, 'Previous move');
  await reach(page, 2);
  await type(page, '5');
  assert.deepEqual(await moves(page), ['3', '3', '2', '5']);
  assert.equal(await page.locator('.accuracy').count(), 2);
  await page.keyboard.press('ArrowUp');
  await page.locator('[aria-current][aria-label^="Move 3, Red 2"]').waitFor();
  await press(page, 'Delete from this move');
  await page.getByRole('button', { name: 'Review the game' }).waitFor();
  assert.deepEqual(await moves(page), ['3', '3', '5']);
});

test('a bad address says what is wrong', async (t) => {
  const page = await (await visit(t, browser)).open('analyse?game=reversi&moves=f5+a1');
  assert.match(await page.locator('main').textContent(), /Move 2 \(a1\) flips nothing/);
});

test('the editor sets pits and the mover, and refuses what cannot be', async (t) => {
  const page = await (await visit(t, browser)).open('edit?game=connect4');
  await clickCell(page, 3, 2);
  await page.getByText('floats above an empty cell').waitFor();
  assert(await page.getByRole('button', { name: 'Analyse' }).isDisabled());

  await press(page, 'Other game');
  await press(page, 'Kalah');
  await retype(page.getByLabel('South’s pit 2'), '0');
  await retype(page.getByLabel('North’s store'), '17');
  await choose(page, 'To move', 'North');
  await press(page, 'Analyse');
  await page.locator('.engine').waitFor();
  assert.equal((await exported(page)).setup, '6,0,6,6,6,6:0/6,6,6,6,6,6:17 2');
});

test('a diagram is exported as a file', async (t) => {
  const page = await (await visit(t, browser)).open('analyse?game=connect4&moves=4+4+5+5');
  await press(page, 'Export');
  await choose(page, 'Format', 'Diagram');
  await page.waitForFunction(() => document.querySelector('.export img').naturalWidth > 0);
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  assert.equal(download.suggestedFilename(), 'connect4.svg');
});
