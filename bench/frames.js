// Frame rates in Chromium at 1,440 px, while each figure plays its tour.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLES, built, elementOf, folder, launch, open, runtimeAt } from '../tests/page/support.js';
import { REWRITING, ZDOG, inWebGl } from './peers.js';

const SECONDS = 8;
const SIX = ['lock', 'token-bucket', 'gear-train', 'load-balancer', 'lru-cache', 'gantry'];
const WIDTH = 1440;

/** Counts the figures' paintings, on either thread, and notes the longest task. It runs in the page, before the page's own script. */
function watch() {
  const { instantiate } = WebAssembly;
  const seen = Object.assign(window, { paintings: 0, longest: 0 });
  Object.assign(WebAssembly, {
    async instantiate(/** @type {WebAssembly.Module} */ module) {
      const { exports } = await instantiate(module);
      const request = (/** @type {number[]} */ ...args) => {
        const [isFrame, isWordsOnly] = [args[0] === 3, args[2] !== 0];
        seen.paintings += Number(isFrame && !isWordsOnly);
        return /** @type {Function} */ (exports.request)(...args);
      };
      return { exports: { ...exports, request } };
    },
  });
  window.Worker = class extends Worker {
    constructor(/** @type {ConstructorParameters<typeof Worker>} */ ...given) {
      super(...given);
      this.addEventListener('message', () => seen.paintings++);
    }
  };
  new PerformanceObserver(list => list.getEntries().forEach(({ duration }) => { seen.longest = Math.max(seen.longest, duration); })).observe({ type: 'longtask' });
}

/**
 * The page's frames a second and each figure's, and milliseconds of the main thread: a frame's, and the longest task's if that is over 50.
 * @param {import('playwright-core').Browser} browser @param {string} path
 * @param {{ isTurning?: boolean, width?: number }} options whether the camera goes round all the while, and the window's width
 */
async function rate(browser, path, { isTurning = false, width = WIDTH } = {}) {
  const page = await open(browser, path, { viewport: { width, height: 1600 } });
  await page.addInitScript(watch);
  await page.reload();
  await page.evaluate(async isTurning => {
    const figure = /** @type {any} */ (document.querySelector('cutaway-figure'));
    await figure?.ready;
    const turn = () => figure.view({ turn: figure.view().turn + 100 });
    if (isTurning) setInterval(turn, 900);
  }, isTurning);
  await page.waitForTimeout(2000);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const busy = async () => 1000 * ((await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0);
  const before = await busy();
  const [count, paintings, longest] = await page.evaluate(async seconds => {
    const [seen, end] = [Object.assign(window, { paintings: 0, longest: 0 }), performance.now() + 1000 * seconds];
    let count = 0;
    while (await new Promise(requestAnimationFrame) < end) count++;
    const figures = document.querySelectorAll('cutaway-figure').length;
    return [count, figures ? Math.min(count, seen.paintings / figures) : count, seen.longest];
  }, SECONDS);
  const main = (await busy() - before) / count;
  await page.context().close();
  return { page: count / SECONDS, fps: paintings / SECONDS, main, longest };
}

/** @param {string} name @param {string} markup */
function written(name, markup) {
  writeFileSync(join(folder, name), `<!doctype html><body style="margin:0">${markup}`);
  return join(folder, name);
}

/** @param {string} name @param {string[]} cells @param {number} columns */
function grid(name, cells, columns) {
  const player = `<script src="${runtimeAt(join(folder, 'cutaway.js'))}"></script>`;
  return written(name, `<meta charset="utf-8"><div style="display:grid;grid-template-columns:repeat(${columns},1fr)">${cells.join('')}</div>${player}`);
}

/**
 * One hand plays at the display's rate, which hides how much quicker it could. This doubles the work of both sides.
 * @param {import('playwright-core').Browser} browser
 */
async function twoOfEach(browser) {
  const ofTwo = async (/** @type {string} */ cell) => (await rate(browser, grid('two.html', [cell, cell], 2), { width: 2 * WIDTH })).fps;
  const [own, zdog] = [await ofTwo(elementOf('hand')), await ofTwo(ZDOG)];
  return `${own.toFixed(0)} fps for ${zdog.toFixed(0)}: ${(own / zdog).toFixed(1)}×`;
}

export async function* frames() {
  const [browser, shading] = [await launch(), await launch({ webgl: true })];
  const [idle, rewriting, zdog] = [await rate(browser, written('idle.html', '')), await rate(browser, written('svg.html', REWRITING)), await rate(browser, written('zdog.html', ZDOG))];
  yield ['an idle page; 2,280 SVG paths rewritten; 380 boxes in Zdog', [idle, rewriting, zdog].map(({ fps }) => `${fps.toFixed(0)} fps`).join('; '), ''];
  const told = (/** @type {Awaited<ReturnType<typeof rate>>} */ { page, fps, main, longest }) =>
    `${(fps / idle.fps).toFixed(2)} of idle, and its page ${(page / idle.fps).toFixed(2)}; ${main.toFixed(1)} ms a frame${longest ? `, a task of ${longest} ms` : ''}`;
  for (const name of EXAMPLES) {
    const own = await rate(browser, built(name));
    yield [`${name} playing`, told(own), '0.9 of idle'];
    if (name === 'hand') yield ['… against Zdog', `${(own.fps / zdog.fps).toFixed(1)}×`, '2×'];
    if (name === 'hand') yield ['… two hands against two of Zdog', await twoOfEach(browser), ''];
    if (name === 'hand') yield ['… while all of it turns', told(await rate(browser, built(name), { isTurning: true })), '0.5 of idle'];
    if (name === 'hand') yield ['… its faces alone, turning in WebGL', told(await rate(shading, written('webgl.html', await inWebGl()))), ''];
    if (['engine', 'backpressure'].includes(name)) yield ['… with its effects in WebGL', told(await rate(shading, built(name))), ''];
  }
  yield ['six figures playing on one page', told(await rate(browser, grid('six.html', SIX.map(name => elementOf(name)), 3))), '0.8 of idle'];
  await Promise.all([browser.close(), shading.close()]);
}
