// The frame of the page, and the choice of screen.

/** @import { Address } from './address.js' */
import { dropToken, here, link } from './address.js';
import { paints } from './board/pieces.js';
import { loadCatalog } from './catalog.js';
import { ignoreRepeats } from './clicks.js';
import { fill, html, set } from './dom.js';
import { recall, remember } from './memory.js';
import { notices, reasonOf, toast } from './notices.js';
import { countDue, dueCount } from './parts/due.js';
import { acceptRecords, openImport } from './parts/import.js';
import { button, iconButton } from './parts/widgets.js';
import { analyse } from './screens/analyse.js';
import { edit } from './screens/edit.js';
import { games } from './screens/games.js';
import { lobby } from './screens/lobby.js';
import { play } from './screens/play.js';
import { puzzles } from './screens/puzzles.js';
import { Refusal } from './socket.js';
import { succession } from './tasks.js';

/**
 * `revisit` follows Back or Forward without a new screen, and says whether it could.
 * @typedef {{element: HTMLElement, title: string, revisit?: (address: Address) => boolean}} Screen
 */

/** @type {Map<string, (query: URLSearchParams, scope: AbortSignal) => Promise<Screen>>} */
const SCREENS = new Map(Object.entries({ '': lobby, play, analyse, edit, puzzles, games }));
const TABS = [
  { label: 'Play', screens: ['', 'play'] },
  { label: 'Analyse', screens: ['analyse', 'edit'] },
  { label: 'Puzzles', screens: ['puzzles'], badge: dueCount },
  { label: 'My games', screens: ['games'] },
];

const main = html('main', { tabindex: -1 });
const tabs = TABS.map(({ label, screens, badge }) =>
  html('a', { href: link(screens[0]) }, label, badge && ' ', badge),
);
const nextScope = succession(new AbortController().signal);
/** @type {Screen | null} */
let current = null;

async function route() {
  const { screen, query } = here();
  const isFirst = !main.hasChildNodes();
  const scope = nextScope();
  current = null;
  main.inert = true;
  for (const [index, tab] of tabs.entries()) {
    set(tab, { 'aria-current': TABS[index].screens.includes(screen) && 'page' });
  }
  const open = SCREENS.get(screen) ?? (() => Promise.reject(new Refusal('there is no such page')));
  current = await loadCatalog(scope)
    .then(() => open(query, scope))
    .catch(failure);
  document.title = `${current.title} · Plyforge`;
  fill(main, current.element);
  main.inert = false;
  if (!isFirst) main.focus({ preventScroll: true });
  scrollTo(0, 0);
  countDue(scope);
}

/** @param {unknown} error @returns {Screen} */
function failure(error) {
  const title = 'This address cannot be opened';
  const home = html('a', { class: 'button primary', href: link('') }, 'New game');
  const parts = [html('h1', {}, title), html('p', { role: 'alert' }, reasonOf(error)), home];
  return { title, element: html('div', { class: 'empty' }, parts) };
}

function switchTheme() {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const theme = (document.documentElement.dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
  // Coming back to the system's theme means following the system again.
  const chosen = theme === system ? null : theme;
  set(document.documentElement, { 'data-theme': chosen });
  remember('theme', chosen);
}

dropToken();
set(document.documentElement, { 'data-theme': recall('theme', null) });
const icon = new URL('icon.svg', import.meta.url).href;
const logo = html('img', { src: icon, alt: '', width: 28, height: 28 });
const header = html(
  'header',
  {},
  html(
    'a',
    { class: 'brand', href: link(''), 'aria-label': 'Plyforge' },
    logo,
    html('span', {}, 'Plyforge'),
  ),
  html('nav', {}, tabs),
  button('Import', () => openImport(), { icon: 'import', class: 'quiet folds' }),
  iconButton('Light or dark', 'theme', switchTheme),
);
fill(document.body, header, main, notices, paints());
acceptRecords();
ignoreRepeats();
addEventListener('navigated', route);
addEventListener('popstate', () => current?.revisit?.(here()) || route());
addEventListener('unhandledrejection', (event) => {
  toast(reasonOf(event.reason));
  if (event.reason instanceof Refusal) event.preventDefault();
});
route();
