// Frame rates in Chromium at 1,440 px, while each figure plays its tour.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXAMPLES, built, folder, launch, open, root } from '../tests/page/support.js';

const SECONDS = 8;
const OPTIONS = { viewport: { width: 1440, height: 1600 } };

/** As many paths as 380 boxes have, all rewritten and reordered in each frame. */
const REWRITING = `<svg width="1440" height="900" fill="#eee" stroke="#222"></svg><script>
const svg = document.querySelector('svg');
svg.innerHTML = ('<g>' + '<path/>'.repeat(6) + '</g>').repeat(380);
const parts = [...svg.children].map((group, index) => ({ group, index }));
requestAnimationFrame(function draw(now) {
  for (const part of parts) {
    const turn = now / 900 + part.index, reach = 60 + part.index * 1.4;
    const x = 720 + reach * Math.cos(turn), y = part.y = 450 + reach * 0.58 * Math.sin(turn);
    [...part.group.children].forEach((path, face) => path.setAttribute('d', 'M' + [0, 1, 2, 3].map(corner =>
      [x + 26 * Math.cos(turn + face + corner * 1.57), y + 26 * Math.sin(turn + face + corner * 1.57)].map(value => value.toFixed(2))).join('L') + 'Z'));
  }
  svg.append(...parts.sort((a, b) => a.y - b.y).map(part => part.group));
  requestAnimationFrame(draw);
});
</script>`;

const ZDOG = `<canvas width="1440" height="900"></canvas><script src="${join(root, 'node_modules/zdog/dist/zdog.dist.js')}"></script><script>
const scene = new Zdog.Illustration({ element: 'canvas', rotate: { x: -0.615, y: 0.785 } });
const parts = Array.from({ length: 380 }, (_, index) => new Zdog.Box({
  addTo: scene, width: 40, height: 24, depth: 24, stroke: 1, color: '#eee', leftFace: '#bbb', frontFace: '#999',
  translate: { x: index % 20 * 40 - 400, z: Math.floor(index / 20) * 40 - 400 },
}));
requestAnimationFrame(function draw(now) {
  parts.forEach((part, index) => { part.rotate.x = now / 900 + index; });
  scene.updateRenderGraph();
  requestAnimationFrame(draw);
});
</script>`;

/** Sums the time spent in the player's requests. It runs in the page, before the page's own script. */
function timeTheEngine() {
  const { instantiate } = WebAssembly;
  const spent = Object.assign(window, { engine: 0 });
  Object.assign(WebAssembly, {
    async instantiate(/** @type {WebAssembly.Module} */ module) {
      const { exports } = await instantiate(module);
      const request = (/** @type {number[]} */ ...args) => {
        const start = performance.now();
        const reply = /** @type {Function} */ (exports.request)(...args);
        spent.engine += performance.now() - start;
        return reply;
      };
      return { exports: { ...exports, request } };
    },
  });
}

/** Frames a second, and the milliseconds of each: the main thread's by the clock and on the processor, and the engine's. @param {import('playwright-core').Browser} browser @param {string} path */
async function rate(browser, path) {
  const page = await open(browser, path, OPTIONS);
  await page.addInitScript(timeTheEngine);
  await page.reload();
  await page.waitForTimeout(1500);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const metrics = async () => Object.fromEntries((await session.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, 1000 * value]));
  const before = await metrics();
  const [count, engine] = await page.evaluate(async seconds => {
    const [spent, end] = [Object.assign(window, { engine: 0 }), performance.now() + 1000 * seconds];
    let count = 0;
    while (await new Promise(requestAnimationFrame) < end) count++;
    return [count, spent.engine];
  }, SECONDS);
  const after = await metrics();
  const [main, processor] = ['TaskDuration', 'ThreadTime'].map(name => (after[name] - before[name]) / count);
  await page.context().close();
  return { fps: count / SECONDS, main, processor, engine: engine / count };
}

/** @param {string} name @param {string} markup */
function written(name, markup) {
  writeFileSync(join(folder, name), `<!doctype html><body style="margin:0">${markup}`);
  return join(folder, name);
}

export async function* frames() {
  const [browser, shading] = [await launch(), await launch({ webgl: true })];
  const [idle, rewriting, zdog] = [await rate(browser, written('idle.html', '')), await rate(browser, written('svg.html', REWRITING)), await rate(browser, written('zdog.html', ZDOG))];
  yield ['an idle page; 2,280 SVG paths rewritten; 380 boxes in Zdog', [idle, rewriting, zdog].map(({ fps }) => `${fps.toFixed(0)} fps`).join('; '), ''];
  for (const name of EXAMPLES) {
    const { fps, main, processor, engine } = await rate(browser, built(name));
    const ratio = name === 'hand' ? `${(fps / rewriting.fps).toFixed(1)}× rewriting, ${(fps / zdog.fps).toFixed(1)}× Zdog` : `${(fps / idle.fps).toFixed(2)} of idle`;
    yield [`${name} playing`, `${fps.toFixed(0)} fps, ${ratio}; engine ${engine.toFixed(1)} ms, browser ${(main - engine).toFixed(1)} ms`, name === 'hand' ? '2× rewriting' : '0.9 of idle'];
    if (!['engine', 'backpressure'].includes(name)) continue;
    const shaded = await rate(shading, built(name));
    yield ['… with its effects in WebGL', `${shaded.fps.toFixed(0)} fps; the main thread takes ${(shaded.main / main).toFixed(2)}× by the clock, ${(shaded.processor / processor).toFixed(2)}× on the processor`, 'at most 1.25×'];
  }
  await Promise.all([browser.close(), shading.close()]);
}
