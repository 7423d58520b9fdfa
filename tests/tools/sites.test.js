// The plugins, in real sites that are built and opened.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, test } from 'node:test';
import markdownItPlugin from '../../src/npm/markdown-it.mjs';
import { addPackage, execute, folder, installed, launch, open, printed, root, serve, writeAll } from '../page/support.js';

const PANEL = readFileSync(join(root, 'tests/apps/panel.yaml'), 'utf8');
const BLOCK = 'title: A {{ block }} & <b>\nparts:\n  block: { box: [30, 30, 30] }\n';
const FLOATING = `${BLOCK}  loose: { box: [9, 9, 9], at: [0, 0, 60] }\n`;
const FONT = readFileSync(join(root, 'examples/fonts/NotoSansKR-Title.ttf'));
const fenced = (source, indent = '') => `\`\`\`cutaway\n${source}\`\`\``.replace(/^/gm, indent);
const HEAD = '---\ntitle: Page\n---\n\n# Page\n\n';
const GOOD = `${HEAD}${fenced(PANEL)}\n\n- In a list:\n\n${fenced(BLOCK, '  ')}\n\n\`\`\`yaml\nleft: alone\n\`\`\`\n`;
/** Its loose part is written at 13:5. */
const BAD = `${HEAD}- In a list:\n\n${fenced(FLOATING, '  ')}\n`;

const [browser, hosts, astro] = await Promise.all([launch(), installed('hosts').then(addPackage), installed('astro').then(addPackage)]);
after(() => browser.close());
const env = { ...process.env, NO_COLOR: '1', ASTRO_TELEMETRY_DISABLED: '1' };
const tool = (site, name, words, cwd = site) => execute(join(site, 'node_modules/.bin', name), words, { cwd, env });
const assertFailsAt = (building, place) => assert.rejects(building, ({ stdout, stderr }) => assert.match(stdout + stderr, place) ?? true);

/** How many copies of the player are in these files. */
const playersIn = paths => paths.map(path => readFileSync(path, 'utf8').split(/H4sI[\w+/]{200000}/).length - 1).reduce((a, b) => a + b);
const pathsUnder = place => readdirSync(place, { recursive: true }).map(name => join(place, name)).filter(path => statSync(path).isFile());

/** Both figures are live, and follow the site's switch. */
async function assertLives(page, darken = () => page.evaluate(() => { document.body.style.background = '#111'; })) {
  await page.until(() => [...document.querySelectorAll('cutaway-figure[tabindex]')].length === 2);
  assert.equal(await page.locator('.cw-title').last().textContent(), 'A {{ block }} & <b>');
  await page.getByLabel('lifo').click();
  await page.until(() => document.querySelector('cutaway-figure').values.mode === 'lifo');
  const isDark = wanted => [...document.querySelectorAll('.cw-card')].every(card => (getComputedStyle(card).backgroundColor === 'rgb(18, 19, 22)') === wanted);
  await page.until(isDark, false);
  await darken();
  await page.until(isDark, true);
  assert.deepEqual(page.problems.filter(problem => !problem.startsWith(new URL(page.url()).origin)), []);
  await page.close();
}

const app = join(hosts, 'app');
cpSync(join(hosts, 'node_modules/create-vite/template-react'), app, { recursive: true });
writeAll(app, {
  'vite.config.js': `import mdx from '@mdx-js/rollup'; import react from '@vitejs/plugin-react'; import remark from 'cutaway/remark'; import cutaway from 'cutaway/vite';
    export default { plugins: [mdx({ remarkPlugins: [[remark, { cache: 'node_modules/.cache/cutaway' }]] }), react(), cutaway()] };`,
  'src/App.jsx': `import { useState } from 'react'; import Panel from './panel.cutaway.yaml'; import still from './panel.cutaway.yaml?svg'; import Article from './article.md';
    export default function App() {
      const [count, setCount] = useState(0);
      return <><button id="count" onClick={() => setCount(count + 1)}>{count}</button><img src={still} alt="" /><Panel /><Article /></>;
    }`,
  'src/panel.cutaway.yaml': PANEL,
  'src/article.md': fenced(BLOCK),
});

test('Vite builds a React app with a component, a still and an MDX page', async () => {
  const { stderr } = await tool(hosts, 'vite', ['build'], app);
  assert.doesNotMatch(stderr, /cutaway|sourcemap/i);
  assert.equal(playersIn(pathsUnder(join(app, 'dist'))), 1);
  const page = await open(browser, await serve(join(app, 'dist')));
  await page.until(() => document.querySelector('img')?.naturalWidth > 0 && document.querySelectorAll('cutaway-figure[tabindex]').length === 2);
  const figures = await page.evaluateHandle(() => [...document.querySelectorAll('cutaway-figure')]);
  await page.click('#count');
  assert.ok(await figures.evaluate(figures => figures.every(figure => figure.isConnected)));
  await assertLives(page);
});

test('Vite reloads a figure hot, through a fault and a missing font, and fails a build at its line', async context => {
  const server = spawn(process.execPath, [join(hosts, 'node_modules/vite/bin/vite.js'), '--host', '127.0.0.1'], { cwd: app, env });
  context.after(() => server.kill());
  const page = await open(browser, await printed(server, /http:\/\/127\.0\.0\.1:\d+\//));
  const save = source => writeAll(app, { 'src/panel.cutaway.yaml': source });
  const shows = title => page.until(title => document.querySelector('.cw-title')?.textContent === title && !document.querySelector('vite-error-overlay'), title);
  const warns = words => page.until(words => document.querySelector('vite-error-overlay')?.shadowRoot.textContent.includes(words), words);
  await page.click('#count');
  save(PANEL.replace(/^title:.*/m, 'title: Edited'));
  await shows('Edited');
  assert.equal(await page.textContent('#count'), '1');

  writeAll(app, { 'src/title.ttf': 'no font' });
  save(PANEL.replace(/^title:.*/m, 'title: 세 번\nfonts: [title.ttf]'));
  await warns('is not a font');
  writeAll(app, { 'src/title.ttf': FONT });
  await shows('세 번');
  await page.close();

  save(FLOATING);
  await assertFailsAt(tool(hosts, 'vite', ['build'], app), /panel\.cutaway\.yaml:4:3: error\[mount]/);
});

test('Astro builds Markdown and MDX through remark, and fails at the line in the file', async () => {
  const layout = text => text.replace('title: Page', 'layout: ../Page.astro');
  writeAll(astro, {
    'astro.config.mjs': "import mdx from '@astrojs/mdx'; import cutaway from 'cutaway/remark'; export default { integrations: [mdx()], markdown: { remarkPlugins: [cutaway] } };",
    'src/Page.astro': '<html><head><meta charset="utf-8"><link rel="icon" href="data:,"></head><body><slot /></body></html>',
    'src/pages/index.md': layout(GOOD),
    'src/pages/other.mdx': layout(GOOD),
  });
  await tool(astro, 'astro', ['build']);
  const address = await serve(join(astro, 'dist'));
  for (const path of ['index.html', 'other/index.html']) {
    assert.equal(playersIn([join(astro, 'dist', path)]), 1);
    const page = await open(browser, address + path);
    assert.deepEqual([await page.locator('h1').count(), await page.locator('pre').count()], [1, 1]);
    await assertLives(page);
  }
  writeAll(astro, {
    'src/content.config.js': "import { glob } from 'astro/loaders'; export const collections = { posts: { type: 'content_layer', loader: glob({ pattern: '*.md', base: 'src/posts' }) } };",
    'src/posts/bad.md': BAD,
  });
  for (let build = 0; build < 2; build++) await assertFailsAt(tool(astro, 'astro', ['build']), /bad\.md:13:5: error\[mount]/);
});

test('VitePress builds through markdown-it, lives after a link is followed, and fails at the line in the file', async () => {
  const docs = writeAll(join(hosts, 'docs'), {
    '.vitepress/config.js': "import cutaway from 'cutaway/markdown-it'; export default { head: [['link', { rel: 'icon', href: 'data:,' }]], markdown: { lineNumbers: true, config: markdown => markdown.use(cutaway) } };",
    'index.md': '# First\n\n[Onwards](./second)\n',
    'second.md': GOOD,
    'third.md': `${GOOD}\n<script setup lang="ts">\nconst own: number = 1;\n</script>\n`,
  });
  await tool(hosts, 'vitepress', ['build', docs]);
  assert.equal(playersIn(pathsUnder(join(docs, '.vitepress/dist'))), 1);
  const address = await serve(join(docs, '.vitepress/dist'));
  for (const path of ['', 'third.html']) {
    const page = await open(browser, address + path, { viewport: { width: 1400, height: 900 } });
    await page.until(() => document.querySelector('#app').__vue_app__);
    if (!path) await page.getByRole('link', { name: 'Onwards' }).click();
    await assertLives(page, () => page.getByRole('switch', { name: /dark/ }).first().click());
  }
  writeAll(docs, { 'bad.md': BAD.replaceAll('\n', '\r\n') });
  await assertFailsAt(tool(hosts, 'vitepress', ['build', docs]), /bad\.md:13:5: error\[mount]/);
});

test('markdown-it alone gives a whole page, and builds again only what has changed', async () => {
  const [site, cache] = [writeAll(join(folder, 'plain'), { 'title.ttf': FONT }), join(folder, 'cache')];
  const markdownIt = createRequire(join(hosts, 'package.json'))('markdown-it');
  const render = text => (markdownIt.default ?? markdownIt)().use(markdownItPlugin, { cache }).render(text, { path: join(site, 'page.md') });
  writeAll(site, { 'index.html': `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${render(GOOD)}` });
  assert.equal(playersIn([join(site, 'index.html')]), 1);
  await assertLives(await open(browser, await serve(site)));

  const korean = fenced('title: 세 번\nfonts: [title.ttf]\nparts: { a: { box: [9, 9, 9] } }\n');
  render(korean);
  for (const path of pathsUnder(cache).filter(path => path.endsWith('.html'))) writeAll('/', { [path]: '<cutaway-figure>kept</cutaway-figure></main>' });
  assert.match(render(korean), /^<cutaway-figure>kept/);
  writeAll(site, { 'title.ttf': 'no font' });
  assert.throws(() => render(korean), /page\.md:3:9: .*is not a font/);
});
