// The module's speed in a browser beside the command's, and how soon a search stops.
// Name a release build in PLYFORGE.

import { execFileSync } from 'node:child_process';
import { openPackage } from './package.js';
import { BINARY, launch } from './rig.js';

const RUNS = Number(process.env.RUNS ?? 3);
const STOPS = 10;

const fastest = (runs) => runs.reduce((best, run) => (run.seconds < best.seconds ? run : best));

/** The milliseconds from an abort until the engine has answered the next question. Runs in the page. */
async function stopTimes([game, count]) {
  const engine = new globalThis.plyforge.Engine();
  const times = [];
  await engine.analyze(game, 'start', { milliseconds: 300 });
  for (let index = 0; index < count; index++) {
    const controller = new AbortController();
    const options = { milliseconds: 60_000, lines: 'all', signal: controller.signal };
    engine.analyze(game, 'start', options).catch(() => {});
    await new Promise((resolve) => setTimeout(resolve, 100 + 13 * index));
    const started = performance.now();
    controller.abort();
    await engine.analyze(game, 'start', { nodes: 1 });
    times.push(Math.round(performance.now() - started));
  }
  engine.close();
  return times;
}

const browser = await launch();
const rows = {};
for (const isIsolated of [false, true]) {
  const { page, close } = await openPackage(browser, isIsolated);
  for (const game of await page.evaluate(() => globalThis.plyforge.games)) {
    if (!isIsolated) {
      const command = () => execFileSync(BINARY, ['bench', game, '--json'], { encoding: 'utf8' });
      const [native, module] = [[], []];
      await page.evaluate(() => {
        globalThis.engine?.close();
        globalThis.engine = new globalThis.plyforge.Engine();
      });
      for (let run = 0; run < RUNS; run++) {
        native.push(JSON.parse(command().split('\n')[0]));
        module.push(await page.evaluate((name) => globalThis.engine.bench(name), game));
      }
      const [one, other] = [native, module].map(fastest);
      rows[game] = {
        'same nodes': one.nodes === other.nodes,
        'native s': one.seconds.toFixed(3),
        'browser s': other.seconds.toFixed(3),
        speed: `${Math.round((100 * one.seconds) / other.seconds)}%`,
      };
    }
    const variant = game === 'connect4' ? 'connect4:width=8,height=7' : game;
    const times = await page.evaluate(stopTimes, [variant, STOPS]);
    rows[game][isIsolated ? 'slowest stop ms, isolated' : 'slowest stop ms'] = Math.max(...times);
  }
  await close();
}
console.table(rows);
await browser.close();
