// Firefox and WebKit, each with a dark system theme, behind the few calls that the tests need.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { program } from './support.js';

export async function firefox(size) {
  const extraPrefsFirefox = { 'layout.css.prefers-color-scheme.content-override': 0 };
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: program('firefox-esr', 'firefox'), extraPrefsFirefox, defaultViewport: size, timeout: 180_000 });
  const page = await browser.newPage();
  return {
    visit: url => page.goto(url, { timeout: 180_000 }),
    evaluate: (run, argument) => page.evaluate(run, argument),
    screenshot: async () => Buffer.from(await page.screenshot()),
    async drag(from, to) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    },
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK's own driver speaks classic WebDriver, and needs a display. */
export async function webkit(size) {
  const port = await freePort();
  const env = { ...process.env, GTK_THEME: 'Adwaita:dark', WEBKIT_DISABLE_COMPOSITING_MODE: '1', NO_AT_BRIDGE: '1' };
  const driver = spawn(program('xvfb-run'), ['-a', '-s', '-screen 0 1920x1400x24', program('WebKitWebDriver'), `--port=${port}`], { env, detached: true, stdio: 'ignore' });
  let address = `http://127.0.0.1:${port}`;
  const call = async (path, body, method = body ? 'POST' : 'GET') => {
    const { value } = await (await fetch(address + path, { method, body: body && JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  const evaluate = async (run, argument = null) => {
    const script = `Promise.resolve(arguments[0]).then(${run}).then(result => ({ result }), fault => ({ fault: String(fault) })).then(arguments[1])`;
    const { result, fault } = await call('/execute/async', { script, args: [argument] });
    if (fault) throw new Error(fault);
    return result;
  };
  const close = () => call('', undefined, 'DELETE').finally(() => process.kill(-driver.pid));
  try {
    while (driver.exitCode === null && !await call('/status').catch(() => false)) await sleep(100);
    address += `/session/${(await call('/session', { capabilities: { alwaysMatch: { timeouts: { script: 180_000 } } } })).sessionId}`;
    const [across, down] = await evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await call('/window/rect', { width: size.width + across, height: size.height + down });
  } catch (error) {
    process.kill(-driver.pid);
    throw error;
  }
  const move = ([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });
  return {
    visit: url => call('/url', { url }),
    evaluate,
    async screenshot() {
      // The driver waits for the next paint, which a page at rest never has.
      await evaluate(() => void document.documentElement.animate({ boxShadow: ['inset 0 0 0 1px #0000', 'inset 0 0 0 9px #0000'] }, { duration: 999, iterations: Infinity }));
      return Buffer.from(await call('/screenshot'), 'base64');
    },
    drag: (from, to) => call('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions: [move(from), { type: 'pointerDown', button: 0 }, move(to), { type: 'pointerUp', button: 0 }] }] }),
    close,
  };
}
