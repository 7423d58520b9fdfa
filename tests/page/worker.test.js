// Painting in motion, on the page's thread and in the worker.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertAlike } from './likeness.js';
import { built, cutaway, folder, launch, open, root, serve } from './support.js';

const browser = await launch();
after(() => browser.close());
const CRANK = `title: Crank
inputs:
  angle: { slider: [0, 720], start: 0 }
  go: { button: Go, part: arm }
eased: { turned: { to: angle, time: 1 } }
tour: [{ say: Out., set: { angle: 720 }, wait: 2 }, { say: Back., set: { angle: 0 }, wait: 2 }]
parts:
  base: { box: [200, 200, 6] }
  post: { cylinder: { d: 10, h: 20 }, on: base.top }
  arm: { box: [120, 20, 8], round: 8, on: post.top, turn: { axis: z, by: turned } }
  flag: { box: [8, 8, 8], on: arm.top, at: [50, 0], show: turned < 400 }
labels: [{ part: arm, text: Arm }]
`;
const POLICY = /Content-Security-Policy: (.*)/.exec(readFileSync(join(root, 'docs/embedding.md'), 'utf8'))[1];

/** Makes every frame seem dear, and counts what the worker delivers. It runs in the page, before the page's own script. */
function seemSlow() {
  let time = 0;
  performance.now = () => time += 20;
  Object.assign(window, { deliveries: 0, workers: 0 });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      window.workers++;
      this.addEventListener('message', () => window.deliveries++);
    }
  };
}

async function openSlow(address) {
  const page = await open(browser, address);
  await page.addInitScript(seemSlow);
  await page.reload();
  await page.evaluate(() => (window.figure = document.querySelector('cutaway-figure')).ready);
  page.paints = async () => page.until(before => window.deliveries > before + 5, await page.evaluate(() => window.deliveries));
  return page;
}

function served(name, policy) {
  const place = join(folder, name);
  mkdirSync(place);
  cutaway(['build', '-', '-o', join(place, 'index.html'), '--runtime', join(place, 'player.js')], CRANK);
  return serve(place, { 'Content-Security-Policy': policy });
}

const drawing = page => page.evaluate(() => [...document.querySelectorAll('[data-part]')].map(part => part.outerHTML));

test('a part that turns has straight lines, looks as it does at rest, and has its curves again there', async () => {
  const page = await open(browser, built('crank', 'html', CRANK));
  // Holding back all frames after one with straight lines leaves that one up.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.Worker = undefined;
    window.hasCurves = () => [...document.querySelectorAll('.cw-parts [data-part=arm] path')].some(path => path.getAttribute('d').includes('c'));
    window.requestAnimationFrame = draw => request(now => window.hasCurves() && draw(now));
  });
  await page.reload();
  await page.waitForFunction(() => !window.hasCurves(), undefined, { polling: 50 });
  const moving = await page.screenshot({ clip: await page.locator('.cw-view').boundingBox() });
  await page.evaluate(() => document.querySelector('cutaway-figure').pause());
  assert.ok(await page.evaluate(() => window.hasCurves()));
  assertAlike(moving, await page.screenshot({ clip: await page.locator('.cw-view').boundingBox() }), 0.0001);
  await page.close();
});

test('the worker and the page take turns, and leave what the page alone would', async () => {
  const [page, alone] = [await openSlow(built('crank', 'html', CRANK)), await open(browser, built('crank', 'html', CRANK))];
  const goTo = angle => {
    window.figure.pause();
    window.figure.reset();
    window.figure.set('angle', angle);
    window.figure.advance(3);
  };
  await page.paints();
  for (const each of [page, alone]) await each.evaluate(goTo, 450);
  assert.deepEqual(await drawing(page), await drawing(alone));

  await page.evaluate(() => {
    window.figure.set('angle', 30);
    window.figure.play();
  });
  await alone.evaluate(goTo, 30);
  const wanted = await drawing(alone);
  await page.until(wanted => [...document.querySelectorAll('[data-part]')].map(part => part.outerHTML).join() === wanted, wanted.join());
  assertAlike(...await Promise.all([page, alone].map(each => each.locator('.cw-view').screenshot())), 0.0005);

  // Where the worker has put the arm, and it has not been on this thread.
  const { x, y, width, height } = await page.locator('[data-part=arm]').boundingBox();
  await page.mouse.click(x + 0.1 * width, y + height / 2);
  await page.until(() => window.figure.values.go === 1);
  assert.deepEqual(page.problems, []);
  await Promise.all([page.close(), alone.close()]);
});

test('the documented policy allows it', async () => {
  const page = await openSlow(await served('strict', POLICY));
  await page.paints();
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('where a policy refuses it, the figure plays on', async () => {
  const page = await openSlow(await served('stricter', `${POLICY}; worker-src 'none'`));
  await page.until(() => window.workers > 0);
  await page.until(before => window.figure.frames > before + 30, await page.evaluate(() => window.figure.frames));
  assert.deepEqual(await page.evaluate(() => [window.workers, window.deliveries]), [1, 0]);
  await page.close();
});
