// The npm package on a page of its own.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PACKAGE, Site } from './site.js';

/** The page has the package as `plyforge`. With `isIsolated` the host sets the two headers. */
export async function openPackage(browser, isIsolated, folder = PACKAGE) {
  const host = new Site();
  host.read = (path) => (path === 'index.html' ? '<!doctype html>' : readFile(join(folder, path)));
  await host.start();
  if (isIsolated)
    host.server.prependListener('request', (_, response) => {
      response.setHeader('cross-origin-opener-policy', 'same-origin');
      response.setHeader('cross-origin-embedder-policy', 'require-corp');
    });
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.evaluate(async (url) => {
    globalThis.plyforge = await import(url);
  }, `${host.url}browser.js`);
  return { page, close: () => page.close().then(() => host.remove()) };
}
