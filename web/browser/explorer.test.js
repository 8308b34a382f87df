import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { BINARY, launch, moves, press, reach, SERVER_ONLY, type, visit } from './rig.js';

const browser = await launch();
after(() => browser.close());

const SMALL = 'connect4:width=5,height=4';

/** JSON Lines, from each game's moves, players, result and date. */
function records(game, ...games) {
  const line = ([list, players, result, date]) =>
    JSON.stringify({ format: 1, game, moves: list.split(' '), players, result, date });
  return games.map(line).join('\n');
}

const GAMES = records(
  'reversi',
  ['f5 d6 c3 d3', ['Élan', '<b>Bold</b>'], 'p1', '2001'],
  ['d3 c5 f6', ['Other', 'ELAN'], 'p2', '2020'],
  ['f5 f6 e6', ['Élan', 'Third'], 'draw', '2021'],
);

function db(server, words, input) {
  const env = { ...process.env, PLYFORGE_HOME: server.home };
  return execFileSync(BINARY, ['db', ...words.split(' ')], { env, input, encoding: 'utf8' });
}

/** Waits until the explorer has these rows, each a move and its games. */
async function shows(page, ...rows) {
  const listed = (expected) => {
    const found = [...document.querySelectorAll('.explorer[aria-busy=false] table tr:has(td)')];
    return (
      `${found.map(({ cells }) => `${cells[0].textContent} ${cells[1].textContent}`)}` === expected
    );
  };
  await page.waitForFunction(listed, `${rows}`);
}

async function openFile(page, text) {
  await press(page, 'Explorer');
  await page.locator('.explorer summary').click();
  const file = { name: 'club.jsonl', buffer: Buffer.from(text), mimeType: 'a/b' };
  await page.locator('.explorer input[type=file]').setInputFiles(file);
}

test('the explorer counts an opened file, filters it, and opens a game at the position', async (t) => {
  const page = await (await visit(t, browser)).open('analyse?game=reversi');
  await openFile(page, `${GAMES}\n${records('reversi', ['a1', ['A', 'B']])}`);
  await page.getByText('3 games read, and 1 game not: game 4').waitFor();
  await shows(page, 'f5 3', 'All 3');
  await type(page, 'c4');
  await shows(page, 'e3 2', 'c3 1', 'All 3');
  const first = page.locator('.explorer tbody tr').first();
  await first.getByRole('img', { name: 'Black won 1, drawn 0, White won 1' }).waitFor();
  await first.locator('.score-label').waitFor();

  await page.getByLabel('Player', { exact: true }).fill('elan');
  await page.getByLabel('The player’s colour').selectOption('As Black');
  await shows(page, 'c3 1', 'e3 1', 'All 2');
  await page.getByLabel('Years').fill('20');
  await page.getByText('is not a span of years').waitFor();
  await page.getByLabel('Years').fill('-2010');
  await shows(page, 'e3 1', 'All 1');
  await page.locator('.explorer').getByRole('button', { name: 'Play e3' }).click();
  await shows(page, 'f6 1', 'All 1');

  await page.getByRole('link', { name: '<b>Bold</b>' }).click();
  await shows(page, 'c3 1', 'All 1');
  await reach(page, 2);
  assert.deepEqual(await moves(page), ['f5', 'd6', 'c3', 'd3']);
});

test('the explorer has one’s own games, on a phone too', async (t) => {
  const { open } = await visit(t, browser, { viewport: { width: 360, height: 740 } });
  const page = await open('analyse?game=connect4');
  await press(page, 'Explorer');
  await page.getByText('No game has this position').waitFor();
  const board = await open('play?game=connect4&seats=human,human');
  await type(board, '2', '3');
  await board.close();
  await type(page, '6');
  await shows(page, '5 1', 'All 1');
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await page.locator('.explorer li a').click();
  await shows(page, '3 1', 'All 1');
  assert.deepEqual(await moves(page), ['2', '3']);
});

test('a repertoire is drilled against the replies of one opponent', async (t) => {
  const page = await (await visit(t, browser)).open('analyse?game=reversi&moves=f5+d6+c3');
  await openFile(page, GAMES);
  const says = (text) => page.locator('.drill').getByText(text).waitFor();
  const drill = async (opponent, games) => {
    await page.getByLabel('Player', { exact: true }).fill(opponent);
    await shows(page, ...games);
    await press(page, 'Drill as Black');
    await says('Your move as Black');
    await type(page, 'f5');
  };
  await drill('bold', ['d3 1', 'All 1']);
  await says('White plays d6, as in 1 of 1 game.');
  assert(!(await page.locator('.moves').isVisible()));
  await page.getByLabel('Type a move').fill('c5');
  await page.keyboard.press('Enter');
  await says('c5 is not in your repertoire');
  await press(page, 'Show the answer');
  await says('You prepared c3.');
  await type(page, 'c3');
  await says('The end of your line');
  await press(page, 'Leave');

  await drill('third', []);
  await says('You have not prepared this');
  await press(page, 'Add it');
  await shows(page, 'e6 1', 'All 1');
  assert.deepEqual((await moves(page)).sort(), ['c3', 'd6', 'f5', 'f6']);
});

test(
  'the database is explored, and shares reviews and analyses with the command',
  SERVER_ONLY,
  async (t) => {
    const { server, open } = await visit(t, browser);
    db(server, 'import -', records(SMALL, ['3 3 2 3 4 1 5', ['Engine A', 'Engine B']]));
    const page = await open(`analyse?game=${SMALL}`);
    await press(page, 'Explorer');
    await shows(page, '3 1', 'All 1');
    await page.getByLabel('Games to count').selectOption('Your games');
    await shows(page);
    await page.getByLabel('Games to count').selectOption('All games');
    await page.getByRole('link', { name: 'Engine A' }).click();
    await press(page, 'Review the game');
    await page.locator('.accuracy').first().waitFor();
    const reviewed = () => JSON.parse(db(server, 'report --json engine b')).variants[0].reviewed;
    for (let tries = 0; reviewed() === 0; tries++) {
      assert(tries < 100);
      await setTimeout(100);
    }
    assert.match(db(server, 'review --hash 1'), /Reviewed 0 games; 1 had/);
  },
);
