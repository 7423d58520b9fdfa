// What is shipped, as other people's tools take it: the skill, the schema, the archive and the gallery.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { parse } from 'yaml';
import { EXAMPLES, binary, cutaway, example, folder, launch, open, root, run, serve } from '../page/support.js';

function empty(name) {
  mkdirSync(join(folder, name));
  return join(folder, name);
}

test('the skill is valid, and the plugin manifests lead to it', () => {
  assert.match(run(join(root, '.venv/bin/agentskills'), ['validate', join(root, 'skill/cutaway')]), /Valid/);
  const [plugin, market] = ['plugin', 'marketplace'].map(name => JSON.parse(readFileSync(join(root, `.claude-plugin/${name}.json`))));
  assert.ok(existsSync(join(root, market.plugins[0].source, plugin.skills[0], 'SKILL.md')));
  assert.equal(`cutaway ${plugin.version}\n`, cutaway(['--version']));
});

test('the skills command finds and installs it', () => {
  const cwd = empty('project');
  run(join(root, 'node_modules/.bin/skills'), ['add', root, '--agent', 'claude-code', '--yes'], { cwd, env: { ...process.env, HOME: cwd, DISABLE_TELEMETRY: '1' } });
  assert.equal(readFileSync(join(cwd, '.claude/skills/cutaway/SKILL.md'), 'utf8'), cutaway(['skill']));
});

test('every example is valid by the schema, and a misspelt key is not', () => {
  const validate = new Ajv({ strict: false }).compile(JSON.parse(cutaway(['schema'])));
  for (const name of EXAMPLES) assert.ok(validate(parse(readFileSync(example(name), 'utf8'), { merge: true })), `${name}: ${JSON.stringify(validate.errors)}`);
  assert.ok(!validate({ title: 'T', parts: { a: { box: [1, 1, 1], matrial: 'dark' } } }));
});

test('the binary of a release archive writes every form in an empty folder', () => {
  const cwd = empty('unpacked');
  run('tar', ['-xzf', run(join(root, 'scripts/package'), [empty('archives')], { env: { ...process.env, CUTAWAY: binary } }).trim(), '--strip-components=1'], { cwd });
  assert.ok(['LICENSE', 'OFL-Inter.txt', 'skill/cutaway/SKILL.md'].every(name => existsSync(join(cwd, name))));
  const work = empty('work');
  run(join(root, 'scripts/try-binary'), [join(cwd, 'cutaway')], { cwd: work });
  assert.equal(readdirSync(work).filter(name => name.startsWith('figure.') && statSync(join(work, name)).size > 1000).length, 8);
});

test('the gallery has each figure live beside its source', async context => {
  const [site, browser] = [empty('site'), await launch()];
  context.after(() => browser.close());
  run(join(root, 'scripts/gallery'), [site, 'gear-train', 'gantry'], { env: { ...process.env, CUTAWAY: binary } });
  const page = await open(browser, await serve(site), { viewport: { width: 375, height: 667 } });
  const { title, about } = parse(readFileSync(example('gantry'), 'utf8'));
  const card = page.locator('a[href="gantry.html"]');
  assert.deepEqual([await page.locator('li').count(), await card.locator('h2').textContent(), await card.locator('img').getAttribute('alt')], [2, title, about.trim()]);
  assert.ok((await card.locator('img').boundingBox()).width >= 320 && await page.evaluate(() => document.documentElement.scrollWidth) === 375);

  assert.ok(existsSync(join(site, await page.getByRole('link', { name: 'playground' }).getAttribute('href'))));

  await card.click();
  await page.until(() => document.querySelector('cutaway-figure')?.frames > 1);
  const [back, figure] = [await page.getByRole('link', { name: 'All figures' }).boundingBox(), await page.locator('.cw-card').boundingBox()];
  assert.ok(back.y + back.height <= figure.y);
  assert.deepEqual([await page.textContent('pre'), page.problems], [readFileSync(example('gantry'), 'utf8'), []]);
});
