// The static site on the plainest of hosts: under a path, with no headers and few media types.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';

const TARGET = resolve(import.meta.dirname, '../..', 'target');
/** As `npm run test:site` writes them. */
export const [SITE, PACKAGE] = ['site', 'npm'].map((name) => join(TARGET, name));
const PATH = '/some/path/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

export class Site {
  port = 0;
  /** Each file that was sent, by its path in the site. */
  sent = new Map();
  /** Gives a file's bytes. A test may change what the host has. */
  read = (path) => readFile(join(SITE, path));

  /** What is saved is read through a page of `context`. */
  constructor(context) {
    this.context = context;
  }

  /** Starts, or starts again on the same port. */
  async start() {
    this.server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, this.url);
      const path = pathname.slice(PATH.length) || 'index.html';
      try {
        if (!pathname.startsWith(PATH)) throw new Error('outside the site');
        const bytes = await this.read(path);
        this.sent.set(path, bytes);
        const type = TYPES[extname(path)] ?? 'application/octet-stream';
        response.writeHead(200, { 'content-type': type }).end(bytes);
      } catch {
        response.writeHead(404).end();
      }
    });
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = this.server.address().port;
    this.url = `http://127.0.0.1:${this.port}${PATH}`;
    return this;
  }

  async kill() {
    const closed = new Promise((done) => this.server.close(done));
    this.server.closeAllConnections();
    await closed;
  }

  remove() {
    return this.kill();
  }

  /** What a store holds, by name. With `changed`, that is written first, behind the tabs' backs. */
  stored(store, changed = {}) {
    return this.context
      .pages()
      .at(-1)
      .evaluate(readDatabase, [`${store}/`, changed]);
  }
}

/** Runs in the page. */
async function readDatabase([prefix, changed]) {
  const result = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await result(indexedDB.open('plyforge'));
  const files = database.transaction('files', 'readwrite').objectStore('files');
  for (const [name, value] of Object.entries(changed)) {
    const bytes = new TextEncoder().encode(JSON.stringify(value));
    files.put({ ...(await result(files.get(prefix + name))), bytes });
  }
  const all = await result(files.getAll());
  database.close();
  const read = ({ path, bytes }) => [
    path.slice(prefix.length),
    JSON.parse(new TextDecoder().decode(bytes)),
  ];
  return Object.fromEntries(all.filter(({ path }) => path.startsWith(prefix)).map(read));
}
