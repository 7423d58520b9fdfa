// The preview server, with its page in Chromium.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { closeSync, cpSync, openSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { once } from 'node:events';
import { get } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { binary, folder, launch, open, printed, root, run } from './support.js';

const file = join(folder, 'a figure.yaml');
const save = (title, lift, more = '') => writeFileSync(file, `title: ${title}\n${more}parts:\n  base: { box: [90, 60, 4] }\n  block: { box: [20, 20, 20], on: base.top, at: [0, 0, ${lift}] }\n`);
save('First', 0);
const browser = await launch();
let server = spawn(binary, ['preview', file]);
after(() => {
  server.kill();
  return browser.close();
});
const url = await printed(server, /http:\/\/127\.0\.0\.1:\d+\//);

async function openPreview(options) {
  const page = await open(browser, url, options);
  page.shows = (title, words) => page.until(([title, words]) => document.querySelector('iframe').contentDocument.title === title && document.querySelector('aside').textContent.includes(words), [title, words]);
  return page;
}

test('it reloads on a save, and shows findings over the last good figure', async () => {
  const page = await openPreview();
  await page.shows('First', 'pass');
  save('Floating', 5);
  await page.shows('First', '[mount]');
  save('Wrong', '"<b>"');
  await page.shows('First', '[input]');
  save('Second', 0);
  await page.shows('Second', 'pass');
  assert.deepEqual([await page.locator('li').count(), page.problems], [0, []]);
  await page.close();
});

test('it shows the new picture before its audit, and a save ends that audit', async () => {
  const page = await openPreview();
  const slow = readFileSync(join(root, 'examples/consistent-hashing.yaml'), 'utf8').replace(/^title: .*/m, 'title: Slow');
  const [said, onData] = [[], chunk => said.push(String(chunk))];
  save('Quick', 0);
  await page.shows('Quick', 'pass');
  server.stdout.on('data', onData);
  writeFileSync(file, slow);
  while ((await (await fetch(`${url}state`)).json()).verdict !== 'not yet audited');
  assert.match(await (await fetch(`${url}figure`)).text(), /<title>Slow/);
  save('Floating', 5);
  // The figure whose audit did not end is not taken for a good one.
  await page.shows('Quick', '[mount]');
  server.stdout.off('data', onData);
  assert.doesNotMatch(said.join(''), /abandoned/);
  await page.close();
});

test('a save keeps the place in the page, and adds nothing to the history', async () => {
  save('Before', 0);
  const page = await openPreview({ viewport: { width: 375, height: 200 } });
  await page.shows('Before', 'pass');
  await page.until(() => frames[0].document.readyState === 'complete');
  const entries = await page.evaluate(() => {
    frames[0].scrollTo(0, 60);
    return history.length;
  });
  save('After', 0);
  await page.shows('After', 'pass');
  await page.until(() => frames[0].scrollY === 60);
  assert.equal(await page.evaluate(() => history.length), entries);
  await page.close();
});

test('it shows no verdict while it builds, and sees a font that is mended', async () => {
  const [page, font] = [await openPreview(), join(folder, 'late.ttf')];
  save('Old', 0);
  await page.shows('Old', 'pass');
  // A build waits on a pipe for as long as the test likes.
  run('mkfifo', [font]);
  save('Lettered', 0, 'fonts: late.ttf\n');
  await page.shows('Old', 'building');
  const pipe = openSync(font, 'w');
  rmSync(font);
  closeSync(pipe);
  await page.shows('Old', 'cannot read the font');

  const fonts = join(root, 'render/fonts');
  cpSync(join(fonts, readdirSync(fonts).find(name => name.endsWith('.ttf'))), font);
  await page.shows('Lettered', 'pass');
  await page.close();
});

test('it builds again when an import changes', async () => {
  const [page, sizes] = [await openPreview(), join(folder, 'sizes.yaml')];
  writeFileSync(sizes, 'sizes: { lift: 0 }');
  save('Imported', 'lift', 'import: sizes.yaml\n');
  await page.shows('Imported', 'pass');
  writeFileSync(sizes, 'sizes: { lift: 12 }');
  await page.shows('Imported', 'mount');
  await page.close();
});

test('after a restart the open tab shows the new figure', async () => {
  const restart = async title => {
    server.kill();
    await once(server, 'exit');
    save(title, 0);
    server = spawn(binary, ['preview', file, '--port', new URL(url).port]);
    await printed(server, /previewing/);
  };
  await restart('One run');
  const page = await openPreview();
  await page.shows('One run', 'pass');
  await restart('Another run');
  await page.shows('Another run', 'pass');
  await page.close();
});

test('it answers only its own page, and serves no file', async () => {
  const status = (path, headers) => new Promise(resolve => get(url, { path, headers }, response => resolve(response.resume().statusCode)));
  const statuses = [status('/state'), status('/state', { Host: 'elsewhere.test' }), status('/state', { Origin: 'http://elsewhere.test' }), status('/a%20figure.yaml')];
  assert.deepEqual(await Promise.all(statuses), [200, 403, 403, 404]);
});
