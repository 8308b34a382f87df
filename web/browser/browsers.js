// The browser that the tests drive: Chromium, or Firefox if TEST_BROWSER says so.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

export const BROWSER = process.env.TEST_BROWSER ?? 'chromium';

/** Turns off what Firefox fetches by itself, beyond the updates and reports that Playwright does. */
const NO_BACKGROUND_TRAFFIC = {
  'app.normandy.enabled': false,
  'app.shield.optoutstudies.enabled': false,
  'browser.aboutwelcome.enabled': false,
  'browser.ml.enable': false,
  'browser.newtab.preload': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.safebrowsing.provider.mozilla.updateURL': '',
  'browser.topsites.contile.enabled': false,
  'browser.translations.enable': false,
  'browser.urlbar.quicksuggest.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'messaging-system.rsexperimentloader.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.prefetch-next': false,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'security.remote_settings.crlite_filters.enabled': false,
  'security.remote_settings.intermediates.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.server': '',
  'toolkit.telemetry.unified': false,
  // Whatever is left finds no host: names are not looked up at all.
  'network.dns.disabled': true,
};

/** The program named in `variable`, or else the first of `names` on the PATH. */
function find(variable, names) {
  const onPath = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  const found = process.env[variable] ?? onPath;
  assert(found, `install ${names[0]}, or name it in ${variable}`);
  return found;
}

/** Firefox emulates neither less motion nor a finger in one profile, so its preferences say them. */
function devicePreferences({ reducedMotion, hasTouch }) {
  const [coarse, fineWithHover] = [1, 6];
  return {
    'ui.prefersReducedMotion': reducedMotion === 'reduce' ? 1 : 0,
    'ui.primaryPointerCapabilities': hasTouch ? coarse : fineWithHover,
    'ui.allPointerCapabilities': hasTouch ? coarse : fineWithHover,
    'ui.useOverlayScrollbars': hasTouch ? 1 : 0,
  };
}

async function launchFirefox(preferences) {
  const browser = await firefox.launch({
    // A stock Firefox, over WebDriver BiDi.
    channel: 'moz-firefox',
    executablePath: find('FIREFOX', ['firefox-esr', 'firefox']),
    firefoxUserPrefs: { ...NO_BACKGROUND_TRAFFIC, ...preferences },
    // Without this a release build ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
  // Playwright sets each profile's colour scheme by a command that is newer than Firefox 153.
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (method, ...rest) =>
    method === 'emulation.setMediaFeaturesOverride' ? {} : send(method, ...rest);
  return browser;
}

/** Over BiDi Playwright's tap does nothing, so this sends the touch itself. */
function addTouch(page) {
  const { rawTouchscreen, _session: session } = page._connection.toImpl(page).delegate;
  rawTouchscreen.tap = (_, x, y) => {
    const actions = [
      { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    const finger = { type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions };
    return session.send('input.performActions', { context: session.sessionId, actions: [finger] });
  };
}

/** Firefox takes two quick clicks on one point for a double click, unless the mouse has moved. */
function separateClicks(page) {
  const { rawMouse } = page._connection.toImpl(page).delegate;
  const click = rawMouse.click.bind(rawMouse);
  rawMouse.click = async (progress, x, y, ...rest) => {
    await rawMouse.move(progress, Math.abs(x - 2), y);
    return click(progress, x, y, ...rest);
  };
}

/** Playwright ignores a download that has no id, and Firefox gives none to that of a link. */
function reportDownloads(page) {
  const session = page._connection.toImpl(page).delegate._session;
  for (const name of ['downloadWillBegin', 'downloadEnd'])
    session.prependListener(`browsingContext.${name}`, (event) => {
      event.download ??= event.url;
    });
}

/** A Firefox for each kind of device, started when a test first asks for it. */
class Firefoxes {
  #running = new Map();

  async newContext({ reducedMotion = 'reduce', ...options } = {}) {
    const preferences = devicePreferences({ reducedMotion, ...options });
    const key = JSON.stringify(preferences);
    if (!this.#running.has(key)) this.#running.set(key, launchFirefox(preferences));
    const context = await (await this.#running.get(key)).newContext(options);
    return context.on('page', addTouch).on('page', separateClicks).on('page', reportDownloads);
  }

  async newPage() {
    return (await this.newContext()).newPage();
  }

  async close() {
    for (const browser of this.#running.values()) await (await browser).close();
  }
}

/** Something with `newContext`, `newPage` and `close`. */
export function launch() {
  if (BROWSER === 'firefox') return new Firefoxes();
  assert.equal(BROWSER, 'chromium', 'TEST_BROWSER is chromium or firefox');
  const executablePath = find('CHROMIUM', ['chromium', 'chromium-browser']);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
