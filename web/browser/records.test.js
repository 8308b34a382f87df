import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { choose, launch, press, reach, type, visit } from './rig.js';

const browser = await launch();
after(() => browser.close());

/** @param {Record<string, Buffer>} files By name. */
async function upload(page, files) {
  await press(page, 'Import');
  const chosen = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: 'a/b' }));
  await page.locator('input[type=file]').setInputFiles(chosen);
}

test('a WTHOR file is uploaded with its names', async (t) => {
  const page = await (await visit(t, browser)).open();
  const file = (games, content, length) => {
    const header = Buffer.from([20, 0, 1, 1, games, 0, 0, 0, 1, 0, 0xd0, 0x07, 8, 0, 24, 0]);
    return Buffer.concat([header, Buffer.from(content)], header.length + length);
  };
  await upload(page, {
    'WTHOR.JOU': file(0, 'Engine A', 20),
    'games.wtb': file(1, [0, 0, 0, 0, 0, 0, 40, 40, 56], 68),
  });
  await reach(page, 1);
  await page.getByText('Engine A').first().waitFor();
});

test('a file in a chosen encoding is played on and exported with all that it held', async (t) => {
  const page = await (await visit(t, browser)).open();
  const sgf = '(;GM[4]C[caf\xe9];B[hh]BL[590](;W[ig]LB[aa:A])(;W[hg]TR[hh])(;W[hh]))';
  await upload(page, { 'game.sgf': Buffer.from(sgf, 'latin1') });
  await page.getByText('choose its encoding').waitFor();
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await reach(page, 2);
  await type(page, 'g7');

  await press(page, 'Export');
  await choose(page, 'Format', 'SGF');
  const text = (await page.getByLabel('The exported text').inputValue()).replaceAll('\n', '');
  assert(text.endsWith('C[café];B[hh]BL[590](;W[ig]LB[aa:A];B[gi])(;W[hg]TR[hh])(;W[hh]))'), text);

  await choose(page, 'Format', 'RenLib');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download')]);
  assert.equal(readFileSync(await download.path()).toString('latin1', 0, 8), '\xffRenLib\xff');
});
