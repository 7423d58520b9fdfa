// The playground, in a browser at a laptop's width and a phone's.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { deflateRawSync, gzipSync } from 'node:zlib';
import { keysAbove } from '../../src/playground/completion.js';
import { built, example, folder, launch, newPage, root, run, serve } from '../page/support.js';

const site = join(folder, 'site');
run(join(root, 'scripts/playground'), [site]);
const [browser, url] = [await launch(), await serve(site)];
after(() => browser.close());
const SIZES = { laptop: { width: 1366, height: 700 }, phone: { width: 375, height: 667 } };
const figure = (title, lift = 0) => `title: ${title}\nparts:\n  base: { box: [90, 60, 4] }\n  block: { box: [30, 30, 30], on: base.top, at: [0, 0, ${lift}] }\n`;
const linkOf = source => `${url}#source=${deflateRawSync(source).toString('base64url')}`;

async function visit(address = url, viewport = SIZES.laptop) {
  const page = await newPage(browser, { viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  Object.assign(page, { problems: [], fetched: new Set(), stage: page.frameLocator('iframe') });
  page.on('console', message => ['error', 'warning'].includes(message.type()) && page.problems.push(message.text()));
  page.on('pageerror', error => page.problems.push(String(error)));
  page.on('request', request => /^(data|blob):/.test(request.url()) || page.fetched.add(request.url()));
  page.shows = (title, verdict = 'pass') => page.waitForFunction(([title, verdict]) => document.querySelector('#verdict').dataset.verdict === verdict
    && document.querySelector('iframe').contentDocument.querySelector('[tabindex] .cw-title')?.textContent === title, [title, verdict]);
  page.write = async text => {
    await page.focus('.cm-content');
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.insertText(text);
  };
  await page.goto(address);
  return page;
}

test('its first load is under 4 MB gzipped, and all its own', async () => {
  const page = await visit();
  await page.shows('A queue fills when work outruns service');
  assert.ok([...page.fetched].every(address => address.startsWith(url)) && page.fetched.has(`${url}engine.brotli`));
  const size = [...page.fetched].reduce((sum, address) => sum + gzipSync(readFileSync(join(site, address.slice(url.length) || 'index.html'))).length, 0);
  assert.ok(size < 4e6, `${size}`);
  await page.close();
});

for (const [name, viewport] of Object.entries(SIZES)) {
  test(`on a ${name}: findings are at their lines, a part leads to its line, and a draft survives a reload`, async () => {
    const page = await visit(url, viewport);
    await page.write(figure('Floating', 9));
    await page.shows('Floating', 'fail');
    assert.equal(await page.textContent('.cm-lintRange-error'), 'block');
    await page.click('#findings button');
    assert.match(await page.textContent('.cm-activeLine'), /^ {2}block:/);

    await page.write(figure('Mended'));
    await page.shows('Mended');
    await page.stage.locator('[data-part=block]').last().click();
    assert.match(await page.textContent('.cm-activeLine'), /^ {2}block:/);
    for (const selector of ['.cm-editor', 'iframe', '#verdict', '#share']) {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width + 0.5 && y + height <= viewport.height + 0.5 && height > (selector[0] === '#' ? 24 : 200), selector);
    }

    await page.reload();
    await page.shows('Mended');
    await page.write('title: [');
    await page.shows('Mended', 'invalid');
    assert.deepEqual(page.problems, []);
    await page.close();
  });
}

test('the picture comes first, marked as not yet audited', async () => {
  const page = await visit(linkOf(figure('Before')));
  await page.shows('Before');
  await page.evaluate(() => {
    const [verdict, frame] = ['#verdict', 'iframe'].map(selector => document.querySelector(selector));
    window.said = [];
    const note = () => window.said.push(`${frame.contentDocument.querySelector('.cw-title').textContent}: ${verdict.textContent}`);
    new MutationObserver(note).observe(frame.contentDocument.body, { childList: true });
  });
  await page.write(figure('After'));
  await page.shows('After');
  assert.deepEqual(await page.evaluate(() => window.said), ['After: Not yet audited…']);
  await page.close();
});

test('it completes keys from the schema', async () => {
  const cases = { '': [], 'parts:\n  a:\n    ': ['parts', 'a'], 'parts:\n  a: { at: [1, 2], slide: { by: "a, {b}", ': ['parts', 'a', 'slide'], 'tour:\n- say: A\n  ': ['tour'], 'tour:\n  - ': ['tour'], 'parts:\n  a: {}\n': [], 'title: ': undefined, '# ': undefined, 'a: { b: [1, ': undefined };
  for (const [text, keys] of Object.entries(cases)) assert.deepEqual(keysAbove(text), keys, text);

  const page = await visit();
  await page.write('title: T\nparts:\n  a: { gear: { ');
  await page.keyboard.type('tee');
  await page.getByRole('option', { name: 'teeth' }).click();
  assert.equal(await page.textContent('.cm-activeLine'), '  a: { gear: { teeth: ');
  await page.close();
});

test('an edit ends the run that is under way, and an example has its fonts', async () => {
  const page = await visit(linkOf(figure('Small')));
  await page.shows('Small');
  const [worker] = page.workers();
  const ended = worker.waitForEvent('close', { timeout: 0 });
  await page.selectOption('#examples', 'lock');
  // A worker that is busy answers nothing.
  while (await Promise.race([worker.evaluate(() => true), page.waitForTimeout(500)]).catch(() => false));
  await page.write(figure('Sooner'));
  await Promise.all([ended, page.shows('Sooner')]);

  await page.selectOption('#examples', 'circuit-breaker');
  await page.shows(/^title: (.*)/m.exec(readFileSync(example('circuit-breaker'), 'utf8'))[1]);
  await page.close();
});

test('downloads are those of the command, and none is made of a figure that fails', async () => {
  const source = figure('Saved');
  const page = await visit(linkOf(source));
  await page.shows('Saved');
  const download = async format => readFileSync(await (await Promise.all([page.waitForEvent('download'), page.selectOption('#download', format)]))[0].path());
  assert.equal((await download('yaml')).toString(), source);
  for (const format of ['svg', 'html']) assert.ok((await download(format)).equals(readFileSync(built('saved', format, source))), format);
  await page.write(figure('Floating', 9));
  await page.selectOption('#download', 'png');
  await page.getByText('Not written').waitFor();
  await page.close();
});

test('a link holds the source, leaves the draft alone, and runs no script', async () => {
  const attack = '</title></script><img src=x onerror=top.ran=1><script>top.ran=1</script>';
  const source = `${figure(`"${attack}"`)}hint: "${attack}"\nlabels: [{ part: block, text: "<svg onload=top.ran=1>" }]\n`;
  const author = await visit();
  await author.write(source);
  await author.click('#share');
  await author.getByText('The link is copied').waitFor();
  const link = await author.evaluate(() => navigator.clipboard.readText());
  await author.close();

  const page = await visit();
  await page.write(figure('Mine'));
  await page.goto(link);
  await page.shows(attack);
  await page.goto(linkOf(`"${attack}": 1`));
  await page.shows(attack, 'invalid');
  assert.deepEqual([await page.evaluate(() => window.ran), page.problems], [undefined, []]);
  // Were markup ever to slip through, the policy would still stop it.
  for (const frame of page.frames()) await frame.evaluate(attack => document.body.insertAdjacentHTML('beforeend', attack), attack);
  while (page.problems.filter(problem => /inline event handler/.test(problem)).length < 2) await page.waitForTimeout(50);
  assert.equal(await page.evaluate(() => window.ran), undefined);

  for (const damaged of [link.slice(0, -20), linkOf(' '.repeat(50e6))]) {
    await page.goto('about:blank');
    await page.goto(damaged);
    await page.getByText('The link is cut short').waitFor();
    await page.shows('Mine');
  }
  await page.close();
});
