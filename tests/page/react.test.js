// The React component in real apps: Vite with React 18, and Next.js with React 19.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { cutaway, execute, folder, installed, launch, open, printed, root, run, serve } from './support.js';

const browser = await launch({ webgl: true });
after(() => browser.close());
const NEXT = join(folder, 'next/node_modules/next/dist/bin/next');
const NEXT_OPTIONS = { cwd: join(folder, 'next'), env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' } };

/** Installs a copy of an app, with the figure in it, and checks its types. @param {string} name @param {string[]} flags */
async function install(name, flags) {
  const [apps, cwd] = [join(root, 'tests/apps'), await installed(name)];
  cpSync(join(apps, 'Demo.tsx'), join(cwd, 'Demo.tsx'));
  cutaway(['build', join(apps, 'burner.yaml'), '-o', join(cwd, 'Figure.tsx'), '-o', join(cwd, 'Plain.jsx'), ...flags]);
  await execute(join(cwd, 'node_modules/.bin/tsc'), ['--strict'], { cwd });
  return cwd;
}

async function buildVite() {
  const cwd = await install('vite', []);
  const vite = join(cwd, 'node_modules/.bin/vite');
  // Only React's development build runs effects twice, and warns.
  await execute(vite, ['build', '--mode', 'development'], { cwd, env: { ...process.env, NODE_ENV: 'development' } });
  await execute(vite, ['build', '--ssr', 'Plain.jsx', '--outDir', 'server'], { cwd });
  return cwd;
}

async function buildNext() {
  await install('next', ['--runtime', join(folder, 'next/player.js')]);
  await execute(process.execPath, [NEXT, 'build'], NEXT_OPTIONS);
}

// Most of the time goes on installing and building, so both apps do that at once. Each test reports its own app's failure.
const [viteBuild, nextBuild] = [buildVite(), buildNext()];
const builds = Promise.allSettled([viteBuild, nextBuild]);
after(() => builds);

async function assertResponds(page) {
  const shows = (name, text) => page.until(([name, text]) => document.querySelector(`.${name} .cw-readout b`)?.textContent === text, [name, text]);
  const papers = () => page.evaluate(() => new Set([...document.querySelectorAll('.cw-card')].map(card => getComputedStyle(card).backgroundColor)).size);
  await shows('controlled', '4 lifo 0');
  await shows('free', '7 fifo 0');
  assert.equal(await page.textContent('.free .cw-title'), 'A burner </script> */ ${x} `and` {braces}');
  assert.equal(await papers(), 2);
  await page.evaluate(() => {
    window.demo.setHeat(1);
    window.demo.setDark(false);
    window.demo.handle.current.press('go');
  });
  await shows('controlled', '1 lifo 0');
  await shows('free', '7 fifo 1');
  assert.equal(await papers(), 1);
  await page.press('.free [type=range]', 'ArrowRight');
  await shows('free', '8 fifo 1');
  await page.press('.controlled [type=range]', 'ArrowRight');
  await shows('controlled', '2 lifo 0');
  // The owner allows no more than 6.
  await page.press('.controlled [type=range]', 'End');
  await shows('controlled', '6 lifo 0');
  assert.deepEqual([await page.textContent('main > output'), page.problems], ['6', []]);
}

test('in a Vite app under StrictMode it responds, and 100 mounts leak nothing', async () => {
  const cwd = await viteBuild;
  const script = 'import Plain from "./server/Plain.js"; import { createElement } from "react"; import { renderToString } from "react-dom/server"; console.log(renderToString(createElement(Plain)))';
  assert.match(run(process.execPath, ['--input-type=module', '-e', script], { cwd }), /data-part="block"/);

  const page = await open(browser, await serve(join(cwd, 'dist')));
  await assertResponds(page);
  const session = await page.context().newCDPSession(page);
  const mount = async times => {
    await page.evaluate(async times => {
      for (let time = 0; time < 2 * times; time++) {
        window.demo.setShown(time % 2 === 1);
        while (Boolean(window.demo.handle.current) !== (time % 2 === 1)) await new Promise(requestAnimationFrame);
        await window.demo.handle.current?.ready;
      }
    }, times);
    for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
    return { ...await session.send('Memory.getDOMCounters'), ...await session.send('Runtime.getHeapUsage') };
  };
  const [before, later] = [await mount(5), await mount(100)];
  // A figure has some 150 nodes and 25 listeners, and the browser may hold on to the last.
  assert.ok(later.nodes < before.nodes + 400 && later.jsEventListeners < before.jsEventListeners + 60 && later.usedSize < before.usedSize + 2e6, JSON.stringify([before, later]));
  await page.close();
});

test('in a Next.js app the server draws it, and it hydrates without a warning', async () => {
  await nextBuild;
  const server = spawn(process.execPath, [NEXT, 'start', '--hostname', '127.0.0.1', '--port', '0'], NEXT_OPTIONS);
  try {
    const url = `${await printed(server, /http:\/\/127\.0\.0\.1:\d+(?=[^]*Ready)/)}/`;
    assert.equal((await (await fetch(url)).text()).match(/data-part="block"/g).length, 2);
    await assertResponds(await open(browser, url));
  } finally {
    server.kill();
  }
});
