// The reader's camera.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { built, launch, open } from './support.js';

const browser = await launch();
after(() => browser.close());
const TOWER = `title: Tower
inputs: { go: { button: Go, part: knob } }
tour:
  - { say: Whole., wait: 600 }
  - { say: Behind., view: { turn: 180 }, labels: [lid], wait: 20 }
  - { say: Close., view: { focus: knob }, wait: 20 }
parts:
  base: { box: [160, 120, 6] }
  post: { box: [50, 50, 60], on: base.top }
  lid: { box: [56, 56, 5], on: post.top }
  knob: { cylinder: { d: 14, h: 8 }, on: post.front, material: accent }
readouts: [{ label: Presses, text: "{go}" }]
labels: [{ part: knob, text: Knob }, { part: lid, text: Lid }, { part: base, text: Base }]
`;

async function tower(options = {}) {
  const page = await open(browser, built('tower', 'html', TOWER), { viewport: { width: 1280, height: 800 }, ...options });
  page.box = id => page.locator(`.cw-parts [data-part=${id}]`).boundingBox();
  page.labels = () => page.locator('.cw-label:not([data-absent]) b').allTextContents();
  page.reaches = async view => {
    await page.until(view => Object.entries(view).every(([name, value]) => window.figure.view()[name] === value), view);
    await page.until(() => !document.querySelector('[data-sketched]') && document.querySelector('.cw-label:not([data-absent])'));
  };
  return page;
}

test('a drag turns it, and it eases to the nearest quarter; keys turn it too', async () => {
  const page = await tower();
  const [home, { x, y, width }] = [await page.box('post'), await page.locator('.cw-stage').boundingBox()];
  await page.mouse.move(x + 0.9 * width, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + 0.65 * width, y + 30, { steps: 5 });
  await page.locator('[data-sketched]').waitFor();
  assert.ok(Math.abs((await page.evaluate(() => window.figure.view().turn)) - 75) < 2);
  await page.mouse.up();
  await page.reaches({ turn: 90 });
  assert.deepEqual(await page.labels(), ['Lid', 'Base']);
  const [first, second] = await Promise.all([0, 1].map(index => page.locator('.cw-label:not([data-absent])').nth(index).boundingBox()));
  assert.ok(Math.abs(first.y - second.y) > first.height || Math.abs(first.x - second.x) > first.width);

  await page.locator('.cw-turner').press('ArrowRight');
  await page.reaches({ turn: 0 });
  await page.until(() => document.querySelectorAll('.cw-label:not([data-absent])').length === 3);
  assert.deepEqual([await page.box('post'), page.problems], [home, []]);
  await page.close();
});

test('under reduced motion views jump, and a part can be clicked where it has gone', async () => {
  const page = await tower({ reducedMotion: 'reduce' });
  const gap = async () => (await page.box('post')).y - (await page.box('lid')).y;
  const assembled = await gap();
  await page.getByRole('button', { name: 'Take apart' }).click();
  assert.ok(await gap() > assembled + 10);
  assert.equal(await page.getByRole('button', { name: 'Take apart' }).getAttribute('aria-pressed'), 'true');
  assert.ok(await page.locator('.cw-trace').count() > 0);

  const { x, y, width, height } = await page.box('knob');
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.until(() => window.figure.values.go === 1);
  await page.getByRole('button', { name: 'Home view' }).click();
  assert.equal(await gap(), assembled);
  await page.close();
});

test('the tour has next and previous, and each step its view', async () => {
  const page = await tower();
  await page.getByText('Whole.').waitFor();
  const knob = await page.box('knob');
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('button', { name: 'Next step' }).click();
  await page.reaches({ turn: 180 });
  assert.deepEqual([await page.textContent('.cw-caption'), await page.labels()], ['Behind.', ['Lid']]);
  await page.getByRole('button', { name: 'Next step' }).click();
  await page.reaches({ turn: 0, focus: 'knob' });
  assert.ok((await page.box('knob')).width > 4 * knob.width);
  await page.getByRole('button', { name: 'Previous step' }).click();
  await page.reaches({ turn: 180, focus: null });
  await page.close();
});

test('a program sets the view, and is told of one that cannot be', async () => {
  const page = await tower();
  assert.deepEqual(await page.evaluate(() => window.figure.view({ turn: -45, tilt: 0, focus: 'post' })), { turn: -45, tilt: 0, explode: 0, focus: 'post' });
  await page.locator('[data-close]:not([data-sketched])').waitFor();
  const { width, height } = await page.box('post');
  assert.ok(Math.abs(width / height - 50 / 60) < 0.02);
  for (const wrong of [{ tilt: 91 }, { explode: 2 }, { focus: 'roof' }]) await assert.rejects(page.evaluate(view => window.figure.view(view), wrong), /RangeError/);
  await page.close();
});

test('a touch that goes up or down scrolls the page, and turns nothing', async () => {
  const page = await tower({ viewport: { width: 390, height: 400 }, hasTouch: true, isMobile: true });
  const { x, y, width } = await page.locator('.cw-room').boundingBox();
  const session = await page.context().newCDPSession(page);
  const swipe = async points => {
    for (const [index, point] of points.entries()) await session.send('Input.dispatchTouchEvent', { type: index ? 'touchMove' : 'touchStart', touchPoints: [point] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  await swipe([0, 1, 2, 3, 4].map(step => ({ x: x + width * (0.9 - 0.07 * step), y: y + 150 })));
  await page.reaches({ turn: 90 });
  await swipe([0, 1, 2, 3, 4].map(step => ({ x: x + 40, y: y + 150 - 25 * step })));
  await page.until(() => scrollY > 20);
  assert.equal(await page.evaluate(() => window.figure.view().turn), 90);
  await page.close();
});
