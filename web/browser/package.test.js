// The npm package, packed and installed in a folder outside the checkout.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { openPackage } from './package.js';
import { BINARY, launch, SITE_ONLY } from './rig.js';
import { PACKAGE } from './site.js';

describe('the npm package', SITE_ONLY, () => {
  let folder;
  let plyforge;
  let engine;
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: folder, encoding: 'utf8' });

  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'plyforge-'));
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    const archive = run('npm', 'pack', '--silent', PACKAGE).trim();
    run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${archive}`);
    writeFileSync(join(folder, 'all.js'), "export * from 'plyforge';");
    plyforge = await import(pathToFileURL(join(folder, 'all.js')));
    engine = new plyforge.Engine({ threads: 2 });
  });
  after(() => {
    engine.close();
    rmSync(folder, { recursive: true });
  });

  test('a typed program solves a position, and Node then exits', () => {
    const program = `import { Engine, type Analysis } from 'plyforge';
      const { outcome, plies }: Analysis = await new Engine().solve('connect4', '4455');
      // @ts-expect-error
      outcome satisfies number;
      console.log(outcome, plies);`;
    writeFileSync(join(folder, 'main.ts'), program);
    const tsc = resolve(import.meta.dirname, '../node_modules/typescript/bin/tsc');
    run('node', tsc, '--strict', '--module', 'nodenext', '--skipDefaultLibCheck', 'main.ts');
    assert.equal(run('node', 'main.js'), 'win 3\n');
  });

  test("the rules and each game's search are those of the command", async () => {
    assert(existsSync(BINARY), 'build the command first');
    const command = (...words) => JSON.parse(run(BINARY, ...words, '--json'));
    const alone = new plyforge.Engine({ threads: 1 });
    const positions = { connect4: '44', gomoku: 'h8', kalah: '3', pente: 'K10', reversi: 'f5' };
    assert.deepEqual(plyforge.games, Object.keys(positions));
    for (const [game, position] of Object.entries(positions)) {
      assert.deepEqual(await alone.show(game, position), command('show', game, position));
      const flags = ['--depth=6', '--threads=1', '--hash=64'];
      const native = { ...command('analyze', game, position, ...flags), seconds: 0 };
      assert.deepEqual(
        { ...(await alone.analyze(game, position, { depth: 6 })), seconds: 0 },
        native,
      );
    }
    alone.close();
  });

  test('two threads prove what one does', async () => {
    assert.equal(engine.threads, 2);
    const { proof, outcome, lines } = await engine.solve('connect4:width=5,height=5', 'start', {
      lines: 'all',
    });
    assert.deepEqual([proof, outcome, lines.length], ['exact', 'draw', 5]);
  });

  test('an endless solve is aborted, and the engine goes on', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    const endless = engine.solve('reversi', 'start', options);
    assert.equal((await engine.show('kalah', '3')).to_move, 2, 'the rules do not wait');
    await assert.rejects(endless, { name: 'AbortError' });
    await assert.rejects(engine.solve('reversi', 'start', options), { name: 'AbortError' });
    assert.equal((await engine.solve('connect4', '4455', { weak: true })).outcome, 'win');
  });

  test('what is wrong is refused with the reason, and so is all after closing', async () => {
    const closing = new plyforge.Engine();
    await assert.rejects(closing.solve('chess'), { name: 'PlyforgeError', message: /chess/ });
    await assert.rejects(closing.show('reversi', 'a1'), { name: 'PlyforgeError', message: /a1/ });
    await assert.rejects(closing.analyze('kalah', 'start', { time: 1 }), /there is no option time/);
    await assert.rejects(closing.analyze('kalah', 'start', { level: 11 }), /from 1 to 10/);
    assert.throws(() => new plyforge.Engine({ hashMb: 0.5 }), RangeError);
    const endless = closing.solve('reversi', 'start', { onProgress: () => closing.close() });
    await assert.rejects(endless, /the engine is closed/);
    await assert.rejects(closing.show('kalah'), /the engine is closed/);
  });

  for (const [host, threads] of [
    ['sets no headers', 1],
    ['isolates the page', 2],
  ]) {
    test(`in a browser whose host ${host}, a solve is aborted and another ends`, async (t) => {
      const browser = await launch();
      const installed = join(folder, 'node_modules/plyforge');
      const { page, close } = await openPackage(browser, threads > 1, installed);
      t.after(() => close().then(() => browser.close()));
      const found = await page.evaluate(async () => {
        const downloads = new Map();
        const onDownload = ({ game, loaded, total }) => downloads.set(game, loaded / total);
        const engine = new globalThis.plyforge.Engine({ threads: 2, onDownload });
        const controller = new AbortController();
        const onProgress = () => setTimeout(() => controller.abort(), 200);
        const endless = engine.solve('reversi', 'start', { signal: controller.signal, onProgress });
        const ending = await endless.catch((error) => error.name);
        const { value } = await engine.solve('kalah:pits=4,stones=3');
        return [engine.threads, ending, value, Object.fromEntries(downloads)];
      });
      const { value } = JSON.parse(run(BINARY, 'solve', 'kalah:pits=4,stones=3', '--json'));
      assert.deepEqual(found, [threads, 'AbortError', value, { reversi: 1, kalah: 1 }]);
    });
  }
});
