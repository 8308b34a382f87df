import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { availableParallelism } from 'node:os';
import { after, test } from 'node:test';
import { BINARY, launch, reach, SERVER_ONLY, Server, type, visit } from './rig.js';

const browser = await launch();
after(() => browser.close());

async function start(t) {
  const server = await new Server().start();
  t.after(() => server.remove());
  return server;
}

/** The response to a request with exactly this path and these headers. */
function send({ port }, path, headers = {}, body = null) {
  return new Promise((resolve, reject) => {
    const options = {
      host: '127.0.0.1',
      port,
      path,
      headers,
      method: body ? 'POST' : 'GET',
      agent: false,
    };
    request(options, (response) => resolve(response.resume()))
      .on('upgrade', (response, socket) => {
        socket.destroy();
        resolve(response);
      })
      .on('error', reject)
      .end(body);
  });
}

test('with no arguments and no browser, the address is printed', {
  skip: SERVER_ONLY.skip || process.platform !== 'linux',
}, async (t) => {
  const child = spawn(BINARY, [], { env: { PATH: '/nowhere' } });
  t.after(() => child.kill());
  const [[out], [err]] = await Promise.all([
    once(child.stdout, 'data'),
    once(child.stderr, 'data'),
  ]);
  const [url] = /http:\S+/.exec(out);
  assert.match(`${err}`, /^No browser could be opened/);
  assert.equal((await send(new URL(url), '/')).statusCode, 200);
});

test('a foreign host or origin is refused', SERVER_ONLY, async (t) => {
  const server = await start(t);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:/);
  const upgrade = {
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': 13,
    'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
  };
  const [own, foreign] = [new URL(server.url).origin, 'http://other.example'];
  for (const [status, ...asked] of [
    [200, '/'],
    [403, '/', { host: 'other.example' }],
    [101, '/socket', { ...upgrade, origin: own }],
    [403, '/socket', { ...upgrade, origin: foreign }],
    [403, '/socket', { ...upgrade, origin: foreign, host: 'other.example' }],
    [403, '/socket', upgrade],
    [200, '/import', { origin: own }, 'f5d6'],
    [403, '/import', { origin: foreign }, 'f5d6'],
    [403, '/import', { origin: 'null' }, 'f5d6'],
  ]) {
    assert.equal((await send(server, ...asked)).statusCode, status, JSON.stringify(asked));
  }
});

test(
  'off loopback, the printed address admits a browser and its token goes no further',
  SERVER_ONLY,
  async (t) => {
    const { server, open } = await visit(t, browser, { flags: ['--host', '0.0.0.0'] });
    const token = new URL(server.url).searchParams.get('token');
    const page = await open('play?game=connect4&seats=human,human');
    const sent = [];
    page.on('request', (it) => sent.push(it.url(), it.headers().referer));
    await page.goto(`${server.url}#/play?game=connect4&seats=human,human`);
    await type(page, '4');
    assert.equal(
      sent.filter((it) => it?.includes(token)).length,
      1,
      'only the first request has it',
    );
    assert.doesNotMatch(
      await page.evaluate(() => location.href + document.cookie),
      /token|plyforge/,
    );
    await page.reload();
    await reach(page, 1);
    const post = () => fetch('/import', { method: 'POST', body: 'f5d6' }).then((it) => it.status);
    assert.equal(await page.evaluate(post), 200);

    const stranger = await browser.newPage();
    t.after(() => stranger.close());
    assert.equal((await stranger.goto(page.url())).status(), 403);

    await server.kill();
    await server.start();
    await page.getByText('The server has restarted').waitFor();
    await open();
    await type(page, '4');
    await reach(page, 2);
  },
);

test('only the files of the page are served, under a strict policy', SERVER_ONLY, async (t) => {
  const server = await start(t);
  const policy = (await send(server, '/')).headers['content-security-policy'];
  assert.match(policy, /^default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe/);
  for (const path of ['/../browser/rig.js', '/%2e%2e/browser/rig.js', '/board/../main.js']) {
    assert.equal((await send(server, path)).statusCode, 404, path);
  }
});

test(
  'messages and uploads have limits, and nonsense is refused in words',
  SERVER_ONLY,
  async (t) => {
    const page = await (await visit(t, browser)).open('games');
    const heard = await page.evaluate(async () => {
      const socket = new WebSocket(`ws://${location.host}/socket`);
      const next = (text) =>
        new Promise((resolve) => {
          socket.onmessage = (event) => resolve(JSON.parse(event.data).reason);
          socket.onclose = () => resolve('closed');
          socket.send(text);
        });
      await new Promise((resolve) => socket.addEventListener('open', resolve));
      const body = new Blob([new Uint8Array((64 << 20) + 1)]);
      return [
        await next('{"id":1,"ask":{"kind":"dance"}}'),
        await next('{"id":2,"ask":{"kind":"delete","data":{"kind":"game","id":"../games"}}}'),
        await next(' '.repeat((1 << 20) + 1)),
        await (await fetch('/import', { method: 'POST', body })).text(),
      ];
    });
    assert.match(
      heard.join('\n'),
      /unknown variant `dance`.*\n.*a-z, 0-9 and -\nclosed\n.*up to 64 MB/,
    );
  },
);

test('twenty tabs analyse at once, and a game goes on beside them', SERVER_ONLY, async (t) => {
  const { server, open } = await visit(t, browser, { viewport: { width: 700, height: 500 } });
  const tabs = [];
  for (let index = 0; index < 20; index++) {
    const position = [
      `reversi&moves=f5`,
      `gomoku&moves=h8+a${1 + (index % 15)}`,
      'pente&moves=K10',
    ][index % 3];
    tabs.push(await open(`analyse?game=${position}`));
  }
  for (const tab of tabs) await tab.locator('.board .value').first().waitFor();
  const page = await open('play?game=connect4&seats=human,10');
  await type(page, '4');
  await reach(page, 2);
  assert.equal(await tabs.at(-1).locator('.engine').getAttribute('data-state'), 'searching');
  if (process.platform !== 'linux') return;

  const status = readFileSync(`/proc/${server.process.pid}/status`, 'utf8');
  const figure = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]);
  assert(figure('Threads') <= 12 + 2 * availableParallelism(), status);
  assert(figure('VmHWM') < 700_000, status);

  // The searches had minutes to go. Once the tabs are closed, the server's CPU time stands still.
  for (const tab of tabs) await tab.close();
  const ticks = () => readFileSync(`/proc/${server.process.pid}/stat`, 'utf8').split(' ')[13];
  let [before, waits] = [null, 0];
  for (; before !== ticks() && waits < 20; waits++) {
    before = ticks();
    await page.waitForTimeout(500);
  }
  assert(waits < 20, 'the server is still searching');
});
