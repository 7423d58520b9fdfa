// Every example on a laptop, in a docs column and on a phone.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { assertAlike } from './likeness.js';
import { EXAMPLES, built, builtWith, launch, newPage, open } from './support.js';
import { coveringLabels, misfits } from './survey.js';

const browser = await launch();
after(() => browser.close());

/** Looks at the figure at a few times through its tour. */
async function throughTour(page, look) {
  await page.evaluate(() => {
    document.querySelector('.cw-tour').click();
    window.figure.pause();
  });
  for (const seconds of [0.1, 2.5, 2.5, 3, 4]) {
    await page.evaluate(seconds => window.figure.advance(seconds), seconds);
    await look();
  }
}

for (const name of EXAMPLES) {
  test(`${name} fits a laptop, keeps its labels in a docs column, and holds still on a phone`, async () => {
    const page = await open(browser, built(name), { reducedMotion: 'reduce' });
    const badges = () => page.locator('.cw-badge:visible').count();
    for (const size of [{ width: 1366, height: 700 }, { width: 1280, height: 800 }]) {
      await page.setViewportSize(size);
      await throughTour(page, async () => assert.deepEqual([await page.evaluate(misfits, size), await badges()], [[], 0]));
    }
    await page.setViewportSize({ width: 700, height: 900 });
    // Away from home, the labels are placed again in the frame after a resize.
    for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.deepEqual([await page.evaluate(misfits, { width: 700 }), await page.evaluate(coveringLabels), await badges()], [[], [], 0]);

    await page.setViewportSize({ width: 375, height: 667 });
    await page.evaluate(() => window.figure.reset());
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await badges() > 1);
    assert.deepEqual(await page.evaluate(coveringLabels), []);
    const places = () => page.evaluate(() => [...document.querySelectorAll('button, input, select')].map(control => Object.values(control.getBoundingClientRect().toJSON()).map(Math.round).join()));
    const before = await places();
    await throughTour(page, async () => assert.deepEqual([await page.evaluate(misfits, { width: 375 }), await places()], [[], before]));
    assert.deepEqual([await page.evaluate(() => document.documentElement.scrollWidth), page.problems], [375, []]);
    await page.close();
  });
}

test('an SVG for a README has no small text, and fits a laptop', async () => {
  const page = await newPage(browser);
  await page.setContent(readFileSync(builtWith('gantry', 'svg', ['--aspect', 'auto', '--width', '830']), 'utf8'));
  const sizes = await page.evaluate(() => [...document.querySelectorAll('text:not([data-part] *)')].map(text => text.getAttribute('font-size') * text.getScreenCTM().a));
  const { width, height } = await page.locator('svg').boundingBox();
  assert.ok(sizes.length > 10 && Math.min(...sizes) >= 11 && width === 830 && height <= 700, `${Math.min(...sizes)} px, ${height} high`);
  await page.close();
});

test('the default SVG, and the still of a page, are the dark picture for a dark reader', async () => {
  const shoot = async (path, colorScheme) => {
    const page = await open(browser, path, { colorScheme, javaScriptEnabled: false });
    return page.locator(path.endsWith('svg') ? 'svg' : '.cw-view').screenshot().finally(() => page.close());
  };
  assertAlike(await shoot(built('gantry', 'svg'), 'dark'), await shoot(builtWith('gantry', 'svg', ['--theme', 'dark']), 'light'), 1e-6);

  const live = await open(browser, built('gantry'), { colorScheme: 'dark', reducedMotion: 'reduce' });
  assertAlike(await shoot(built('gantry'), 'dark'), await live.locator('.cw-view').screenshot(), 0.0005);
  await live.close();
});
