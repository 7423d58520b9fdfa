// A reader who asks for reduced motion gets the same results as any other, as stills.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { EXAMPLES, built, launch, newPage, open } from './support.js';

const browser = await launch();
after(() => browser.close());

/** Frames come only when `pass` asks, four to the second, so that two pages live through the same times. */
function takeOverFrames() {
  let [now, waiting] = [0, []];
  window.requestAnimationFrame = draw => waiting.push(draw);
  window.pass = seconds => {
    for (let frame = 0; frame < 4 * seconds; frame++) {
      const due = waiting;
      [now, waiting] = [now + 250, []];
      due.forEach(draw => draw(now));
    }
  };
}

async function openStepped(name, reducedMotion) {
  const page = await newPage(browser, { reducedMotion, viewport: { width: 1366, height: 700 } });
  await page.addInitScript(takeOverFrames);
  await page.goto(pathToFileURL(built(name)).href);
  await page.evaluate(async () => {
    await (window.figure = document.querySelector('cutaway-figure')).ready;
    await new Promise(resolve => new IntersectionObserver(resolve).observe(window.figure));
  });
  return page;
}

/** Works a control from the start, and gives the readouts soon after and long after. It runs in the page. */
function work(input) {
  const readouts = () => [...document.querySelectorAll('.cw-readout')].map(readout => readout.textContent);
  window.figure.pause();
  window.figure.reset();
  window.pass(1);
  const [control, frames] = [document.querySelector(`[data-input="${input}"]`), window.figure.frames];
  const field = control.querySelector('button') ?? control.querySelector('input:not([type=radio]:checked), select');
  if (field.type === 'range') field.value = field.value === field.max ? field.min : field.max;
  if (field.matches('select')) field.selectedIndex = 1;
  if (field.matches('select, [type=range]')) field.dispatchEvent(new Event('input', { bubbles: true }));
  else field.click();

  const hasJumped = document.querySelector('.cw-play').textContent === document.querySelector('.cw-play').dataset.play && window.figure.frames > frames;
  window.pass(0.5);
  const soon = readouts();
  window.pass(12);
  return { soon, late: readouts(), hasJumped, pictures: window.figure.frames - frames };
}

for (const name of EXAMPLES) {
  test(`each control of ${name} gives the same readouts with reduced motion`, async () => {
    const [calm, usual] = [await openStepped(name, 'reduce'), await openStepped(name, 'no-preference')];
    for (let input = 0; input < await calm.locator('[data-input]').count(); input++) {
      const [stills, motion] = await Promise.all([calm, usual].map(page => page.evaluate(work, input)));
      assert.deepEqual([stills.soon, stills.late], [stills.hasJumped ? motion.late : motion.soon, motion.late], `input ${input}`);
      assert.ok(stills.pictures <= 14 && (stills.pictures > 0 || motion.pictures === 0), `${stills.pictures} pictures`);
    }
    await Promise.all([calm.close(), usual.close()]);
  });
}

test('nothing plays by itself, and an action shows its result', async () => {
  const page = await open(browser, built('lock'), { reducedMotion: 'reduce' });
  await page.evaluate(async () => { for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame); });
  assert.equal(await page.evaluate(() => window.figure.frames), 0);
  await page.getByLabel('Same lockfile').click();
  await page.until(() => window.figure.values.turned === 38 && document.querySelector('.cw-play').textContent === 'Play');
  await page.close();
});

test('a press takes a token, and skips no time', async () => {
  const page = await openStepped('token-bucket', 'reduce');
  const tokens = await page.evaluate(() => {
    const before = window.figure.values.tokens;
    document.querySelector('.cw-button button').click();
    window.pass(0.25);
    return window.figure.values.tokens - before;
  });
  assert.equal(tokens, -1);
  await page.close();
});
