// Other scripts and other fonts, as a browser sets them. `tests/fonts/make.py` says how wide its fonts' letters are.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { built, launch, open, root } from './support.js';

const browser = await launch();
after(() => browser.close());
const [A, V, f, i] = [0, 1, 2, 3].map(index => String.fromCodePoint(0xF0000 + index));

async function shown(name, source) {
  const page = await open(browser, built(name, 'html', `${source}\nparts: { block: { box: [9, 9, 9] } }`), { reducedMotion: 'reduce' });
  await page.evaluate(() => document.fonts.ready);
  return page;
}

/** The width of an element's text, in thousandths of an em, to the nearest twenty. */
const widthOf = (page, selector) => page.locator(selector).evaluate(element => {
  const range = document.createRange();
  element.style.setProperty('letter-spacing', 'normal', 'important');
  range.selectNodeContents(element);
  return 20 * Math.round(50 * range.getBoundingClientRect().width / parseFloat(getComputedStyle(element).fontSize));
});

for (const [font, titleWeight] of [['regular.otf', 400], ['variable.ttf', 600], ['variable.otf', 600]]) {
  test(`${font} is kerned and joined, at the weight of its text`, async () => {
    const page = await shown(font, `title: ${A + V + f + i}\nhint: ${A + V + f + i}\nfonts: ['${join(root, 'tests/fonts', font)}']`);
    const expected = weight => 4 * weight + 300 - weight / 5;
    assert.deepEqual([await widthOf(page, '.cw-title'), await widthOf(page, '.cw-hint'), page.problems], [expected(titleWeight), expected(400), []]);
  });
}

test('the fonts of emoji and of other scripts load', async () => {
  const page = await shown('scripts', 'title: Ready 👩‍🚀\nhint: 接続 น้ำ किताब');
  const states = await page.evaluate(() => Promise.all([...document.fonts].map(font => font.load().then(() => font.status))));
  assert.deepEqual([new Set(states), page.problems, await widthOf(page, '.cw-title') < 5000], [new Set(['loaded']), [], true]);
});

test('right-to-left text starts at the right', async () => {
  const page = await shown('arabic', 'title: دلو الرموز (Token bucket)!\nlang: ar\nhint: HTTP طلب\nreadouts: [{ label: الرموز, text: "3" }]\ntour: [{ say: HTTP طلب, wait: 9 }]');
  await page.locator('.cw-caption').evaluate(caption => (caption.textContent = 'HTTP طلب'));
  for (const selector of ['.cw-title', '.cw-hint', '.cw-caption', 'dt']) {
    const [direction, gap] = await page.locator(selector).evaluate(element => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return [getComputedStyle(element).direction, element.closest('.cw-card').getBoundingClientRect().right - range.getBoundingClientRect().right];
    });
    assert.ok(direction === 'rtl' && gap < 60, `${selector}: ${direction}, ${gap}`);
  }
});
