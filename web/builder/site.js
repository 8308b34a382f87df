// The files of the static site.

import { createHash } from 'node:crypto';
import { digest, fileList, folder, LICENCES, read } from './sources.js';

/** The server's policy, with WebAssembly, workers, the manifest and the blobs that stop a search. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
].join('; ');
const UNUSED =
  /\.d\.ts$|\.html$|\.css$|config\.json$|service-worker|^engine\/(api|browser\.js|node|package)/;
const STYLE_LINK = / *<link rel="stylesheet" href="(.*)">\n/g;

/** The two that name the version come last, so that a folder that is being served stays whole. */
export function siteFiles(module, weights) {
  const sources = ['page', 'site', 'engine'].flatMap(folder);
  const own = new Map([
    ...sources.filter(([path]) => !UNUSED.test(path)).map(shortened),
    shortened(['page/style.css', styles()]),
    ['page/transport.js', "export { connect, upload } from '../site/transport.js';\n"],
    ['engine/files.js', fileList(module, weights, '../../')],
    ['engine/plyforge.wasm', module],
  ]);
  const version = digest(...[...own].flat());
  const versioned = [...own].map(([path, content]) => [`${version}/${path}`, content]);
  const page = indexPage(version, [...own.keys()]);
  // An installed app keeps its own icon.
  const needed = versioned.filter(([path]) => !path.endsWith('.png'));
  const build = { version, page, files: hashes(needed), weights: {} };
  for (const { game, path, content } of weights)
    build.weights[game] = { ...build.weights[game], ...hashes([[path, content]]) };
  const worker = read('web/site/service-worker.js').toString();
  return new Map([
    ...versioned,
    ...weights.map(({ path, content }) => [path, content]),
    ...LICENCES.map((path) => [path, read(path)]),
    ['service-worker.js', worker.replace(`JSON.parse('"BUILD"')`, () => JSON.stringify(build))],
    ['index.html', page],
  ]);
}

/** The page's style sheets as one, which compresses better. */
function styles() {
  const links = [...read('web/page/index.html').toString().matchAll(STYLE_LINK)];
  return links.map(([, path]) => read(`web/page${path}`)).join('');
}

/** Code without its indents and the comments that have lines of their own. */
function shortened([path, content]) {
  if (!/\.(js|css)$/.test(path)) return [path, content];
  const comment = /^(\/\/.*|\/\*((?!\*\/)[\s\S])*\*\/)\n/gm;
  return [path, content.toString().replace(/^ +/gm, '').replace(comment, '')];
}

function hashes(files) {
  const integrity = (content) => `sha256-${createHash('sha256').update(content).digest('base64')}`;
  return Object.fromEntries(files.map(([path, content]) => [path, integrity(content)]));
}

function indexPage(version, paths) {
  // Otherwise each level of imports waits for the one before.
  const modules = paths.filter((path) => path.endsWith('.js') && !path.endsWith('worker.js'));
  const head = [
    `<link rel="stylesheet" href="${version}/page/style.css">`,
    `<script type="module" src="${version}/site/main.js"></script>`,
    `<link rel="manifest" href="${version}/site/manifest.json">`,
    `<link rel="apple-touch-icon" href="${version}/site/icon.png">`,
    ...modules.map((path) => `<link rel="modulepreload" href="${version}/${path}">`),
  ];
  const policy = `<meta http-equiv="content-security-policy" content="${POLICY}">`;
  return read('web/page/index.html')
    .toString()
    .replace(STYLE_LINK, '')
    .replace(/(href|src)="\//g, `$1="${version}/page/`)
    .replace('<title>', `${policy}\n    <title>`)
    .replace('</head>', `${head.map((line) => `  ${line}\n  `).join('')}</head>`);
}
