// What the browser draws, against the native picture.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { PNG } from 'pngjs';
import { TONE_TOLERANCE, assertAlike, differences } from './likeness.js';
import { built, cutaway, folder, launch, newPage, open } from './support.js';

const browser = await launch();
after(() => browser.close());
const MATERIALS = ['body', 'metal', 'dark', 'accent', 'alert', 'glass'];
const SWATCHES = `title: Swatches
parts:
  base: { box: [380, 130, 6] }
${MATERIALS.map((material, index) => `
  ${material}_block: { box: [30, 30, 30], material: ${material}, on: base.top, at: [${60 * index - 150}, -35] }
  ${material}_post: { cylinder: { d: 34, h: 30 }, material: ${material}, on: base.top, at: [${60 * index - 150}, 35] }`).join('')}
`;
/** A bare picture has no ground of its own. */
const GROUNDS = { light: 'white', dark: 'black' };

/** The swatches as a live page, and a screenshot of their PNG in the same place. @param {'light' | 'dark'} theme */
async function openSwatches(theme) {
  const [html, png] = ['html', 'png'].map(extension => join(folder, `${theme}.${extension}`));
  cutaway(['build', '-', '-o', html, '-o', png, '--bare', '--theme', theme], SWATCHES);
  const { width, height } = PNG.sync.read(readFileSync(png));
  const ground = `html { background: ${GROUNDS[theme]}; overflow: hidden }`;

  const viewer = await newPage(browser, { viewport: { width, height } });
  await viewer.setContent(`<style>${ground}</style><body style="margin:0"><img src="data:image/png;base64,${readFileSync(png, 'base64')}">`);
  const native = await viewer.screenshot();
  await viewer.close();

  const page = await open(browser, html, { viewport: { width, height }, reducedMotion: 'reduce' });
  await page.addStyleTag({ content: `${ground} main { padding: 0 24px !important; max-width: none !important }` });
  return { page, native };
}

/** The fill of each of the five tones, for each material. It runs in the page. @param {number} materials @returns {number[][][]} */
function readTones(materials) {
  const probe = window.figure.querySelector('.cw-parts').appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'path'));
  const fill = (/** @type {number} */ material, /** @type {number} */ tone) => {
    probe.setAttribute('class', `cw-${material}t${tone}`);
    return getComputedStyle(probe).fill.match(/\d+/g).map(Number);
  };
  return Array.from({ length: materials }, (_, material) => [0, 1, 2, 3, 4].map(tone => fill(material, tone)));
}

/** Gives a part's right side the tone next to its own. It runs in the page. @param {string} id */
function mistone(id) {
  const side = document.querySelector(`[data-part="${id}"] [class$=t4]`);
  side.setAttribute('class', side.getAttribute('class').replace(/4$/, '3'));
}

for (const theme of ['light', 'dark']) {
  test(`in the ${theme} theme`, async context => {
    const { page, native } = await openSwatches(theme);
    context.after(() => page.close());

    await context.test('the live page has the tones of the PNG', async () => {
      assertAlike(await page.screenshot(), native, 0.002);
    });

    await context.test('the tolerance is less than the smallest step between tones', async () => {
      const gap = (first, second) => Math.max(...first.map((level, channel) => Math.abs(level - second[channel])));
      const materials = await page.evaluate(readTones, MATERIALS.length);
      const steps = materials.flatMap(tones => tones.slice(1).map((tone, index) => gap(tone, tones[index])));
      assert.ok(TONE_TOLERANCE < Math.min(...steps), `two tones are only ${Math.min(...steps)} apart`);
    });

    await context.test("one face in its neighbour's tone is found", async () => {
      await page.evaluate(mistone, 'body_block');
      const seeded = await page.screenshot();
      assert.ok(differences(seeded, native).tones > 1000);
      assert.throws(() => assertAlike(seeded, native, 0.002), /another tone/);
    });
  });
}

test('the SVG is the same inline and in an img as in the PNG', async () => {
  const [svg, png] = [readFileSync(built('lock', 'svg'), 'utf8'), readFileSync(built('lock', 'png'))];
  const page = await newPage(browser, { viewport: { width: 1600, height: PNG.sync.read(png).height } });
  for (const markup of [svg, `<img src="data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}">`]) {
    await page.setContent(`<body style="margin:0;overflow:hidden">${markup}`);
    assertAlike(await page.screenshot(), png, 0.002);
  }
});
