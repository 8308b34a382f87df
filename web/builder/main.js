// The command line of `web/build`.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageFiles } from './package.js';
import { siteFiles } from './site.js';
import { compile, weights } from './sources.js';

const USAGE = `Usage: web/build SITE [PACKAGE]

Writes the static site into the folder SITE, and the npm package into the folder PACKAGE.
It needs \`rustup target add wasm32-wasip1-threads\`.`;

/** Nothing is removed, and nobody else's site or package is written over. */
function check(folder, name) {
  const path = join(folder, name);
  if (existsSync(path) && !/<title>Plyforge<|"name": "plyforge",/.test(readFileSync(path, 'utf8')))
    throw new Error(`${path} is not Plyforge's; choose another folder`);
}

function write(folder, files) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  console.log(`Wrote ${files.size} files to ${folder}`);
}

const [site, npm, ...others] = process.argv.slice(2);
if (!site || others.length > 0 || [site, npm].some((it) => it?.startsWith('-'))) {
  console.error(USAGE);
  process.exit(['-h', '--help'].includes(site) ? 0 : 2);
}
try {
  check(site, 'index.html');
  if (npm) check(npm, 'package.json');
  const { module, version } = compile();
  write(site, siteFiles(module, weights()));
  if (npm) write(npm, packageFiles(module, weights(), version));
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exit(1);
}
