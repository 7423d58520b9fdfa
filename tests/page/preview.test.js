// The preview server, with its page in Chromium.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { binary, folder, launch, open, printed } from './support.js';

const file = join(folder, 'a figure.yaml');
const save = (title, lift) => writeFileSync(file, `title: ${title}\nparts:\n  base: { box: [90, 60, 4] }\n  block: { box: [20, 20, 20], on: base.top, at: [0, 0, ${lift}] }\n`);
save('First', 0);
const [browser, server] = [await launch(), spawn(binary, ['preview', file])];
after(() => {
  server.kill();
  return browser.close();
});
const url = await printed(server, /http:\/\/127\.0\.0\.1:\d+\//);

test('it reloads on a save, and shows findings over the last good figure', async () => {
  const page = await open(browser, url);
  const shows = (title, words) => page.until(([title, words]) => document.querySelector('iframe').contentDocument.title === title && document.querySelector('aside').textContent.includes(words), [title, words]);
  await shows('First', 'pass');
  save('Floating', 5);
  await shows('First', '[mount]');
  save('Wrong', '"<b>"');
  await shows('First', '[input]');
  save('Second', 0);
  await shows('Second', 'pass');
  assert.deepEqual([await page.locator('li').count(), page.problems], [0, []]);
});

test('it answers only its own page, and serves no file', async () => {
  const status = (path, headers) => new Promise(resolve => get(url, { path, headers }, response => resolve(response.resume().statusCode)));
  const statuses = [status('/state'), status('/state', { Host: 'elsewhere.test' }), status('/state', { Origin: 'http://elsewhere.test' }), status('/a%20figure.yaml')];
  assert.deepEqual(await Promise.all(statuses), [200, 403, 403, 404]);
});
