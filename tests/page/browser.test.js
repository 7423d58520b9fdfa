// The live page in Chromium.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { assertAlike } from './likeness.js';
import { EXAMPLES, built, cutaway, example, folder, launch, newPage, open, root } from './support.js';

const browser = await launch();
after(() => browser.close());
const PHONE = { viewport: { width: 375, height: 500 }, hasTouch: true, isMobile: true };
const BENCH = `title: Bench
inputs:
  x: { slider: [-60, 60], start: 0, label: Position, part: block }
  go: { button: Go, key: g, part: key }
  mode: { choice: [fifo, lifo] }
  over: { hover: key }
state: { last: -1 }
eased: { glide: { to: x, time: 0.3 } }
rules: [{ on: go, do: last = index }]
readouts: [{ label: Last, text: "{last} {mode} {over}" }]
tour: [{ say: It slides., set: { x: 40 }, wait: 60 }]
parts:
  base: { box: [200, 120, 6] }
  block: { box: [30, 30, 30], on: base.top, at: [0, 30], slide: { axis: x, by: glide } }
  key: { cylinder: { d: 24, h: 6 }, on: base.top, at: [0, -35], repeat: 3, step: [50, 0] }
labels: [{ part: block, text: Block }]
`;
const GENEVA = `title: Geneva
inputs: { angle: { slider: [-720, 720], start: 0, part: handle } }
parts:
  base: { box: [160, 130, 6] }
  drive: { geneva: { span: 40, value: angle }, on: base.top }
  mark: { sphere: { d: 6 }, on: "drive.post[0].top", at: [0, 0, 6] }
  stalk: { cylinder: { d: 3, h: 6 }, on: "drive.post[0].top" }
  lever: { box: [50, 3, 2], in: mark, anchor: left, at: [3, 0], rides: drive.arm }
  handle: { sphere: { d: 6 }, on: lever.right }
`;

/** Runs `steps` on a page, which must log no error and fetch nothing. */
function scenario(title, name, options, steps) {
  test(title, async () => {
    const page = await open(browser, built(name, 'html', { bench: BENCH, geneva: GENEVA }[name]), options);
    page.middle = async id => {
      const { x, y, width, height } = await page.locator(`[data-part="${id}"]`).boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    try {
      await steps(page);
      assert.deepEqual(page.problems, []);
    } finally {
      await page.context().close();
    }
  });
}

/** On a slow machine any figure is sketched, and its SVG catches up some frames after it stops. */
const exact = page => page.until(() => !document.querySelector('[data-sketched]'));

const nextFrames = page => page.evaluate(async () => {
  for (let frame = 0; frame < 12; frame++) await new Promise(requestAnimationFrame);
  return window.figure.frames;
});

async function violations(page) {
  await page.evaluate(readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8'));
  return page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`));
}

for (const [index, name] of EXAMPLES.entries()) {
  scenario(`${name} plays, agrees with the command line, and is accessible`, name, { colorScheme: index % 2 ? 'dark' : 'light' }, async page => {
    await page.until(() => window.figure.frames > 3 && document.querySelector('.cw-caption').textContent);
    const values = await page.evaluate(() => {
      window.figure.pause();
      window.figure.reset();
      window.figure.advance(2.5);
      return window.figure.values;
    });
    assert.deepEqual(values, JSON.parse(cutaway(['inspect', example(name), '--time', '2.5', '--json'])).values);
    assert.deepEqual(await violations(page), []);
  });
}

scenario('the pointer highlights, clicks and drags parts, and takes over from the tour', 'bench', {}, async page => {
  await page.until(() => window.figure.values.glide === 40);
  const key = await page.middle('key[2]');
  await page.mouse.click(key.x, key.y);
  await page.until(() => window.figure.values.last === 2 && window.figure.values.over === 2 && !document.querySelector('.cw-caption').textContent);
  await exact(page);
  const block = await page.middle('block');
  await page.mouse.move(block.x, block.y);
  await page.until(() => document.querySelector('[data-part=block] .cw-hot') && document.querySelector('.cw-label.cw-lit'));
  await page.mouse.down();
  await page.mouse.move(block.x - 173, block.y - 100, { steps: 4 });
  await page.mouse.up();
  await page.until(() => window.figure.values.x < 20 && window.figure.values.glide === window.figure.values.x);
  await exact(page);
  const moved = await page.middle('block');
  assert.ok(Math.hypot(moved.x - block.x + 173, moved.y - block.y + 100) < 4);
  await page.hover('.cw-label');
  await page.until(() => document.querySelector('[data-part=block] .cw-hot'));
});

scenario('a crank that is dragged round, and back past its start, works the whole mechanism', 'geneva', {}, async page => {
  const [{ x, y }, start] = [await page.middle('mark'), await page.middle('handle')];
  // The handle goes round an ellipse, of which these are two radii.
  const radii = [[start.x - x, start.y - y], [start.x - x, y - start.y]];
  const dragThrough = async angles => {
    for (const degrees of angles) {
      const [cosine, sine] = [Math.cos, Math.sin].map(part => part(degrees * Math.PI / 180));
      await page.mouse.move(x + radii[0][0] * cosine + radii[1][0] * sine, y + radii[0][1] * cosine + radii[1][1] * sine);
      // What is held is the ball's surface, which is up to 6° round from its middle.
      await page.until(degrees => Math.abs(window.figure.values.angle - degrees) < 6, degrees);
    }
    return page.evaluate(() => window.figure.values['drive.turned']);
  };
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  assert.ok(Math.abs(await dragThrough(Array.from({ length: 12 }, (_, step) => 30 * (step + 1))) - 90) < 1);
  assert.ok(Math.abs(await dragThrough(Array.from({ length: 24 }, (_, step) => 330 - 30 * step)) + 90) < 1);
});

scenario('a crank of many turns is dragged by what rides it, and goes round once for once', 'gear-train', {}, async page => {
  const gripAt = async turns => {
    await page.evaluate(turns => {
      window.figure.pause();
      window.figure.set('wound', turns);
      window.figure.advance(2);
    }, turns);
    await exact(page);
    return page.middle('grip');
  };
  const way = [];
  for (let step = 12; step >= 0; step--) way.unshift(await gripAt(4.85 + step / 12));
  await page.mouse.move(way[0].x, way[0].y);
  await page.mouse.down();
  for (const { x, y } of way) await page.mouse.move(x, y);
  await page.mouse.up();
  assert.ok(Math.abs(await page.evaluate(() => window.figure.values.wound) - 5.85) < 0.02);

  await gripAt(0.199);
  assert.deepEqual([await page.textContent('.cw-setting'), await page.textContent('.cw-readout b')], ['0.20 turns', '0.20']);
});

scenario('a drag that ends over another part does not click it', 'bench', {}, async page => {
  await page.evaluate(() => window.figure.reset());
  for (const start of ['block', 'base', 'key[0]']) {
    const [from, to] = [await page.middle(start), await page.middle('key[2]')];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  }
  await nextFrames(page);
  assert.equal(await page.evaluate(() => window.figure.values.go), 0);
});

scenario('Restart goes back without the tour, and a touch that changes nothing ends the tour', 'bench', {}, async page => {
  const isTouring = is => page.until(is => Boolean(document.querySelector('.cw-caption').textContent) === is, is);
  await page.until(() => window.figure.values.glide === 40);
  await page.getByRole('button', { name: 'Restart' }).click();
  await nextFrames(page);
  assert.deepEqual([await page.evaluate(() => window.figure.values.x), await page.textContent('.cw-caption')], [0, '']);
  for (const touch of [() => page.getByLabel('fifo').click(), () => page.getByLabel('Position').press('Escape')]) {
    await page.getByRole('button', { name: 'Play the tour' }).click();
    await isTouring(true);
    await touch();
    await isTouring(false);
  }
});

scenario('copies are listed by what is printed on them', 'lru-cache', {}, async page => {
  assert.equal((await page.locator('option').allTextContents()).join(''), 'ABCDEFGH');
});

scenario('a file gives the card its own words', 'circuit-breaker', {}, async page => {
  await page.getByRole('button', { name: '일시 정지', exact: true }).click();
  assert.deepEqual(await page.locator('.cw-bar button:lang(ko), .cw-number').allTextContents(), ['그림 09', '재생', '둘러보기', '처음으로']);
});

scenario('the keyboard reaches everything, with visible focus and a calm announcement', 'bench', {}, async page => {
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  await press('Tab', 'Tab', 'Enter');
  assert.equal(await page.textContent('.cw-play'), 'Play');
  // Past the tour, Restart, and the four signs.
  await press(...Array(7).fill('Tab'), 'End');
  assert.equal(await page.evaluate(() => getComputedStyle(document.activeElement).outlineStyle), 'solid');
  await press('g');
  await page.until(() => window.figure.values.last === 0 && window.figure.values.x === 60);
  await press('Tab', 'ArrowRight', 'Tab', 'ArrowDown', 'Tab', 'ArrowDown', 'Tab', 'Space');
  await page.until(() => document.querySelector('[role=status]').textContent === 'Last: 1 lifo 0.');
  assert.deepEqual(await violations(page), []);
});

scenario('a finger taps and drags parts, and a vertical swipe scrolls', 'bench', { ...PHONE, viewport: { width: 375, height: 380 } }, async page => {
  await page.evaluate(() => window.figure.reset());
  const session = await page.context().newCDPSession(page);
  const swipe = async ({ x, y }, right, down) => {
    for (let step = 0; step <= 8; step++) await session.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints: [{ x: x + right * step / 8, y: y + down * step / 8 }] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  };
  const key = await page.middle('key[1]');
  await page.touchscreen.tap(key.x, key.y);
  await page.until(() => window.figure.values.last === 1);
  await swipe(await page.middle('block'), 40, 23);
  await page.until(() => window.figure.values.x > 15 && scrollY === 0);
  await swipe(key, 0, -120);
  await page.until(() => scrollY > 30);
});

scenario('it sleeps when settled and off screen', 'bench', {}, async page => {
  await page.evaluate(() => {
    window.figure.addEventListener('change', event => { window.changed = event.detail; });
    window.figure.set('x', -20);
  });
  await page.until(() => window.changed?.glide === -20);
  await exact(page);
  await nextFrames(page);
  const requests = await page.evaluate(async () => {
    const [request, asked] = [requestAnimationFrame, []];
    window.requestAnimationFrame = callback => asked.push(request(callback));
    for (let frame = 0; frame < 18; frame++) await new Promise(request);
    window.requestAnimationFrame = request;
    return asked.length;
  });
  await page.evaluate(() => {
    // Time is left between two steps, where a new input would show at once.
    window.figure.reset();
    window.figure.pause();
    window.figure.advance(0.015);
    window.figure.style.marginTop = '4000px';
  });
  await nextFrames(page);
  await page.evaluate(() => window.figure.play());
  const before = await nextFrames(page);
  const values = await page.evaluate(() => {
    window.figure.set('x', 50);
    return window.figure.values;
  });
  assert.deepEqual([requests, await nextFrames(page)], [0, before]);
  // The change is still reported, and time stands still.
  assert.deepEqual(await page.evaluate(() => [window.changed.x, window.figure.values]), [50, values]);

  await page.evaluate(() => window.figure.scrollIntoView());
  await page.until(() => window.figure.values.glide === 50 && document.querySelector('[type=range]').value === '50');
  await assert.rejects(page.evaluate(() => window.figure.set('x', 999)), /cannot be 999/);
});

scenario('a moving part takes its own shadow along', 'bench', {}, async page => {
  const shadows = x => page.evaluate(x => {
    window.figure.pause();
    window.figure.set('x', x);
    window.figure.advance(2);
    return [...document.querySelectorAll('.cw-cast path')].map(path => path.getBoundingClientRect().x);
  }, x);
  const [[left], from, [right, ...others], to] = [await shadows(-60), await page.middle('block'), await shadows(60), await page.middle('block')];
  assert.ok(to.x - from.x > 100 && Math.abs(right - left - (to.x - from.x)) < 1);
  assert.deepEqual(others, []);
});

test('without script the still stays, and it is what the player draws first', async () => {
  const pages = [await open(browser, built('lock'), { javaScriptEnabled: false }), await open(browser, built('lock'), { reducedMotion: 'reduce' })];
  assert.ok(await pages[0].locator('[data-part]').count() > 40);
  assertAlike(...await Promise.all(pages.map(page => page.locator('.cw-view').screenshot())), 0.0005);
  await Promise.all(pages.map(page => page.close()));
});

test('with wasm blocked the still stays', async () => {
  const path = join(folder, 'blocked.html');
  writeFileSync(path, readFileSync(built('lock'), 'utf8').replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">`));
  const page = await newPage(browser);
  await page.goto(`file://${path}`);
  await assert.rejects(page.evaluate(() => document.querySelector('cutaway-figure').ready));
  assert.ok(await page.locator('[data-part]').count() > 40);
});
