// A server with a home of its own or the static site, and a browser to visit it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Site } from './site.js';

export { BROWSER, launch } from './browsers.js';

const TARGET = process.env.CARGO_TARGET_DIR ?? 'target';
const DEBUG = resolve(import.meta.dirname, '../..', TARGET, 'debug');
export const BINARY = process.env.PLYFORGE ?? join(DEBUG, 'plyforge');
/** The same program with a sixth game, from `tools/tictactoe`. */
export const SIX_GAMES = join(DEBUG, 'plyforge-tictactoe');
/** Only a hang takes this long, even on a busy machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);
/** `server` for `plyforge serve`, or `site` for the static site. */
const EDITION = process.env.TEST_EDITION ?? 'server';
/** The options of a test that needs the server's process or its folder, or the site's storage. */
export const [SERVER_ONLY, SITE_ONLY] = ['server', 'site'].map((it) => ({ skip: EDITION !== it }));

export class Server {
  home = mkdtempSync(join(tmpdir(), 'plyforge-'));
  port = 0;

  /** `flags` are more arguments for `serve`. */
  constructor({ binary = BINARY, flags = [] } = {}) {
    this.binary = binary;
    this.flags = flags;
  }

  /** Starts, or starts again on the same port. */
  async start() {
    this.process = spawn(
      this.binary,
      ['serve', '--no-open', '--port', `${this.port}`, ...this.flags],
      {
        env: { ...process.env, PLYFORGE_HOME: this.home },
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    for await (const line of createInterface(this.process.stdout)) {
      this.url = /http:\S+/.exec(line)[0];
      this.port = Number(new URL(this.url).port);
      return this;
    }
    throw new Error('the server printed no address');
  }

  async kill() {
    if (this.process.kill('SIGKILL')) await once(this.process, 'exit');
  }

  async remove() {
    await this.kill();
    rmSync(this.home, { recursive: true });
  }

  /** What a store holds, by name. With `changed`, that is written first. */
  async stored(store, changed = {}) {
    const folder = join(this.home, store);
    for (const [name, value] of Object.entries(changed))
      writeFileSync(join(folder, `${name}.jsonl`), JSON.stringify(value));
    const files = existsSync(folder) ? readdirSync(folder) : [];
    const read = (file) => [basename(file, '.jsonl'), JSON.parse(readFileSync(join(folder, file)))];
    return Object.fromEntries(files.filter((file) => file.endsWith('.jsonl')).map(read));
  }
}

/** The record of the game that a page shows, as it is stored. */
export async function saved(server, page) {
  return (await server.stored('games'))[/id=([\w-]+)/.exec(page.url())[1]];
}

/** All that a store holds. */
export async function stored(server, store) {
  return Object.values(await server.stored(store));
}

/**
 * A fresh server and browser profile for one test. The test fails if a page throws, breaks the
 * content security policy, or asks another server for anything.
 */
export async function visit(test, browser, { binary, flags, edition = EDITION, ...options } = {}) {
  const usual = { viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce' };
  const context = await browser.newContext({ ...usual, ...options });
  const server = await (edition === 'site'
    ? new Site(context)
    : new Server({ binary, flags })
  ).start();
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on('weberror', (event) => {
    // Firefox reports a lost socket as an error of the page.
    const { message, stack } = event.error();
    if (!/connection to (the server at )?ws:/.test(`${message} ${stack}`)) faults.push(stack);
  });
  context.on('console', (message) => {
    if (message.type() === 'error' && !/Failed to load|WebSocket/.test(message.text()))
      faults.push(message.text());
  });
  context.on(
    'request',
    (request) => request.url().includes(new URL(server.url).origin) || faults.push(request.url()),
  );
  test.after(async () => {
    await context.close();
    await server.remove();
    assert.deepEqual(faults, []);
  });
  const open = async (address = '') => {
    const page = await context.newPage();
    await page.goto(`${server.url}#/${address}`);
    await page.locator('main > *').waitFor();
    return page;
  };
  return { server, open };
}

export function press(page, name) {
  const options = { name, exact: true };
  return page.getByRole('button', options).or(page.getByRole('link', options)).last().click();
}

export function choose(page, group, name) {
  return page
    .getByRole('radiogroup', { name: group, exact: true })
    .getByRole('radio', { name, exact: true })
    .check();
}

/** Waits until the board shows this many moves. */
export function reach(page, ply) {
  return page.locator(`.board[data-ply="${ply}"]:not(.previewing)`).waitFor();
}

/** Types moves, each once the board takes one. */
export async function type(page, ...moves) {
  for (const move of moves) {
    const ply = Number(await page.locator('.board[data-playable]').getAttribute('data-ply'));
    await page.getByLabel('Type a move').fill(move);
    await page.keyboard.press('Enter');
    await page.locator(`.board:not([data-ply="${ply}"])`).waitFor();
  }
  await page.getByLabel('Type a move').blur();
}

/** Where a cell is on the screen, counted from the bottom left. */
export function cell(page, x, y) {
  return page.locator('.surface > svg').evaluate(
    (drawing, [right, up]) => {
      const point = new DOMPoint(right * 100, up * -100).matrixTransform(drawing.getScreenCTM());
      return [point.x, point.y];
    },
    [x, y],
  );
}

export async function clickCell(page, x, y) {
  await page.mouse.click(...(await cell(page, x, y)));
}

export function moves(page) {
  return page.locator('.moves .move > span:not(.chip)').allTextContents();
}
