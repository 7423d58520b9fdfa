// The SVG and the live page in Firefox and in WebKit.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAlike } from './likeness.js';
import { firefox, webkit } from './other-browsers.js';
import { built, builtWith, cutaway, example, folder, root, serve } from './support.js';
import { misfits } from './survey.js';

const LAPTOP = { width: 1366, height: 700 };
const site = join(folder, 'site');
mkdirSync(site);
cpSync(built('gantry', 'svg'), join(site, 'auto.svg'));
cpSync(builtWith('gantry', 'svg', ['--theme', 'dark']), join(site, 'dark.svg'));
cpSync(built('lock'), join(site, 'lock.html'));
const panel = readFileSync(built('panel', 'html', readFileSync(join(root, 'tests/apps/panel.yaml'), 'utf8')), 'utf8');
writeFileSync(join(site, 'panel.html'), panel);
writeFileSync(join(site, 'styled.html'), panel.replace('<body>', '<body dir="rtl"><style>main * { color: red !important; margin-block: 0; letter-spacing: 3px } li { list-style: square }</style>'));
const url = await serve(site);

/** It runs in the page. */
async function standStill() {
  window.figure = document.querySelector('cutaway-figure');
  await window.figure.ready;
  await document.fonts.ready;
  window.figure.pause();
  window.figure.reset();
  while (window.figure.querySelector('[data-busy]')) await new Promise(requestAnimationFrame);
}

for (const launch of [firefox, webkit]) {
  test(launch.name, async context => {
    const browser = await launch(LAPTOP);
    context.after(() => browser.close());
    const shoot = async (name, prepare = () => {}) => {
      await browser.visit(url + name);
      await browser.evaluate(prepare);
      return browser.screenshot();
    };

    await context.test('the default SVG is the dark one for a dark reader', async () => {
      assertAlike(await shoot('auto.svg'), await shoot('dark.svg'), 1e-6);
    });

    await context.test('the page fits a laptop, and agrees with the command line', async () => {
      await shoot('lock.html', standStill);
      assert.deepEqual(await browser.evaluate(misfits, LAPTOP), []);
      const values = await browser.evaluate(() => {
        window.figure.set('lockfile', true);
        window.figure.advance(1.5);
        return JSON.stringify(window.figure.values);
      });
      assert.deepEqual(JSON.parse(values), JSON.parse(cutaway(['inspect', example('lock'), '--set', 'lockfile=true@0', '--time', '1.5', '--json'])).values);
    });

    await context.test("the host's styles stay out, and a part can be dragged", async () => {
      assertAlike(await shoot('styled.html', standStill), await shoot('panel.html', standStill), 0.0005);
      const [x, y] = await browser.evaluate(() => {
        const { x, y, width, height } = document.querySelector('[data-part=block]').getBoundingClientRect();
        return [x + width / 2, y + 0.7 * height];
      });
      await browser.drag([x, y], [x + 52, y + 30]);
      assert.ok(await browser.evaluate(async () => {
        while (window.figure.values.x === 0 || window.figure.values.glide !== window.figure.values.x) await new Promise(requestAnimationFrame);
        return window.figure.values.x > 5;
      }));
    });
  });
}
