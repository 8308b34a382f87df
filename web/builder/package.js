// The files of the npm package.

import { fileList, folder, LICENCES, read } from './sources.js';

export function packageFiles(module, weights, version) {
  const code = folder('engine').filter(([path]) => path.endsWith('.js'));
  const { name, ...fields } = JSON.parse(read('web/engine/package.json'));
  const types = read('web/engine/index.d.ts').toString().replace('../page/', './');
  const files = new Map([
    ...code.map(([path, content]) => [path.replace('engine/', ''), content]),
    ['files.js', fileList(module, weights, './')],
    ['plyforge.wasm', module],
    ...weights.map(({ path, content }) => [path, content]),
    ['index.d.ts', types],
    ['messages.d.ts', read('web/page/messages.d.ts')],
    ['README.md', read('docs/npm.md')],
    ...LICENCES.map((path) => [path, read(path)]),
  ]);
  // An earlier build's weights may lie in the folder.
  const manifest = { name, version, ...fields, files: [...files.keys()] };
  return files.set('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
}
